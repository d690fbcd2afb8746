//! A whole world, compressed on the host in the GPU's own layout.
//!
//! Snapshots share the chunks in which they agree, so a series of small edits costs little, and
//! they need no device, so they outlive a lost one.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::grid::{WORD_BYTES, Word};
use super::objects::Copies;
use super::transfer::nodes_from;
use crate::Result;
use crate::world::{Parameters, Slots, TILE_HEIGHT, World};

pub const CHUNK_BYTES: usize = 1 << 16;

pub struct Chunk {
    hash: u128,
    compressed: Box<[u8]>,
}

impl Chunk {
    /// Cuts `bytes` up. A chunk that equals its place in `known`, or the one before it, is shared.
    pub fn list(bytes: &[u8], known: &[Arc<Self>]) -> Vec<Arc<Self>> {
        let mut chunks: Vec<Arc<Self>> = Vec::new();
        for bytes in bytes.chunks(CHUNK_BYTES) {
            let hash = xxh3_128(bytes);
            let mut likely = known.get(chunks.len()).into_iter().chain(chunks.last());
            let same = likely.find(|chunk| chunk.hash == hash).cloned();
            let compress = || lz4_flex::compress_prepend_size(bytes).into();
            chunks.push(same.unwrap_or_else(|| Arc::new(Self { hash, compressed: compress() })));
        }
        chunks
    }

    pub fn bytes(&self) -> Vec<u8> {
        lz4_flex::decompress_size_prepended(&self.compressed).expect("we compressed it ourselves")
    }
}

pub struct Snapshot {
    pub parameters: Parameters,
    pub(super) slots: Slots,
    /// As `Grid::all_state` has them.
    pub(super) buffers: Vec<Vec<Arc<Chunk>>>,
    pub(super) objects: Copies,
}

impl Snapshot {
    /// Those of a buffer from `first` on, if it has any.
    pub(super) fn chunks(&self, buffer: usize, first: usize) -> &[Arc<Chunk>] {
        self.buffers.get(buffer).and_then(|chunks| chunks.get(first..)).unwrap_or_default()
    }

    pub fn materials(&self) -> &crate::Materials {
        &self.slots.materials
    }

    pub fn world(&self) -> Result<World> {
        let mut world = self.slots.empty_world(&self.parameters)?;
        self.objects.iter().for_each(|objects| objects.put_into(&mut world));
        let (layers, coarse) =
            self.buffers.split_at(self.buffers.len() - self.slots.coarse_fields().count());
        for (field, chunks) in self.slots.coarse_fields().zip(coarse) {
            let bytes = Vec::from_iter(chunks.iter().flat_map(|chunk| chunk.bytes()));
            let mut nodes = nodes_from(field, &bytes)?;
            // The buffer of a tiny world is longer than it needs to be.
            nodes.truncate(field.length(world.size));
            world.fields.0.push((field, nodes));
        }
        let width = world.size.width as usize;
        let mut streams: Vec<_> = layers
            .iter()
            .map(|chunks| {
                chunks
                    .iter()
                    .flat_map(|chunk| bytemuck::pod_collect_to_vec::<u8, Word>(&chunk.bytes()))
            })
            .collect();
        for first in (0..world.cells.len()).step_by(width * TILE_HEIGHT as usize) {
            let words: Vec<Vec<Word>> =
                streams.iter_mut().map(|stream| stream.take(width).collect()).collect();
            self.slots.unpack(&words, (width, first), &mut world.cells, &mut world.fields);
        }
        Ok(world)
    }

    /// The host memory that a set of snapshots holds between them.
    pub fn bytes_of<'a>(snapshots: impl IntoIterator<Item = &'a Self>) -> usize {
        let mut counted = std::collections::HashSet::new();
        let mut bytes = 0;
        for snapshot in snapshots {
            bytes += snapshot.objects.iter().map(|objects| objects.bytes()).sum::<usize>();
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
