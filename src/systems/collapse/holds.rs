//! Whether a world's solids fall, and what holds each of them.

use glam::IVec2;

use crate::world::{Field, Placement, Setting, World};

/// Each cell has [`HELD`], [`OWNED`] or 0. A solid with 0 is new, or a *stray*: one that is loose,
/// in a world with no room for another body. In a world without bodies only the bit of [`HELD`]
/// counts, so the other values that a save may have are gone after a tick.
pub static HOLDS: Field = Field {
    name: "holds",
    placement: Placement::Fixed,
    bits: 4,
    blank: 0,
    fresh: |_| 0,
    is_needed: |slots| slots.has_falls,
    tag: *b"FALL",
    hashed_as: "collapse",
    setting: Some(Setting::Collapse),
};

/// It is joined to an anchored solid.
pub const HELD: u16 = 1;
/// It is a cell of a body.
pub const OWNED: u16 = 2;
/// Added to those until the next tick, where a pivot or a piston may have been painted.
pub const REPAINTED: u16 = 4;

impl World {
    /// Whether solids that nothing holds are rigid bodies. It is off in a new world.
    pub fn collapse(&self) -> bool {
        self.settings.collapse
    }

    /// Sets [`Self::collapse`]. For a running world there is
    /// [`Edits::set_collapse`](crate::Edits::set_collapse).
    pub fn set_collapse(&mut self, collapse: bool) {
        self.switch(Setting::Collapse, collapse);
    }

    /// 0 outside the world.
    pub(super) fn hold(&self, at: IVec2) -> u16 {
        self.get(at.into()).map_or(0, |_| self.value(&HOLDS, at.into()))
    }

    pub(super) fn set_hold(&mut self, at: IVec2, hold: u16) {
        self.set_value(&HOLDS, at.into(), hold);
    }
}
