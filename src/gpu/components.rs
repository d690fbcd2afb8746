//! Connected components, as `shaders/gpu/components/storage.wgsl` describes them.
//!
//! A system gives squares their masks with `set_mask`, and calls [`Components::find`]. Its own
//! kernels then go through the pieces of the rim, and of the interior if more counts than the edges
//! of components: one to add to the components' totals, and a later one to read them. The nodes and
//! totals are in [`MOVES`].

use super::binding::{Binding, bind};
use super::grid::Grid;
use super::items::{Items, SQUARES, Test};
use super::kernel::{Access, Kernel, kernels};
use super::plan::{Extent, Plan};
use super::scratch::{MOVES, Scratch};
use super::worklists::{Selection, Worklist};
use crate::Result;

pub const SQUARE_WORDS: u32 = 6;
pub const CLUSTER_WORDS: u32 = 3;

/// The squares of the clusters that have been stirred on this tick.
pub const STIRRED_SQUARES: Items =
    SQUARES.tested_by(Test { file: "gpu/components/stirred", members: &[] });

kernels! {
    TIE_INTERIOR =
        Kernel::new("gpu/components/label", "tie_interior", Access::Look, STIRRED_SQUARES);
    RESET_NODES = Kernel::new("gpu/components/label", "reset_nodes", Access::Look, STIRRED_SQUARES);
    UNITE_NODES = Kernel::new("gpu/components/label", "unite_nodes", Access::Look, STIRRED_SQUARES);
}

/// A static: one mask and its components. Shaders know it as `components`.
pub struct Components {
    scratch: Scratch,
    /// The tiles whose components are found again: the rim, and those deep inside one.
    pub tiles: [Worklist; 2],
}

fn bytes<const NOTES: u32>(grid: &Grid) -> u64 {
    let of_squares = grid.size.squares() * (32 * (1 + NOTES) + SQUARE_WORDS);
    u64::from(of_squares + grid.size.tile_count() * CLUSTER_WORDS + 1) * 4
}

impl From<&'static Components> for Binding {
    fn from(components: &'static Components) -> Self {
        Self::Scratch(&components.scratch)
    }
}

impl Components {
    /// Its system may keep so many notes on each word.
    pub const fn with_notes<const NOTES: u32>() -> Self {
        let scratch = Scratch::buffer(&["components"], bytes::<NOTES>);
        Self { scratch, tiles: Worklist::pair_of(STIRRED_SQUARES) }
    }

    pub fn rim(&'static self) -> &'static Worklist {
        &self.tiles[0]
    }

    /// The rim, and the interior if the world has one.
    #[cfg(all(test, feature = "app"))]
    pub fn all_tiles(&'static self, plan: &Plan) -> Extent {
        if plan.is_large() { Extent::Pair(&self.tiles) } else { self.rim().into() }
    }

    /// Lists the tiles of the clusters that have been stirred on this tick.
    pub fn list_stirred(&'static self, plan: &mut Plan, lists: impl Into<Extent>) -> Result<()> {
        plan.select(lists, Selection::new(plan.grid.size.tile_count(), (), bind![*self]))
    }

    pub fn find(&'static self, plan: &mut Plan) -> Result<()> {
        let [rim, interior] = &self.tiles;
        self.list_stirred(plan, &self.tiles)?;
        if plan.is_large() {
            plan.call(&TIE_INTERIOR, interior, bind![*self, MOVES])?;
        }
        plan.call(&RESET_NODES, rim, bind![*self, MOVES])?;
        plan.call(&UNITE_NODES, rim, bind![*self, MOVES])
    }
}
