//! From an engine to a snapshot and back.

use std::sync::Arc;

use super::{Gpu, GpuEngine};
use crate::Result;
use crate::gpu::snapshot::CHUNK_BYTES;
use crate::gpu::{Capture, GpuWorld, Snapshot};

impl GpuEngine {
    /// The bytes of the planes alone.
    pub fn plane_bytes(&self) -> u64 {
        self.world.grid.all_state().map(|layer| layer.bytes).sum()
    }

    /// Begins a snapshot that compresses only what differs from `earlier`.
    pub async fn capture(&mut self, earlier: Option<Arc<Snapshot>>) -> Result<Capture> {
        // Without a fresh count, room for every object that there might be would be copied.
        self.count_objects().await?;
        Ok(self.gpu.record(|encoder| Capture::new(&self.world, encoder, earlier, usize::MAX))?.0)
    }

    /// Takes a few more pieces, and gives the snapshot after the last.
    pub async fn continue_capture(&self, capture: &mut Capture) -> Result<Option<Snapshot>> {
        self.gpu.wait(self.gpu.record(|encoder| capture.ask_more(encoder))?.1).await?;
        capture.collect()
    }

    pub async fn snapshot(&mut self, earlier: Option<Arc<Snapshot>>) -> Result<Snapshot> {
        let mut capture = self.capture(earlier).await?;
        loop {
            if let Some(snapshot) = self.continue_capture(&mut capture).await? {
                return Ok(snapshot);
            }
        }
    }

    pub async fn restore(gpu: &Arc<Gpu>, snapshot: &Snapshot) -> Result<Self> {
        let Snapshot { parameters, slots, buffers, objects } = snapshot;
        let blank = || GpuWorld::blank(gpu, parameters.clone(), slots.clone(), objects);
        let world = gpu.allocate(blank).await?;
        for (layer, chunks) in world.grid.all_state().zip(buffers) {
            for (offset, piece) in (0..).step_by(64 * CHUNK_BYTES).zip(chunks.chunks(64)) {
                let bytes: Vec<_> = piece.iter().map(|chunk| chunk.bytes()).collect();
                gpu.write(&layer.buffer, layer.offset + offset, &bytes.concat()).await?;
            }
        }
        Ok(Self { gpu: gpu.clone(), world })
    }
}
