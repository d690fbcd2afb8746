//! Taking a snapshot a piece at a time, so that painting need not wait for it.
//!
//! Whoever paints first has the pieces under the paint copied, as in copy-on-write. A tick may change
//! any cell, so none may be recorded until every piece has been asked for.

use std::ops::Range;
use std::sync::Arc;

use wgpu::CommandEncoder;

use super::Context;
use super::grid::{Grid, WORD_BYTES, word_count};
use super::readback::Readback;
use super::snapshot::{CHUNK_BYTES, Chunk, Snapshot};
use super::world::GpuWorld;
use crate::Result;
use crate::world::{Ball, Edit, Parameters};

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

pub struct Capture {
    context: Context,
    grid: Arc<Grid>,
    parameters: Parameters,
    /// Only what differs from this is compressed.
    earlier: Option<Arc<Snapshot>>,
    balls: Part<Vec<Ball>>,
    /// Each has some chunks of every buffer.
    pieces: Vec<Part<Vec<Vec<Arc<Chunk>>>>>,
}

impl Capture {
    pub(super) fn new(
        world: &GpuWorld,
        encoder: &mut CommandEncoder,
        earlier: Option<Arc<Snapshot>>,
    ) -> Result<Self> {
        let pieces = 0..word_count(world.grid.size).div_ceil(PIECE_WORDS);
        Ok(Self {
            context: world.context.clone(),
            grid: world.grid.clone(),
            parameters: world.clock.parameters.clone(),
            earlier,
            balls: Part::Asked(world.read_balls(encoder)?),
            pieces: pieces.map(|_| Part::Unasked).collect(),
        })
    }

    fn ask(&mut self, encoder: &mut CommandEncoder, piece: usize) -> Result<()> {
        let Part::Unasked = self.pieces[piece] else { return Ok(()) };
        let start = piece as u64 * PIECE_WORDS;
        let words = Range { start, end: word_count(self.grid.size).min(start + PIECE_WORDS) };
        let downloads = self.grid.download(&self.context, encoder, &[words])?;
        let earlier = self.earlier.clone();
        self.pieces[piece] = Part::Asked(self.context.readback(downloads, move |parts| {
            let chunks = |(buffer, bytes): (usize, &&[u8])| {
                let known = earlier.as_ref().map(|it| it.chunks(buffer, piece * CHUNKS_PER_PIECE));
                Chunk::list(bytes, known.unwrap_or_default())
            };
            Ok(parts.iter().enumerate().map(chunks).collect())
        }));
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
    pub(super) fn ask_more(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let most = (self.context.tuning.transfer_bytes / (PIECE_WORDS * WORD_BYTES)).max(1);
        let unasked = (0..self.pieces.len()).filter(|&n| matches!(self.pieces[n], Part::Unasked));
        let next: Vec<usize> = unasked.take(most as usize).collect();
        next.into_iter().try_for_each(|piece| self.ask(encoder, piece))
    }

    /// Takes in what has arrived, and gives the snapshot once that is everything.
    pub(super) fn collect(&mut self) -> Result<Option<Snapshot>> {
        self.balls.collect()?;
        self.pieces.iter_mut().try_for_each(Part::collect)?;
        let pieces: Option<Vec<_>> = self.pieces.iter().map(Part::taken).collect();
        Ok(pieces.zip(self.balls.taken()).map(|(pieces, balls)| {
            let buffer = |n: usize| pieces.iter().flat_map(|piece| piece[n].clone()).collect();
            Snapshot {
                parameters: self.parameters.clone(),
                slots: self.grid.slots.clone(),
                buffers: (0..self.grid.all_layers().count()).map(buffer).collect(),
                balls: Arc::new(balls.clone()),
            }
        }))
    }
}
