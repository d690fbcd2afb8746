//! Taking a snapshot a piece at a time, so that painting need not wait for it.
//!
//! Whoever paints first has the pieces under the paint copied, as in copy-on-write. A tick may
//! change any cell, so none may be recorded until every piece has been asked for.

use std::ops::Range;
use std::sync::Arc;

use wgpu::CommandEncoder;

use super::Context;
use super::grid::{Grid, WORD_BYTES, word_count};
use super::objects::Copies;
use super::readback::{Download, Readback};
use super::snapshot::{CHUNK_BYTES, Chunk, Snapshot};
use super::world::GpuWorld;
use crate::Result;
use crate::world::{Edit, Parameters};

const CHUNKS_PER_PIECE: usize = 4;
const PIECE_WORDS: u64 = (CHUNKS_PER_PIECE * CHUNK_BYTES) as u64 / WORD_BYTES;

enum Part<T> {
    Unasked,
    Asked(Readback<T>),
    Taken(T),
}

impl<T> Part<T> {
    fn collect(&mut self) -> Result<()> {
        if let Self::Asked(readback) = self
            && let Some(answer) = readback.try_take()?
        {
            *self = Self::Taken(answer);
        }
        Ok(())
    }

    fn taken(&self) -> Option<&T> {
        if let Self::Taken(answer) = self { Some(answer) } else { None }
    }
}

/// The chunks of each download. In `earlier`, theirs are from `first_chunk` on in the buffers from
/// `first_buffer` on.
fn chunked(
    context: &Context,
    downloads: Vec<Download>,
    earlier: Option<Arc<Snapshot>>,
    (first_buffer, first_chunk): (usize, usize),
) -> Part<Vec<Vec<Arc<Chunk>>>> {
    Part::Asked(context.readback(downloads, move |parts| {
        let chunks = |(buffer, bytes): (usize, &&[u8])| {
            let known = earlier.as_ref().map(|it| it.chunks(buffer, first_chunk));
            Chunk::list(bytes, known.unwrap_or_default())
        };
        Ok((first_buffer..).zip(parts).map(chunks).collect())
    }))
}

pub struct Capture {
    context: Context,
    grid: Arc<Grid>,
    parameters: Parameters,
    /// Only what differs from this is compressed.
    earlier: Option<Arc<Snapshot>>,
    objects: Part<Copies>,
    /// The chunks of each coarse field, which is taken whole at the start.
    coarse: Part<Vec<Vec<Arc<Chunk>>>>,
    /// Each has some chunks of every layer.
    pieces: Vec<Part<Vec<Vec<Arc<Chunk>>>>>,
}

impl Capture {
    /// It fails in the end if a system has more than `most_objects`.
    pub fn new(
        world: &GpuWorld,
        encoder: &mut CommandEncoder,
        earlier: Option<Arc<Snapshot>>,
        most_objects: usize,
    ) -> Result<Self> {
        let pieces = 0..word_count(world.grid.size).div_ceil(PIECE_WORDS);
        let (context, grid) = (&world.context, &world.grid);
        let whole = |(_, it): (_, &wgpu::Buffer)| context.download(encoder, it, Some(0..it.size()));
        let coarse = grid.coarse_buffers().map(whole).collect::<Result<_>>()?;
        let coarse = chunked(context, coarse, earlier.clone(), (grid.all_layers().count(), 0));
        Ok(Self {
            context: world.context.clone(),
            grid: world.grid.clone(),
            parameters: world.clock.parameters.clone(),
            earlier,
            objects: Part::Asked(world.read_objects(encoder, most_objects)?),
            coarse,
            pieces: pieces.map(|_| Part::Unasked).collect(),
        })
    }

    fn ask(&mut self, encoder: &mut CommandEncoder, piece: usize) -> Result<()> {
        let Part::Unasked = self.pieces[piece] else { return Ok(()) };
        let start = piece as u64 * PIECE_WORDS;
        let words = Range { start, end: word_count(self.grid.size).min(start + PIECE_WORDS) };
        let downloads = self.grid.download(&self.context, encoder, &[words])?;
        let start = (0, piece * CHUNKS_PER_PIECE);
        self.pieces[piece] = chunked(&self.context, downloads, self.earlier.clone(), start);
        Ok(())
    }

    /// Copies what `edit` is about to change.
    pub fn preserve(&mut self, encoder: &mut CommandEncoder, edit: &Edit) -> Result<()> {
        let Some(mask) = edit.mask() else { return Ok(()) };
        let width = u64::from(self.grid.size.width);
        let mut words = mask.words().map(|(x, band, _)| u64::from(band) * width + u64::from(x));
        words.try_for_each(|word| self.ask(encoder, (word / PIECE_WORDS) as usize))
    }

    /// Asks for the next few pieces.
    pub fn ask_more(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let most = (self.context.tuning.transfer_bytes / (PIECE_WORDS * WORD_BYTES)).max(1);
        let unasked = (0..self.pieces.len()).filter(|&n| matches!(self.pieces[n], Part::Unasked));
        let next: Vec<usize> = unasked.take(most as usize).collect();
        next.into_iter().try_for_each(|piece| self.ask(encoder, piece))
    }

    /// Whether ticks may be recorded again.
    pub fn has_asked_for_all(&self) -> bool {
        !self.pieces.iter().any(|piece| matches!(piece, Part::Unasked))
    }

    /// Takes in what has arrived, and gives the snapshot once that is everything.
    pub fn collect(&mut self) -> Result<Option<Snapshot>> {
        self.objects.collect()?;
        self.coarse.collect()?;
        self.pieces.iter_mut().try_for_each(Part::collect)?;
        Ok(self.finished())
    }

    fn finished(&self) -> Option<Snapshot> {
        let pieces: Vec<_> = self.pieces.iter().map(Part::taken).collect::<Option<_>>()?;
        let layer = |n: usize| pieces.iter().flat_map(|piece| piece[n].clone()).collect();
        let layers = (0..self.grid.all_layers().count()).map(layer);
        Some(Snapshot {
            parameters: self.parameters.clone(),
            slots: self.grid.slots.clone(),
            buffers: layers.chain(self.coarse.taken()?.clone()).collect(),
            objects: self.objects.taken()?.clone(),
        })
    }
}
