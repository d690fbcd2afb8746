//! Undo and redo, as whole worlds.

use std::sync::Arc;

use super::document::Document;
use crate::gpu::Snapshot;

pub const BUDGET_BYTES: usize = 512 << 20;
const MOST_STEPS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum HistoryStep {
    Undo,
    Redo,
}

#[derive(Clone)]
pub struct Checkpoint {
    pub snapshot: Arc<Snapshot>,
    pub document: Document,
}

#[derive(Clone)]
pub struct History {
    past: Vec<Checkpoint>,
    future: Vec<Checkpoint>,
    budget: usize,
}

impl History {
    pub fn new(budget: usize) -> Self {
        Self { past: Vec::new(), future: Vec::new(), budget }
    }

    pub fn bytes(&self) -> usize {
        let checkpoints = self.past.iter().chain(&self.future);
        Snapshot::bytes_of(checkpoints.flat_map(|it| [&*it.snapshot, &*it.document.beginning]))
    }

    /// Forgets the oldest first. The last step can always be taken back, whatever its size.
    fn trim(&mut self) {
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && self.bytes() > self.budget {
            self.past.remove(0);
        }
    }

    pub fn record(&mut self, before: Checkpoint) {
        self.future.clear();
        self.past.push(before);
        self.trim();
    }

    /// Whether a step leads to a world that is autosaved under this name.
    pub fn has_slot(&self, slot: &str) -> bool {
        self.past.iter().chain(&self.future).any(|it| it.document.slot == slot)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Takes each step back or forward that there is, and gives where they lead, if any was taken.
    pub fn take_steps(
        &mut self,
        steps: &[HistoryStep],
        mut here: Checkpoint,
    ) -> Option<Checkpoint> {
        let mut has_moved = false;
        for step in steps {
            let (from, to) = match step {
                HistoryStep::Undo => (&mut self.past, &mut self.future),
                HistoryStep::Redo => (&mut self.future, &mut self.past),
            };
            let Some(mut goal) = from.pop() else { continue };
            // A name and a file belong to the document, not to one of its checkpoints.
            if goal.document.is_same_as(&here.document) {
                let then = std::mem::replace(&mut goal.document, here.document.clone());
                goal.document.curves = then.curves;
                goal.document.touch();
            }
            to.push(std::mem::replace(&mut here, goal));
            has_moved = true;
        }
        self.trim();
        has_moved.then_some(here)
    }
}
