//! Undo and redo, as whole worlds.

use std::sync::Arc;

use super::Document;
use crate::gpu::Snapshot;

pub const BUDGET_BYTES: usize = 512 << 20;
const MOST_STEPS: usize = 200;

#[derive(Clone)]
pub struct Moment {
    pub snapshot: Arc<Snapshot>,
    pub document: Document,
}

pub struct History {
    past: Vec<Moment>,
    future: Vec<Moment>,
    budget: usize,
}

impl History {
    pub fn new(budget: usize) -> Self {
        Self { past: Vec::new(), future: Vec::new(), budget }
    }

    pub fn bytes(&self) -> usize {
        let moments = self.past.iter().chain(&self.future);
        Snapshot::bytes_of(moments.flat_map(|it| [&*it.snapshot, &*it.document.beginning]))
    }

    /// Forgets the oldest first. The last step can always be taken back, whatever its size.
    fn trim(&mut self) {
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && self.bytes() > self.budget {
            self.past.remove(0);
        }
    }

    pub fn record(&mut self, before: Moment) {
        self.future.clear();
        self.past.push(before);
        self.trim();
    }

    /// Where undo leads, or redo.
    pub fn next(&self, back: bool) -> Option<&Moment> {
        if back { self.past.last() } else { self.future.last() }
    }

    /// Goes to [`Self::next`], leaving `here` for the way back.
    pub fn travel(&mut self, back: bool, here: Moment) {
        let (from, to) = if back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        from.pop();
        to.push(here);
        self.trim();
    }
}
