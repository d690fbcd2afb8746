//! The recent past, as keyframes and the edits between them.
//!
//! Ticks are deterministic, so any tick since the oldest keyframe can be had again by running from
//! the keyframe before it. Snapshots for undo and autosave serve as keyframes too.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::gpu::Snapshot;
use crate::systems::collapse::Handling;
use crate::world::Edit;

const MOST_KEYFRAMES: usize = 32;
/// For the keyframes before the newest.
const KEYFRAME_BYTES: usize = 128 << 20;
const EDIT_BYTES: usize = 64 << 20;
/// Keyframes take at most one part in this many of the time that ticks take.
const TIME_SHARE: u32 = 50;
/// Ticks that took less than this are run again too quickly to need one.
const SHORTEST_RUN: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Keyframe {
    pub snapshot: Arc<Snapshot>,
    /// How many edits came before it.
    pub edits: usize,
}

impl Keyframe {
    pub fn tick(&self) -> u64 {
        self.snapshot.parameters.tick
    }
}

#[derive(Default)]
pub struct Timeline {
    /// Oldest first, as are the edits, each of which has the tick that it came before.
    keyframes: VecDeque<Keyframe>,
    edits: VecDeque<(u64, Edit)>,
    /// How many edits came before those.
    forgotten: usize,
    /// Whether those left a body in the hand.
    was_gripping: bool,
    edit_bytes: usize,
    /// Every snapshot that undo may return to, and how many edits came before it.
    marks: Vec<(Weak<Snapshot>, usize)>,
    /// What the ticks since the newest keyframe took, and what a snapshot last took.
    pub run_time: Duration,
    pub snapshot_time: Duration,
    has_asked: bool,
}

fn bytes(edit: &Edit) -> usize {
    size_of::<Edit>() + size_of_val(edit.balls()) + edit.mask().map_or(0, |mask| mask.bytes())
}

impl Timeline {
    /// How many edits there have been.
    pub fn edit_count(&self) -> usize {
        self.forgotten + self.edits.len()
    }

    pub fn earliest_tick(&self) -> Option<u64> {
        self.keyframes.front().map(Keyframe::tick)
    }

    /// Says so once, so that a keyframe that cannot be taken is not tried for every tick.
    pub fn take_need_for_keyframe(&mut self) -> bool {
        let is_due = self.keyframes.is_empty() && !self.has_asked
            || self.run_time >= SHORTEST_RUN.max(TIME_SHARE * self.snapshot_time);
        if is_due {
            (self.has_asked, self.run_time) = (true, Duration::ZERO);
        }
        is_due
    }

    pub fn note(&mut self, tick: u64, edit: Edit) {
        self.edit_bytes += bytes(&edit);
        self.edits.push_back((tick, edit));
        while self.edit_bytes > EDIT_BYTES {
            self.forget_oldest();
        }
    }

    pub fn keep(&mut self, keyframe: Keyframe) {
        if keyframe.edits < self.forgotten {
            return;
        }
        self.marks.retain(|(snapshot, _)| snapshot.strong_count() > 0);
        self.marks.push((Arc::downgrade(&keyframe.snapshot), keyframe.edits));
        // Only the last of a tick is of use for stepping back, and strokes in a pause make many.
        self.keyframes.pop_back_if(|last| last.tick() == keyframe.tick());
        self.keyframes.push_back(keyframe);
        (self.has_asked, self.run_time) = (false, Duration::ZERO);
        while self.keyframes.len() > MOST_KEYFRAMES || self.older_bytes() > KEYFRAME_BYTES {
            self.forget_oldest();
        }
    }

    /// Those of all but the two newest, between which the last ticks lie.
    fn older_bytes(&self) -> usize {
        Snapshot::bytes_of(self.keyframes.iter().rev().skip(2).map(|it| &*it.snapshot))
    }

    fn forget_oldest(&mut self) {
        self.keyframes.pop_front();
        let needed = self.keyframes.front().map_or(self.edit_count(), |oldest| oldest.edits);
        self.was_gripping = self.is_gripping_after(needed);
        let dropped = self.edits.drain(..needed - self.forgotten);
        self.edit_bytes -= dropped.map(|(_, edit)| bytes(&edit)).sum::<usize>();
        self.forgotten = needed;
    }

    /// For a world that does not follow from the one before.
    pub fn clear(&mut self) {
        *self = Self { snapshot_time: self.snapshot_time, ..Self::default() };
    }

    /// How many edits came before tick `tick` had run.
    pub fn edits_until(&self, tick: u64) -> usize {
        self.forgotten + self.edits.partition_point(|(at, _)| *at <= tick)
    }

    /// The newest keyframe that is no later than `tick`.
    pub fn keyframe_for(&self, tick: u64) -> Option<Keyframe> {
        self.keyframes.iter().rfind(|it| it.tick() <= tick).cloned()
    }

    pub fn edit(&self, number: usize) -> &(u64, Edit) {
        &self.edits[number - self.forgotten]
    }

    /// Whether the edits leave a body in the hand.
    pub fn ends_gripping(&self) -> bool {
        self.is_gripping_after(self.edit_count())
    }

    fn is_gripping_after(&self, edits: usize) -> bool {
        let last =
            self.edits.range(..edits - self.forgotten).rev().find_map(|(_, edit)| match edit {
                &Edit::Handle(handling) => Some(handling),
                _ => None,
            });
        last.map_or(self.was_gripping, |last| last != Handling::Release)
    }

    /// Goes on from `snapshot`. What led up to it stays, if that is known.
    pub fn return_to(&mut self, snapshot: &Arc<Snapshot>) {
        match self.marks.iter().find(|mark| mark.0.ptr_eq(&Arc::downgrade(snapshot))) {
            Some(&(_, edits)) => self.truncate(snapshot.parameters.tick, edits),
            None => self.clear(),
        }
        self.keep(Keyframe { snapshot: snapshot.clone(), edits: self.edit_count() });
    }

    /// Forgets all that came after the moment at `tick` when there had been so many `edits`.
    pub fn truncate(&mut self, tick: u64, edits: usize) {
        if edits < self.forgotten {
            return self.clear();
        }
        self.keyframes.retain(|it| it.tick() <= tick && it.edits <= edits);
        let is_earlier = |it: Arc<Snapshot>| it.parameters.tick <= tick;
        self.marks.retain(|mark| mark.1 <= edits && mark.0.upgrade().is_some_and(is_earlier));
        self.edits.truncate(edits - self.forgotten);
        self.edit_bytes = self.edits.iter().map(|(_, edit)| bytes(edit)).sum();
    }
}
