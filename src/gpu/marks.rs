//! The words that each tile has in `activity.wgsl`. Most are *marks*: the tick on which something
//! last happened in the tile. One costs four bytes a tile and no binding.

use super::inventory::FIELDS_MOVED;
use crate::systems;

/// Four ticks take the checkerboard through all of its positions. No kernel looks back further.
pub const LONGEST_PATIENCE: u32 = 4;

/// A world counts as awake for so long after its last mark. What a kernel keeps for even and for
/// odd ticks has then been left blank.
pub const LINGER: u32 = LONGEST_PATIENCE + 2;

/// A static, which its system lists. Shaders get its number as a constant of the same name.
pub struct Mark {
    pub name: &'static str,
    pub keeps_awake: bool,
}

impl Mark {
    pub const fn new(name: &'static str) -> Self {
        Self { name, keeps_awake: false }
    }

    /// The world is not at rest while it is fresh in any tile.
    pub const fn waking(name: &'static str) -> Self {
        Self { name, keeps_awake: true }
    }

    pub fn number(&'static self) -> u32 {
        let place = all().position(|other| std::ptr::eq(other, self));
        place.unwrap_or_else(|| panic!("no system lists the mark {}", self.name)) as u32
    }
}

pub fn all() -> impl Iterator<Item = &'static Mark> {
    systems::all().flat_map(|system| system.marks).copied()
}

/// A cell in or next to the tile has changed. A classic world has no other word.
pub static CHANGED: Mark = Mark::waking("CHANGED");
/// The tile is to be looked over again although no cell has changed: the table is new, or only a
/// draw held a move back. Whatever keeps notes on tiles renews them for this as for [`CHANGED`].
pub static REVISIT: Mark = Mark::waking("REVISIT");
/// Something may yet happen here, for a system that keeps its own account of what.
pub static RESTLESS: Mark = Mark::waking("RESTLESS");
/// A carried field has changed in or next to the tile, or could have.
pub static FIELDS_CHANGED: Mark = Mark::new("FIELDS_CHANGED");
/// An edit has changed a coarse field within [`NODES_REACH`] cells of the tile.
pub static NODES_EDITED: Mark = Mark::waking("NODES_EDITED");
pub const NODES_REACH: i32 = 4;
/// This word is no tick, but the traits of the tile's materials.
pub static CONTENTS: Mark = Mark::new("CONTENTS");

pub static SHARED: &[&Mark] =
    &[&CHANGED, &REVISIT, &RESTLESS, &FIELDS_CHANGED, &FIELDS_MOVED, &NODES_EDITED, &CONTENTS];
