//! Noticing that a file has changed, also when an editor replaces it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::notices::Notices;

const INTERVAL: Duration = Duration::from_millis(200);

/// Stops when dropped, at the next change.
pub struct Watch(Receiver<()>);

impl Watch {
    pub fn new(path: &Path, notices: &Notices) -> Self {
        let (changes, changed) = channel();
        let (path, notices): (PathBuf, _) = (path.into(), notices.clone());
        let stamp = move || path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
        let mut reported = stamp();
        std::thread::spawn(move || {
            let mut seen = reported;
            loop {
                std::thread::sleep(INTERVAL);
                // Only a stamp that is seen twice counts, since the editor may be half way through.
                if std::mem::replace(&mut seen, stamp()) == seen && seen != reported {
                    reported = seen;
                    let Ok(()) = changes.send(()) else { return };
                    notices.wake();
                }
            }
        });
        Self(changed)
    }

    pub fn has_changed(&self) -> bool {
        self.0.try_iter().count() > 0
    }
}
