//! Writing edited worlds to the data folder, in the background.

use std::collections::HashMap;
use std::time::Duration;

use web_time::Instant;

use super::document::Document;
use super::history::Checkpoint;
use super::note::Note;
use super::shelf::Shelf;
use crate::app::notices::Notices;
use crate::app::task::Task;
use crate::app::{IN_BROWSER, system};
use crate::{Error, Result};

/// A page cannot store anything as it ends, so it must do so more often until then.
const fn seconds(on_desktop: u64, in_browser: u64) -> Duration {
    Duration::from_secs(if IN_BROWSER { in_browser } else { on_desktop })
}

/// A pause this long ends a burst of edits.
const PAUSE: Duration = seconds(2, 1);
const LONGEST_BURST: Duration = seconds(15, 3);
/// For a world that only runs.
const INTERVAL: Duration = seconds(60, 5);
/// Saving takes at most one part in this many of the time.
const TIME_SHARE: u32 = 20;
const TIME_SHARE_AFTER_EDITS: u32 = if IN_BROWSER { 3 } else { TIME_SHARE };
/// How often a write in the background is looked in on.
const POLL: Duration = Duration::from_millis(200);
/// Beyond the newest so many, an autosave is kept only if no other file holds its work.
const KEPT: usize = 10;

struct Schedule {
    /// The first and the last edit that no autosave holds.
    burst: Option<(Instant, Instant)>,
    last_start: Instant,
    last_cost: Duration,
    is_hurried: bool,
}

impl Schedule {
    fn edited(&mut self, now: Instant) {
        self.burst = Some((self.burst.map_or(now, |(first, _)| first), now));
    }

    fn due(&self) -> Instant {
        if self.is_hurried {
            return self.last_start;
        }
        let after_burst =
            |(first, last): (Instant, Instant)| (last + PAUSE).min(first + LONGEST_BURST);
        let wanted = self.burst.map_or(self.last_start + INTERVAL, after_burst);
        let share = if self.burst.is_some() { TIME_SHARE_AFTER_EDITS } else { TIME_SHARE };
        wanted.max(self.last_start + share * self.last_cost)
    }
}

pub struct Autosaver {
    shelf: Shelf,
    notices: Notices,
    schedule: Schedule,
    /// The revision that is written, or being written.
    written: Option<u64>,
    /// Also gives when it ended.
    writer: Option<Task<(Result<()>, Instant)>>,
    has_complained: bool,
    pub(super) is_paused: bool,
    /// The autosaves that this window may yet write. No other window writes or removes them.
    claims: HashMap<String, system::Claim>,
    /// The autosave that was written last. Only another one can leave too many.
    last_slot: String,
}

async fn write(shelf: &Shelf, checkpoint: &Checkpoint, is_paused: bool) -> Result<()> {
    let Checkpoint { snapshot, document } = checkpoint;
    shelf.put(&document.slot, &snapshot.world()?, &document.note(is_paused)).await
}

/// `own` are the names that this window has claimed.
async fn remove_old(shelf: &Shelf, own: &[String]) {
    for old in shelf.list().await.unwrap_or_default().iter().skip(KEPT) {
        let name = Shelf::name_of(&old.path);
        let is_spare = !Note::is_only_copy(old.note().await.as_ref());
        if is_spare && (own.contains(&name) || shelf.claim(&name).await.is_some()) {
            _ = old.remove().await;
        }
    }
}

impl Autosaver {
    pub fn new(shelf: Shelf, notices: &Notices) -> Self {
        let schedule = Schedule {
            burst: None,
            last_start: Instant::now(),
            last_cost: Duration::ZERO,
            is_hurried: false,
        };
        Self {
            shelf,
            notices: notices.clone(),
            schedule,
            written: None,
            writer: None,
            has_complained: false,
            is_paused: false,
            claims: HashMap::new(),
            last_slot: String::new(),
        }
    }

    async fn claim(&mut self, slot: &str) -> bool {
        if !self.claims.contains_key(slot) {
            self.claims.extend(self.shelf.claim(slot).await.map(|claim| (slot.into(), claim)));
        }
        self.claims.contains_key(slot)
    }

    pub fn release_slots(&mut self, is_done_with: impl Fn(&str) -> bool) {
        self.claims.retain(|slot, _| !is_done_with(slot));
    }

    /// That which a save got when it was last open, if it has not been edited since.
    async fn slot_of_file(&self, opened: &Note) -> Option<String> {
        for autosave in self.shelf.list().await.ok()? {
            let slot = Shelf::name_of(&autosave.path);
            let is_same = autosave.note().await.is_some_and(|note| note.is_unedited(opened));
            if is_same && !self.claims.contains_key(&slot) {
                return Some(slot);
            }
        }
        None
    }

    /// Has a world that is being opened go on with the autosave that it has, unless another window
    /// does.
    pub async fn find_slot(&mut self, mut note: Note) -> Note {
        if note.slot.is_none() && note.has_file() {
            note.slot = self.slot_of_file(&note).await;
        }
        if let Some(slot) = &note.slot
            && !self.claim(slot).await
        {
            (note.slot, note.is_copy) = (None, true);
        }
        note
    }

    pub fn edited(&mut self) {
        self.schedule.edited(Instant::now());
    }

    /// That outdates what is written, though it is no edit.
    pub fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.written) = (is_paused, None);
    }

    /// Makes the next one due now, whatever it costs.
    #[cfg(target_family = "wasm")]
    pub fn hurry(&mut self) {
        self.schedule.is_hurried = true;
    }

    /// From when on edits are overdue.
    #[cfg(target_family = "wasm")]
    pub fn at_risk(&self) -> Option<Instant> {
        let overdue = self.schedule.burst.map(|(first, _)| first + LONGEST_BURST + PAUSE);
        self.has_complained.then_some(self.schedule.last_start).or(overdue)
    }

    pub fn is_behind(&self, document: &Document, revision: u64) -> bool {
        document.is_touched && self.written != Some(revision)
    }

    /// When to start the next, or else to ask again.
    pub async fn due(&mut self, document: &Document, revision: u64) -> Option<Instant> {
        match &self.writer {
            Some(writer) if !writer.is_finished() => return Some(Instant::now() + POLL),
            _ => self.finish().await,
        }
        self.is_behind(document, revision).then(|| self.schedule.due())
    }

    /// Its checkpoint is being taken from `now` on, which is part of the cost.
    pub async fn began(&mut self, document: &Document, now: Instant) {
        self.finish().await;
        self.claim(&document.slot).await;
        (self.schedule.burst, self.schedule.last_start) = (None, now);
        self.schedule.is_hurried = false;
    }

    pub async fn start(&mut self, checkpoint: Checkpoint, revision: u64) {
        self.began(&checkpoint.document, Instant::now()).await;
        self.write(checkpoint, revision);
    }

    /// Follows [`Self::began`].
    pub fn write(&mut self, checkpoint: Checkpoint, revision: u64) {
        self.written = Some(revision);
        let (shelf, slot) = (self.shelf.clone(), &checkpoint.document.slot);
        let is_another = std::mem::replace(&mut self.last_slot, slot.clone()) != *slot;
        let own: Vec<_> = self.claims.keys().cloned().collect();
        let is_paused = self.is_paused;
        let work = async move || {
            let outcome = write(&shelf, &checkpoint, is_paused).await;
            if is_another && outcome.is_ok() {
                remove_old(&shelf, &own).await;
            }
            (outcome, Instant::now())
        };
        self.writer = Some(Task::spawn(&self.notices, work));
    }

    /// Waits for the one being written.
    async fn join(&mut self) -> Option<Result<()>> {
        let crashed = || (Err(Error::Invalid("its thread failed".into())), Instant::now());
        let (outcome, ended) = self.writer.take()?.join().await.unwrap_or_else(crashed);
        self.schedule.last_cost = ended - self.schedule.last_start;
        self.written = self.written.filter(|_| outcome.is_ok());
        Some(outcome)
    }

    pub(super) async fn finish(&mut self) {
        let Some(outcome) = self.join().await else { return };
        let has_changed =
            std::mem::replace(&mut self.has_complained, outcome.is_err()) != outcome.is_err();
        // A page tries again too often to say so each time.
        if has_changed || outcome.is_err() && !IN_BROWSER {
            let news = outcome.map(|()| "Autosaves work again".into());
            self.notices
                .outcome("autosave", news.map_err(|it| format!("The autosave failed: {it}")));
        }
    }

    /// Whether the data folder has this revision. Another window may have cleared it away.
    pub async fn has_stored(&mut self, document: &Document, revision: u64) -> bool {
        self.join().await;
        self.written == Some(revision) && self.shelf.has(&document.slot).await
    }

    pub async fn write_now(&mut self, checkpoint: Checkpoint, revision: u64) -> Result<()> {
        self.start(checkpoint, revision).await;
        self.join().await.unwrap_or(Ok(()))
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
            let mut schedule =
                Schedule { burst: None, last_start: start, last_cost, is_hurried: false };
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
