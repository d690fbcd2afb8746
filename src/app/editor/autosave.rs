//! Writing edited worlds to the data folder, in the background.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::history::Checkpoint;
use super::{Document, Shelf};
use crate::app::notices::Notices;
use crate::{Error, Result};

/// A pause this long ends a burst of edits.
const PAUSE: Duration = Duration::from_secs(2);
const LONGEST_BURST: Duration = Duration::from_secs(15);
/// For a world that only runs.
const INTERVAL: Duration = Duration::from_secs(60);
/// Saving takes at most one part in this many of the time.
const TIME_SHARE: u32 = 20;
/// How often a write in the background is looked in on.
const POLL: Duration = Duration::from_millis(200);
const KEPT: usize = 10;

struct Schedule {
    /// The first and the last edit that no autosave holds.
    burst: Option<(Instant, Instant)>,
    last_start: Instant,
    last_cost: Duration,
}

impl Schedule {
    fn edited(&mut self, now: Instant) {
        self.burst = Some((self.burst.map_or(now, |(first, _)| first), now));
    }

    fn due(&self) -> Instant {
        let after_burst =
            |(first, last): (Instant, Instant)| (last + PAUSE).min(first + LONGEST_BURST);
        let wanted = self.burst.map_or(self.last_start + INTERVAL, after_burst);
        wanted.max(self.last_start + TIME_SHARE * self.last_cost)
    }
}

pub struct Autosaver {
    shelf: Shelf,
    notices: Notices,
    schedule: Schedule,
    /// The revision that is written, or being written.
    written: Option<u64>,
    /// Also gives when it ended.
    writer: Option<JoinHandle<(Result<()>, Instant)>>,
    has_complained: bool,
}

fn write(shelf: &Shelf, Checkpoint { snapshot, document }: &Checkpoint) -> Result<()> {
    shelf.put(&document.slot, &snapshot.world()?, Some(&document.note()))?;
    shelf.list().iter().skip(KEPT).for_each(|old| _ = old.remove());
    Ok(())
}

impl Autosaver {
    pub fn new(shelf: Shelf, notices: &Notices) -> Self {
        let schedule =
            Schedule { burst: None, last_start: Instant::now(), last_cost: Duration::ZERO };
        let notices = notices.clone();
        Self { shelf, notices, schedule, written: None, writer: None, has_complained: false }
    }

    pub fn edited(&mut self) {
        self.schedule.edited(Instant::now());
    }

    pub fn is_behind(&self, document: &Document, revision: u64) -> bool {
        document.is_touched && self.written != Some(revision)
    }

    /// When to start the next, or else to ask again.
    pub fn due(&mut self, document: &Document, revision: u64) -> Option<Instant> {
        match &self.writer {
            Some(writer) if !writer.is_finished() => return Some(Instant::now() + POLL),
            _ => self.finish(),
        }
        self.is_behind(document, revision).then(|| self.schedule.due())
    }

    /// Its checkpoint is being taken from `now` on, which is part of the cost.
    pub fn began(&mut self, now: Instant) {
        self.finish();
        (self.schedule.burst, self.schedule.last_start) = (None, now);
    }

    pub fn start(&mut self, checkpoint: Checkpoint, revision: u64) {
        self.began(Instant::now());
        self.write(checkpoint, revision);
    }

    /// Follows [`Self::began`].
    pub fn write(&mut self, checkpoint: Checkpoint, revision: u64) {
        self.written = Some(revision);
        let shelf = self.shelf.clone();
        self.writer =
            Some(std::thread::spawn(move || (write(&shelf, &checkpoint), Instant::now())));
    }

    /// Waits for the one being written.
    fn join(&mut self) -> Option<Result<()>> {
        let crashed = |_| (Err(Error::Invalid("its thread failed".into())), Instant::now());
        let (outcome, ended) = self.writer.take()?.join().unwrap_or_else(crashed);
        self.schedule.last_cost = ended - self.schedule.last_start;
        self.written = self.written.filter(|_| outcome.is_ok());
        Some(outcome)
    }

    fn finish(&mut self) {
        let Some(outcome) = self.join() else { return };
        if std::mem::replace(&mut self.has_complained, outcome.is_err()) || outcome.is_err() {
            let news = outcome.map(|()| "Autosaves work again".into());
            self.notices
                .outcome("autosave", news.map_err(|it| format!("The autosave failed: {it}")));
        }
    }

    /// Whether the data folder has this revision. Another window may have cleared it away.
    pub fn holds(&mut self, document: &Document, revision: u64) -> bool {
        self.join();
        self.written == Some(revision) && self.shelf.has(&document.slot)
    }

    pub fn write_now(&mut self, checkpoint: Checkpoint, revision: u64) -> Result<()> {
        self.start(checkpoint, revision);
        self.join().unwrap_or(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_autosave_follows_each_burst_unless_saving_is_slow() {
        let start = Instant::now();
        let due = |edits: &[u64], cost| {
            let last_cost = Duration::from_millis(cost);
            let mut schedule = Schedule { burst: None, last_start: start, last_cost };
            edits.iter().for_each(|&at| schedule.edited(start + Duration::from_secs(at)));
            (schedule.due() - start).as_secs()
        };
        assert_eq!(due(&[5, 6, 7], 10), 9);
        assert_eq!(due(&Vec::from_iter(5..30), 10), 20);
        assert_eq!(due(&[], 10), 60);
        assert_eq!(due(&[5], 1500), 30);
        assert_eq!(due(&[], 5000), 100);
    }
}
