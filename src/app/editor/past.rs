//! What is kept of the world's past: steps of undo, and the ticks that can be stepped back to.

use std::sync::Arc;

use web_time::Instant;

use super::history::{BUDGET_BYTES, History};
use super::timeline::{Keyframe, Timeline};
use crate::Result;
use crate::gpu::{GpuEngine, Snapshot};

pub struct Past {
    pub history: History,
    pub timeline: Timeline,
    /// The newest snapshot. The next shares its chunks, and it is what outlives a lost device.
    pub latest: Arc<Snapshot>,
    /// The revision, while the history's last step takes back the steps back that led to it.
    pub rewound: Option<u64>,
}

impl Past {
    pub async fn new(engine: &mut GpuEngine) -> Result<Self> {
        let (started, mut timeline) = (Instant::now(), Timeline::default());
        let latest = Arc::new(engine.snapshot(None).await?);
        timeline.snapshot_time = started.elapsed();
        timeline.return_to(&latest);
        Ok(Self { history: History::new(BUDGET_BYTES), timeline, latest, rewound: None })
    }

    /// Takes in the newest snapshot, which came after so many `edits`.
    pub fn keep(&mut self, snapshot: Snapshot, edits: usize) -> Arc<Snapshot> {
        self.latest = Arc::new(snapshot);
        self.timeline.keep(Keyframe { snapshot: self.latest.clone(), edits });
        self.latest.clone()
    }

    pub async fn snapshot(&mut self, engine: &mut GpuEngine) -> Result<Arc<Snapshot>> {
        let started = Instant::now();
        let snapshot = engine.snapshot(Some(self.latest.clone())).await?;
        self.timeline.snapshot_time = started.elapsed();
        Ok(self.keep(snapshot, self.timeline.edit_count()))
    }
}
