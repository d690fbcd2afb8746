//! Snapshots for undo, autosave and stepping back, taken between other jobs so that no stroke
//! waits for one. Ticks wait only until all of it has been asked for.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::document::Document;
use super::history::Checkpoint;
use super::live_world::LiveWorld;
use super::past::Past;
use crate::gpu::{Capture, Gpu, GpuEngine, Snapshot};
use crate::world::Edit;
use crate::{Error, Result};

/// Quick strokes on a huge world begin captures faster than they end.
const MOST_PENDING: usize = 3;
/// A capture in passing has room for twice the objects that were last counted, and so many more.
const SPARE_OBJECTS: usize = 1 << 13;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Undo,
    Autosave { revision: u64 },
    Keyframe,
}

struct Pending {
    capture: Capture,
    document: Document,
    purpose: Purpose,
    /// How many edits came before it.
    edits: usize,
    /// Its objects have not been counted, so it may lack room for them.
    is_in_passing: bool,
    /// What it has taken of the worker's time.
    cost: Duration,
}

impl Pending {
    fn new(capture: Capture, purpose: Purpose, document: &Document, past: &Past) -> Self {
        let (document, edits) = (document.clone(), past.timeline.edit_count());
        Self { capture, document, purpose, edits, is_in_passing: false, cost: Duration::ZERO }
    }
}

#[derive(Default)]
pub struct Captures {
    /// Oldest first.
    pending: VecDeque<Pending>,
    /// One has failed in passing, so the next is taken with care.
    pub must_count: bool,
}

impl Captures {
    pub fn count(&self) -> usize {
        self.pending.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.count() >= MOST_PENDING
    }

    /// Whether ticks may run.
    pub fn have_asked_for_all(&self) -> bool {
        self.pending.iter().all(|pending| pending.capture.has_asked_for_all())
    }

    /// Whether one will become a step of undo.
    pub fn has_undo_step(&self) -> bool {
        self.pending.iter().any(|pending| pending.purpose == Purpose::Undo)
    }

    pub async fn begin(
        &mut self,
        purpose: Purpose,
        engine: &mut GpuEngine,
        document: &Document,
        past: &Past,
    ) -> Result<()> {
        let capture = engine.capture(Some(past.latest.clone())).await?;
        self.must_count = false;
        self.pending.push_back(Pending::new(capture, purpose, document, past));
        Ok(())
    }

    /// Begins one without waiting for the GPU. Gives false if only [`Self::begin`] will do.
    pub fn begin_in_passing(
        &mut self,
        purpose: Purpose,
        world: &LiveWorld,
        document: &Document,
        past: &Past,
    ) -> Result<bool> {
        if self.must_count {
            return Ok(false);
        }
        let (started, room) = (Instant::now(), 2 * world.counted_objects + SPARE_OBJECTS);
        let (capture, _) = world.gpu().record(|encoder| {
            let earlier = Some(past.latest.clone());
            let mut capture = Capture::new(&world.engine.world, encoder, earlier, room)?;
            capture.ask_more(encoder).map(|()| capture)
        })?;
        let pending = Pending::new(capture, purpose, document, past);
        self.pending.push_back(Pending { is_in_passing: true, cost: started.elapsed(), ..pending });
        Ok(true)
    }

    /// Comes before each edit.
    pub fn preserve(&mut self, gpu: &Gpu, edit: &Edit) -> Result<()> {
        self.pending.iter_mut().try_for_each(|pending| {
            gpu.record(|encoder| pending.capture.preserve(encoder, edit)).map(drop)
        })
    }

    /// Takes a little more of the oldest, and gives it once it is whole. If it fails, it is
    /// dropped.
    pub async fn advance(
        &mut self,
        engine: &GpuEngine,
        past: &mut Past,
    ) -> Result<Option<(Purpose, Checkpoint)>> {
        let Some(mut pending) = self.pending.pop_front() else { return Ok(None) };
        let started = Instant::now();
        let outcome = engine.continue_capture(&mut pending.capture).await;
        pending.cost += started.elapsed();
        self.conclude(pending, outcome, past)
    }

    /// As [`Self::advance`], but it only takes in what has arrived.
    pub fn collect(&mut self, past: &mut Past) -> Result<Option<(Purpose, Checkpoint)>> {
        let Some(mut pending) = self.pending.pop_front() else { return Ok(None) };
        let started = Instant::now();
        let outcome = pending.capture.collect();
        pending.cost += started.elapsed();
        self.conclude(pending, outcome, past)
    }

    fn conclude(
        &mut self,
        pending: Pending,
        outcome: Result<Option<Snapshot>>,
        past: &mut Past,
    ) -> Result<Option<(Purpose, Checkpoint)>> {
        match outcome {
            Ok(Some(snapshot)) => {
                past.timeline.snapshot_time = pending.cost;
                let snapshot = past.keep(snapshot, pending.edits);
                return Ok(Some((
                    pending.purpose,
                    Checkpoint { snapshot, document: pending.document },
                )));
            }
            Ok(None) => self.pending.push_front(pending),
            Err(Error::TooLarge(_)) if pending.is_in_passing => self.must_count = true,
            Err(Error::TooLarge(_)) if pending.purpose == Purpose::Keyframe => {}
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}
