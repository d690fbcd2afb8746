//! The lists of `worklists.wgsl`, and the calls that fill them.

use super::builder::Builder;
use super::gates::Gate;
use super::needs;
use crate::Result;
use crate::gpu::activity::TileWord;
use crate::gpu::kernel::Groups;
use crate::gpu::programs::{self, Program};
use crate::gpu::table::traits::WARM;
use crate::world::{BLOCK_WIDTH, Size};

/// A list for even bands is followed by the one for odd bands.
#[derive(Clone, Copy, PartialEq)]
pub enum List {
    Changed,
    Flow,
    Wet,
    Confining,
    /// The tiles whose bodies are found again, but for those deep inside one, which are on the next.
    Rim,
    Interior,
    Bidden,
    Blocks,
    Sinking,
    EvenExchanges,
    OddExchanges,
    EvenReactions,
    OddReactions,
    Blast,
    Waves,
    Shaken,
    Throwing,
    Conditional,
    /// From here on, only a world with heat, collapse or machines has them.
    Heated,
    WarmFlow,
    WarmBidden,
    EvenWarmExchanges,
    OddWarmExchanges,
    EvenWarmReactions,
    OddWarmReactions,
    EvenConduction,
    OddConduction,
    WarmThrowing,
    /// From here on, only one with collapse or machines.
    Reheld,
    StandingRim,
    StandingInterior,
    Loosened,
    DoubtfulRim,
    DoubtfulInterior,
    Heaped,
    HeapRim,
    HeapInterior,
    Landed,
    /// From here on, only one with machines.
    Surveyed,
    Rewired,
    Reunited,
    Evaluated,
    Traced,
    Recent,
    Passages,
    PushedDown,
    PushedUp,
    PushedAcross,
}

const LISTS: u32 = List::PushedAcross as u32 + 1;
/// The two headers of a list that is empty.
const EMPTY: [[u32; 4]; 2] = [[0, 0, 1, 0]; 2];
/// Invocations, where a kernel has no reason for another number.
const WORKGROUP: u32 = 64;
/// Tiles that one invocation of a scheduling kernel looks at.
const LISTED_TOGETHER: u32 = 8;
const CHANGED_TILES: u32 = 16;
/// For the lists that go by no stamp.
const UNSTAMPED: [TileWord; 2] = [TileWord::Changed; 2];
const PAIRS_IN_TILE: u32 = BLOCK_WIDTH / 2;

pub const CONSTANTS: &[(&str, u32)] = &[
    ("LISTS", LISTS),
    ("CHANGED_LIST", List::Changed as u32),
    ("FLOW_LIST", List::Flow as u32),
    ("WET_LIST", List::Wet as u32),
    ("CONFINING_LIST", List::Confining as u32),
    ("RIM_LIST", List::Rim as u32),
    ("BIDDEN_LIST", List::Bidden as u32),
    ("BLOCK_LIST", List::Blocks as u32),
    ("BLAST_LIST", List::Blast as u32),
    ("WAVE_LIST", List::Waves as u32),
    ("SHAKEN_LIST", List::Shaken as u32),
    ("THROWING_LIST", List::Throwing as u32),
    ("HEAPED_LIST", List::Heaped as u32),
    ("HEAP_RIM_LIST", List::HeapRim as u32),
    ("LANDED_LIST", List::Landed as u32),
    ("RECENT_LIST", List::Recent as u32),
    ("WORKGROUP", WORKGROUP),
    ("LISTED_TOGETHER", LISTED_TOGETHER),
    ("CHANGED_TILES", CHANGED_TILES),
    ("PAIRS_IN_TILE", PAIRS_IN_TILE),
];

/// `Listing` in `schedule.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Listing {
    pub list: u32,
    pub per_workgroup: u32,
    /// 1 if the next list is filled too. For most, it takes the odd bands.
    pub is_pair: u32,
    /// A tile is listed if either stamp is at most `patience` ticks old,
    pub stamp: u32,
    pub other_stamp: u32,
    pub patience: u32,
    /// and a material with one of these traits may be near, unless there are none.
    pub wanted: u32,
    /// For `list_by_warmth`: one of these traits is near as well, or none if `is_cold` is 1.
    pub warmth: u32,
    pub is_cold: u32,
    /// Also for that alone: a third stamp.
    pub last_stamp: u32,
}

impl List {
    pub fn listing(self, stamps: [TileWord; 2], patience: u32) -> Listing {
        let per_workgroup = match self {
            Self::Changed
            | Self::Wet
            | Self::Confining
            | Self::Rim
            | Self::Interior
            | Self::Waves
            | Self::Reheld
            | Self::StandingRim
            | Self::StandingInterior
            | Self::Loosened
            | Self::DoubtfulRim
            | Self::DoubtfulInterior
            | Self::Heaped
            | Self::HeapRim
            | Self::HeapInterior
            | Self::Recent
            | Self::Surveyed
            | Self::Reunited
            | Self::Evaluated
            | Self::Traced => CHANGED_TILES,
            Self::Flow
            | Self::Conditional
            | Self::Bidden
            | Self::Blocks
            | Self::Blast
            | Self::Shaken
            | Self::Throwing
            | Self::WarmFlow
            | Self::WarmBidden
            | Self::WarmThrowing
            | Self::Landed
            | Self::Rewired
            | Self::Passages
            | Self::PushedDown
            | Self::PushedUp
            | Self::PushedAcross => 1,
            Self::Heated => WORKGROUP,
            _ => WORKGROUP / PAIRS_IN_TILE,
        };
        let is_pair = matches!(
            self,
            Self::Rim
                | Self::StandingRim
                | Self::DoubtfulRim
                | Self::HeapRim
                | Self::EvenExchanges
                | Self::EvenReactions
                | Self::EvenWarmExchanges
                | Self::EvenWarmReactions
                | Self::EvenConduction
        );
        let [stamp, other_stamp] = stamps.map(|stamp| stamp as u32);
        Listing {
            list: self as u32,
            per_workgroup,
            is_pair: is_pair.into(),
            stamp,
            other_stamp,
            patience,
            wanted: 0,
            warmth: WARM,
            is_cold: 0,
            last_stamp: stamp,
        }
    }
}

/// The workgroups of a kernel that looks at every tile.
pub(super) fn listing_groups(size: Size) -> u32 {
    size.tile_count().div_ceil(WORKGROUP * LISTED_TOGETHER)
}

/// The lists start afresh, since one that was not in use has not been cleared.
pub fn add(builder: &mut Builder) -> Result<()> {
    // A low world can have one more block than it has tiles.
    let in_use = match &builder.grid.slots {
        slots if needs::machines(slots) => LISTS,
        slots if slots.has_falls => List::Surveyed as u32,
        slots if slots.has_heat => List::Reheld as u32,
        _ => List::Heated as u32,
    };
    let words = LISTS * 8 + in_use * (1 + builder.grid.size.tile_count());
    let work = builder.context.storage("work", u64::from(words) * 4)?;
    builder.context.initialize(&work, 0, &[EMPTY; LISTS as usize]);
    builder.own("work", work);
    Ok(())
}

/// For a list that has been filled between two ticks.
#[cfg(feature = "wgpu-30")]
pub fn empty(
    context: &crate::gpu::Context,
    encoder: &mut wgpu::CommandEncoder,
    work: &wgpu::Buffer,
    list: List,
) -> Result<()> {
    context.upload_at(encoder, work, list as u64 * size_of_val(&EMPTY) as u64, &EMPTY)
}

impl Builder<'_> {
    /// The arguments are as in [`Listing`]. [`List::Blocks`] gets the blocks that the tiles lie in.
    pub fn list_tiles(
        &mut self,
        list: List,
        stamps: [TileWord; 2],
        patience: u32,
        wanted: u32,
    ) -> Result<()> {
        let program =
            if list == List::Blocks { programs::LIST_BLOCKS } else { programs::LIST_TILES };
        self.fill_list(program, Listing { wanted, ..list.listing(stamps, patience) })
    }

    /// As [`Self::list_tiles`], but by warmth too. It also fills the list of the hot kernels.
    pub fn list_warm(&mut self, listing: Listing) -> Result<()> {
        self.fill_list(programs::LIST_BY_WARMTH, listing)
    }

    pub fn fill_list(&mut self, program: Program, listing: Listing) -> Result<()> {
        // A ball may land in a world at rest, and blast in the same tick.
        let ungated = [List::Blast, List::Waves, List::Shaken, List::Throwing, List::WarmThrowing];
        let groups = match ungated.iter().any(|&list| list as u32 == listing.list) {
            true => Groups::Fixed(listing_groups(self.grid.size), 1),
            false => self.gated(Gate::Tiles),
        };
        self.turn(listing)?.call(program, groups)
    }

    pub fn list_stirred(&mut self, rim: List) -> Result<()> {
        self.fill_list(programs::LIST_STIRRED, rim.listing(UNSTAMPED, 0))
    }

    pub fn list_outlets(&mut self, program: Program, list: List, segments: u32) -> Result<()> {
        let groups = Groups::covering(segments, WORKGROUP);
        self.turn(list.listing(UNSTAMPED, 0))?.call(program, groups)
    }
}
