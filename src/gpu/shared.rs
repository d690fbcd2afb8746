//! What the engine itself declares, in the form in which a system does.

use super::pipeline::Groups;
use super::{
    components, crowded, grid, inventory, marks, movers, paint, schedule, table, textures, traits,
    worklists,
};
use crate::systems::System;

pub static SHARED: System = System {
    marks: marks::SHARED,
    traits: traits::SHARED,
    records: &[traits::RECORD],
    kernels: &[
        paint::KERNELS,
        schedule::KERNELS,
        inventory::KERNELS,
        crowded::KERNELS,
        movers::KERNELS,
        components::KERNELS,
        #[cfg(feature = "wgpu-30")]
        super::census::KERNELS,
        crate::instruments::gpu::KERNELS,
    ],
    constants: &[
        ("TABLE_WIDTH", textures::WIDTH),
        ("UNCHANGED", table::UNCHANGED),
        ("RANK_LAYERS", traits::RANK_LAYERS),
        ("LONGEST_PATIENCE", marks::LONGEST_PATIENCE),
        ("LINGER", marks::LINGER),
        ("CELL_LAYERS", grid::CELL_LAYERS as u32),
        ("LISTED_TOGETHER", worklists::LISTED_TOGETHER),
        ("MOST_LISTS", worklists::MOST_LISTS),
        ("HEADER_WORDS", Groups::HEADER_WORDS),
        ("REPORTS_PER_TILE", crowded::REPORTS_PER_TILE),
        ("SQUARE_WORDS", components::SQUARE_WORDS),
        ("CLUSTER_WORDS", components::CLUSTER_WORDS),
        ("ANY_SLOT", paint::ANY_SLOT),
        ("TALLY_WIDTH", crate::instruments::gpu::TALLY_WIDTH),
        ("SET", paint::SET),
        ("SUBTRACT", paint::SUBTRACT),
        // A switch that is off unless a kernel turns it on, as components/storage.wgsl describes.
        ("OWN_FOREST", 0),
    ],
    ..System::BLANK
};
