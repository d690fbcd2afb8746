//! The passes of one tick, in order, and the scratch buffers that they share.

use wgpu::Buffer;

use super::balls::BallBuffers;
use super::grid::{Grid, word_count};
use super::kernel::{Call, Groups};
use super::shader::{Source, wgsl};
use super::tick::{Clock, tile_count};
use super::{Gpu, balls, checkerboard, flow, sweep};
use crate::Result;
use crate::materials::Sweep;

/// The worklists of `worklists.wgsl`.
#[derive(Clone, Copy)]
pub enum List {
    Survey,
    Flow,
    EvenBands,
    OddBands,
}

const LISTS: u32 = 4;
/// Tiles that one invocation of `schedule.wgsl` looks at.
const LISTED_TOGETHER: u32 = 8;

/// How the work is cut up. No result depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Columns that one invocation of a sweep owns.
    pub lanes: u32,
    /// Pairs of columns that one invocation of the checkerboard walks.
    pub pairs: u32,
}

impl Tuning {
    /// A software driver pays for each barrier and each invocation.
    pub const SOFTWARE: Self = Self { lanes: 4, pairs: 8 };
    /// Hardware wants a block to fill a warp, and neighbouring invocations on neighbouring words.
    pub const HARDWARE: Self = Self { lanes: 2, pairs: 1 };

    pub fn of(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::SOFTWARE } else { Self::HARDWARE }
    }
}

pub fn with_worklists(source: Source, listing: bool) -> Source {
    let lists = [
        ("LISTS", LISTS),
        ("SURVEY_LIST", List::Survey as u32),
        ("FLOW_LIST", List::Flow as u32),
        ("EVEN_BANDS_LIST", List::EvenBands as u32),
        ("SURVEY_TILES", 16),
        ("CHECKERBOARD_TILES", 8),
    ];
    source.constants(&lists).constant("LISTING", listing).with(wgsl!("worklists"))
}

pub fn schedule_source() -> String {
    let source = Source::new()
        .constant("LISTED_TOGETHER", LISTED_TOGETHER)
        .with(wgsl!("tick"))
        .with(wgsl!("stamps"));
    with_worklists(source, true).with(wgsl!("schedule")).expand()
}

pub struct Passes {
    /// Each call, with the name of the phase that it belongs to.
    pub calls: Vec<(&'static str, Call)>,
    /// The size of the scratch buffers.
    pub bytes: u64,
}

/// Collects the calls of a tick.
pub struct Builder<'a> {
    pub gpu: &'a Gpu,
    pub grid: &'a Grid,
    pub tuning: Tuning,
    buffers: Vec<(&'static str, Buffer)>,
    work: Buffer,
    passes: Passes,
}

impl Builder<'_> {
    /// Offers a buffer to the calls that follow, in place of any with the same name.
    pub fn offer(&mut self, name: &'static str, buffer: Buffer) {
        self.buffers.insert(0, (name, buffer));
    }

    pub fn scratch(&mut self, name: &'static str, bytes: u64) -> Result<()> {
        self.passes.bytes += bytes;
        self.offer(name, self.gpu.storage(name, bytes)?);
        Ok(())
    }

    pub fn call(
        &mut self,
        phase: &'static str,
        wgsl: &str,
        entry_point: &str,
        groups: Groups,
    ) -> Result<()> {
        let mut buffers = self.grid.resources();
        buffers.extend(self.buffers.iter().map(|(name, buffer)| (*name, buffer)));
        self.passes.calls.push((phase, self.gpu.call(wgsl, entry_point, &buffers, groups)?));
        Ok(())
    }

    /// Adds a call of `schedule.wgsl` that looks at `items` things.
    pub fn schedule(&mut self, phase: &'static str, entry_point: &str, items: u32) -> Result<()> {
        self.call(
            phase,
            &schedule_source(),
            entry_point,
            Groups::covering(items, 64 * LISTED_TOGETHER),
        )
    }

    pub fn listed(&self, list: List) -> Groups {
        Groups::Indirect(self.work.clone(), [0, 1].map(|parity| (list as u64 * 2 + parity) * 16))
    }
}

impl Passes {
    /// The scratch buffers start blank, so this wakes the whole grid.
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        clock: &Clock,
        balls: Option<&BallBuffers>,
        tuning: Tuning,
    ) -> Result<Self> {
        let work = gpu.storage("work", u64::from(LISTS * (8 + tile_count(grid.size))) * 4)?;
        gpu.write(&work, 0, &[[0u32, 1, 1, 0]; 2 * LISTS as usize])?;
        let buffers = vec![
            ("tick", clock.uniform.clone()),
            ("numbers", gpu.uniform("numbers", &grid.cast.numbers())),
            ("work", work.clone()),
        ];
        let passes = Self { calls: Vec::new(), bytes: work.size() };
        let mut builder = Builder { gpu, grid, tuning, buffers, work, passes };
        if grid.cast.tracks_moved() {
            builder.scratch("moved", word_count(grid.size) * 4)?;
        }
        flow::add(&mut builder)?;
        sweep::add(&mut builder, Sweep::Rise)?;
        sweep::add(&mut builder, Sweep::Fall)?;
        checkerboard::add(&mut builder)?;
        if let Some(buffers) = balls {
            balls::add(&mut builder, buffers)?;
        }
        grid.wake(gpu, clock.now)?;
        Ok(builder.passes)
    }

    pub fn all(&self) -> Vec<&Call> {
        self.calls.iter().map(|(_, call)| call).collect()
    }
}
