//! Writing edited worlds to the data folder, in the background.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::history::Moment;
use super::{Document, Shelf};
use crate::app::notices::Notices;

const INTERVAL: Duration = Duration::from_secs(60);
/// The first comes soon after the first edit, so that a crash never costs a whole world.
const FIRST_AFTER: Duration = Duration::from_secs(3);
const KEPT: usize = 10;

pub struct Autosaver {
    shelf: Shelf,
    notices: Notices,
    /// The revision that was last written.
    written: u64,
    next: Option<Instant>,
    writer: Option<JoinHandle<bool>>,
}

impl Autosaver {
    pub fn new(shelf: Shelf, notices: &Notices) -> Self {
        Self { shelf, notices: notices.clone(), written: 0, next: None, writer: None }
    }

    /// When the next is due, if there is anything to write.
    pub fn due(&mut self, document: &Document, revision: u64) -> Option<Instant> {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish();
        }
        let is_needed = document.is_touched && revision != self.written;
        is_needed.then(|| *self.next.get_or_insert_with(|| Instant::now() + FIRST_AFTER))
    }

    pub fn start(&mut self, Moment { snapshot, document }: Moment, revision: u64) {
        self.finish();
        (self.written, self.next) = (revision, Some(Instant::now() + INTERVAL));
        let (shelf, notices) = (self.shelf.clone(), self.notices.clone());
        self.writer = Some(std::thread::spawn(move || {
            let written = shelf.put(&document.slot, &snapshot.world());
            match &written {
                Ok(()) => shelf.list().iter().skip(KEPT).for_each(|old| _ = old.remove()),
                Err(error) => {
                    notices.outcome("autosave", Err(format!("The autosave failed: {error}")))
                }
            }
            written.is_ok()
        }));
    }

    /// Waits for the one being written. One that failed is tried again.
    pub fn finish(&mut self) {
        if self.writer.take().is_some_and(|writer| !writer.join().unwrap_or(false)) {
            self.written = 0;
        }
    }
}
