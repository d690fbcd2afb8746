//! A whole world, compressed on the host in the GPU's own layout.
//!
//! Snapshots share the chunks in which they agree, so a series of small edits costs little, and
//! they need no device, so they outlive a lost one.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::cast::Cast;
use super::grid::{WORD_BYTES, Word};
use super::tick::Parameters;
use super::transfer::unpack;
use super::{Gpu, GpuEngine};
use crate::Result;
use crate::world::{Ball, TILE_HEIGHT, World};

const CHUNK_BYTES: usize = 1 << 16;

struct Chunk {
    hash: u128,
    compressed: Box<[u8]>,
}

impl Chunk {
    fn bytes(&self) -> Vec<u8> {
        lz4_flex::decompress_size_prepended(&self.compressed).expect("we compressed it ourselves")
    }
}

#[derive(Clone)]
pub struct Snapshot {
    pub parameters: Parameters,
    cast: Cast,
    buffers: Vec<Vec<Arc<Chunk>>>,
    balls: Arc<Vec<Ball>>,
}

impl GpuEngine {
    /// Compresses only what differs from `earlier`.
    pub fn snapshot(&self, earlier: Option<&Snapshot>) -> Result<Snapshot> {
        let mut buffers = Vec::new();
        for (index, buffer) in self.grid.planes.iter().enumerate() {
            let known = earlier.and_then(|snapshot| snapshot.buffers.get(index));
            let mut chunks: Vec<Arc<Chunk>> = Vec::new();
            self.gpu.read_pieces(buffer, 0, buffer.size(), |piece| {
                for bytes in piece.chunks(CHUNK_BYTES) {
                    let hash = xxh3_128(bytes);
                    let likely = known
                        .and_then(|known| known.get(chunks.len()))
                        .into_iter()
                        .chain(chunks.last());
                    let same = likely.into_iter().find(|chunk| chunk.hash == hash).cloned();
                    let compress = || {
                        Arc::new(Chunk {
                            hash,
                            compressed: lz4_flex::compress_prepend_size(bytes).into(),
                        })
                    };
                    chunks.push(same.unwrap_or_else(compress));
                }
            })?;
            buffers.push(chunks);
        }
        let (parameters, cast) = (self.clock.parameters.clone(), self.grid.cast.clone());
        Ok(Snapshot { parameters, cast, buffers, balls: Arc::new(self.read_balls()?) })
    }

    pub fn restore(gpu: &Arc<Gpu>, snapshot: &Snapshot) -> Result<Self> {
        let engine =
            Self::blank(gpu, snapshot.parameters.clone(), snapshot.cast.clone(), &snapshot.balls)?;
        for (buffer, chunks) in engine.grid.planes.iter().zip(&snapshot.buffers) {
            for (offset, piece) in (0..).step_by(64 * CHUNK_BYTES).zip(chunks.chunks(64)) {
                gpu.write(
                    buffer,
                    offset,
                    &piece.iter().map(|chunk| chunk.bytes()).collect::<Vec<_>>().concat(),
                )?;
            }
        }
        Ok(engine)
    }
}

impl Snapshot {
    pub fn materials(&self) -> &crate::Materials {
        &self.cast.materials
    }

    pub fn world(&self) -> Result<World> {
        let mut world = self.parameters.empty_world(&self.cast.materials)?;
        world.balls = self.balls.to_vec();
        let width = world.size.width as usize;
        let mut streams: Vec<_> = self
            .buffers
            .iter()
            .map(|chunks| {
                chunks
                    .iter()
                    .flat_map(|chunk| bytemuck::pod_collect_to_vec::<u8, Word>(&chunk.bytes()))
            })
            .collect();
        for band in world.cells.chunks_mut(width * TILE_HEIGHT as usize) {
            let words: Vec<Vec<Word>> =
                streams.iter_mut().map(|stream| stream.take(width).collect()).collect();
            unpack(&words, width, &self.cast, band);
        }
        Ok(world)
    }

    /// The host memory that a set of snapshots holds between them.
    pub fn bytes_of<'a>(snapshots: impl IntoIterator<Item = &'a Self>) -> usize {
        let mut counted = std::collections::HashSet::new();
        let mut bytes = 0;
        for snapshot in snapshots {
            bytes += size_of_val(snapshot.balls.as_slice());
            for chunk in snapshot.buffers.iter().flatten() {
                let first_sight = counted.insert(Arc::as_ptr(chunk));
                bytes +=
                    size_of::<Arc<Chunk>>() + usize::from(first_sight) * chunk.compressed.len();
            }
        }
        bytes
    }
}

const _: () = assert!(CHUNK_BYTES.is_multiple_of(WORD_BYTES as usize));
