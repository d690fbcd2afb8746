//! Snapshots for undo and autosave, taken between other jobs so that no stroke waits for one.

use web_time::Instant;

use super::history::Checkpoint;
use super::timeline::Keyframe;
use super::{Document, Editor};
use crate::gpu::Capture;
use crate::world::Edit;
use crate::{Error, Result};

/// Quick strokes on a huge world begin captures faster than they end.
const MOST_PENDING: usize = 3;
/// So little is copied sooner than anyone could notice.
const AT_ONCE_BYTES: u64 = 2 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Undo,
    Autosave { revision: u64 },
}

pub struct Pending {
    capture: Capture,
    document: Document,
    pub purpose: Purpose,
    /// How many edits came before it.
    edits: usize,
}

impl Editor {
    pub(super) async fn begin_capture(&mut self, purpose: Purpose) -> Result<()> {
        while self.captures.len() >= MOST_PENDING {
            self.continue_capture().await?;
        }
        let capture = self.engine.capture(Some(self.latest.clone())).await?;
        let (document, edits) = (self.document.clone(), self.timeline.edit_count());
        self.captures.push_back(Pending { capture, document, purpose, edits });
        if self.engine.plane_bytes() <= AT_ONCE_BYTES {
            self.finish_captures().await
        } else {
            Ok(())
        }
    }

    pub(super) async fn begin_autosave(&mut self, now: Instant) -> Result<()> {
        self.autosaver.began(&self.document, now).await;
        self.begin_capture(Purpose::Autosave { revision: self.revision }).await
    }

    /// Comes before each edit.
    pub(super) fn preserve_for_captures(&mut self, edit: &Edit) -> Result<()> {
        self.captures.iter_mut().try_for_each(|pending| {
            self.gpu.record(|encoder| pending.capture.preserve(encoder, edit)).map(drop)
        })
    }

    /// Takes a little more of the oldest. One that fails is given up, which only a lost GPU makes
    /// an error.
    pub(super) async fn continue_capture(&mut self) -> Result<()> {
        let Some(mut pending) = self.captures.pop_front() else { return Ok(()) };
        match self.engine.continue_capture(&mut pending.capture).await {
            Ok(None) => self.captures.push_front(pending),
            Ok(Some(snapshot)) => {
                self.latest = snapshot.into();
                self.timeline
                    .keep(Keyframe { snapshot: self.latest.clone(), edits: pending.edits });
                let checkpoint =
                    Checkpoint { snapshot: self.latest.clone(), document: pending.document };
                match pending.purpose {
                    Purpose::Undo => self.history.record(checkpoint),
                    Purpose::Autosave { revision } => self.autosaver.write(checkpoint, revision),
                }
            }
            Err(error @ Error::Gpu(_)) => return Err(error),
            Err(error) => {
                self.notices
                    .problem(format!("No copy could be kept for undo or autosave: {error}"));
            }
        }
        Ok(())
    }

    /// Comes before each tick, and before whatever reads the history or replaces the engine.
    pub(super) async fn finish_captures(&mut self) -> Result<()> {
        while !self.captures.is_empty() {
            self.continue_capture().await?;
        }
        Ok(())
    }
}
