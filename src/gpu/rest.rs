//! Finding out that a world is at rest. Its ticks then only count, and record nothing.

use wgpu::CommandEncoder;

use super::marks::{self, LINGER};
use super::readback::Readback;
use super::world::GpuWorld;
use crate::Result;

/// The fewest ticks from one look at a running world to the next.
const TICKS_BETWEEN_LOOKS: u32 = 32;

/// What the host knows. It starts afresh with every edit, and with every new schedule.
pub enum Rest {
    /// So many ticks have run since it last knew anything.
    Unknown(u32),
    /// The answer is never waited for.
    Asked(Readback<bool>),
    Resting,
}

impl Default for Rest {
    fn default() -> Self {
        Self::Unknown(0)
    }
}

impl GpuWorld {
    /// Asks whether no tick can change anything until the next edit. That is known a few ticks
    /// after the last change.
    #[cfg(feature = "wgpu-30")]
    pub fn is_at_rest(&self, encoder: &mut CommandEncoder) -> Result<Readback<bool>> {
        self.has_rested(encoder, marks::LONGEST_PATIENCE)
    }

    /// Whether it has no objects, and no mark that keeps it awake from the last so many `ticks`.
    fn has_rested(&self, encoder: &mut CommandEncoder, ticks: u32) -> Result<Readback<bool>> {
        let (context, grid, now) = (&self.context, &self.grid, self.clock.now);
        let waking = marks::all().filter(|mark| mark.keeps_awake).map(|mark| grid.offset_of(mark));
        let ranges = waking.map(|start| start..start + u64::from(grid.size.tile_count()) * 4);
        // A classic world has only the first.
        let ranges = Vec::from_iter(ranges.take(if grid.is_classic { 1 } else { usize::MAX }));
        let download = context.download(encoder, &grid.activity, ranges)?;
        let mut counts = vec![context.readback(vec![download], move |parts| {
            let marks: &[u32] = bytemuck::cast_slice(parts[0]);
            Ok(marks.iter().filter(|&&mark| now.wrapping_sub(mark) <= ticks).count())
        })];
        for objects in self.objects.iter().filter(|objects| objects.may_have_any()) {
            counts.push(objects.count(context, encoder)?);
        }
        Ok(context.all_of(counts).map(|counts| counts.iter().all(|&count| count == 0)))
    }

    /// Whether it is known to be at rest. This takes in an answer that has come.
    pub(crate) fn is_resting(&mut self) -> Result<bool> {
        if let Rest::Asked(answer) = &mut self.rest
            && answer.has_arrived()
        {
            let rests = answer.try_take()? == Some(true);
            self.rest = if rests { Rest::Resting } else { Rest::default() };
        }
        Ok(matches!(self.rest, Rest::Resting))
    }

    /// Follows the recording of `ticks` ticks.
    pub(super) fn look_for_rest(&mut self, encoder: &mut CommandEncoder, ticks: u32) -> Result<()> {
        let Rest::Unknown(before) = self.rest else { return Ok(()) };
        self.rest = match before + ticks {
            since @ ..TICKS_BETWEEN_LOOKS => Rest::Unknown(since),
            _ => Rest::Asked(self.has_rested(encoder, LINGER)?),
        };
        Ok(())
    }
}
