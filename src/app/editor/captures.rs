//! Snapshots for undo and autosave, taken between other jobs so that no stroke waits for one.

use std::collections::VecDeque;

use super::document::Document;
use super::history::Checkpoint;
use super::past::Past;
use crate::Result;
use crate::gpu::{Capture, Gpu, GpuEngine};
use crate::world::Edit;

/// Quick strokes on a huge world begin captures faster than they end.
const MOST_PENDING: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Undo,
    Autosave { revision: u64 },
}

struct Pending {
    capture: Capture,
    document: Document,
    purpose: Purpose,
    /// How many edits came before it.
    edits: usize,
}

/// Those that are under way, oldest first.
#[derive(Default)]
pub struct Captures(VecDeque<Pending>);

impl Captures {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.count() >= MOST_PENDING
    }

    /// Whether one will become a step of undo.
    pub fn has_undo_step(&self) -> bool {
        self.0.iter().any(|pending| pending.purpose == Purpose::Undo)
    }

    pub async fn begin(
        &mut self,
        purpose: Purpose,
        engine: &mut GpuEngine,
        document: &Document,
        past: &Past,
    ) -> Result<()> {
        let capture = engine.capture(Some(past.latest.clone())).await?;
        let (document, edits) = (document.clone(), past.timeline.edit_count());
        self.0.push_back(Pending { capture, document, purpose, edits });
        Ok(())
    }

    /// Comes before each edit.
    pub fn preserve(&mut self, gpu: &Gpu, edit: &Edit) -> Result<()> {
        self.0.iter_mut().try_for_each(|pending| {
            gpu.record(|encoder| pending.capture.preserve(encoder, edit)).map(drop)
        })
    }

    /// Takes a little more of the oldest, and gives it once it is whole. If it fails, it is
    /// dropped.
    pub async fn advance(
        &mut self,
        engine: &mut GpuEngine,
        past: &mut Past,
    ) -> Result<Option<(Purpose, Checkpoint)>> {
        let Some(mut pending) = self.0.pop_front() else { return Ok(None) };
        let Some(snapshot) = engine.continue_capture(&mut pending.capture).await? else {
            self.0.push_front(pending);
            return Ok(None);
        };
        let snapshot = past.keep(snapshot, pending.edits);
        Ok(Some((pending.purpose, Checkpoint { snapshot, document: pending.document })))
    }
}
