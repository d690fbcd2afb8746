//! Whether a world's solids fall, and how far those that are falling have come.

use super::keys::LONGEST_FALL;
use crate::world::{Field, Placement, Point, Setting, World};

/// How far the solid in each cell has fallen, in counts of `FALL_STEP`.
pub static FALLS: Field = Field {
    name: "falls",
    placement: Placement::Fixed,
    bits: LONGEST_FALL.count_ones(),
    blank: 0,
    fresh: |_| 0,
    is_needed: |slots| slots.has_falls,
    tag: *b"FALL",
    hashed_as: "collapse",
    setting: Some(Setting { is_on: World::collapse, turn_on: |world| world.set_collapse(true) }),
};

impl World {
    /// Whether solids that nothing supports fall. It is off in a new world.
    pub fn collapse(&self) -> bool {
        self.collapse
    }

    /// Sets [`Self::collapse`]. For a running world there is
    /// [`Edits::set_collapse`](crate::Edits::set_collapse).
    pub fn set_collapse(&mut self, collapse: bool) {
        self.collapse = collapse;
        self.fields.retain(|field| collapse || *field != FALLS);
    }

    pub(crate) fn fall_of(&self, at: Point) -> u8 {
        self.value(&FALLS, at) as u8
    }

    pub(crate) fn set_fall(&mut self, at: Point, fall: u8) {
        self.set_value(&FALLS, at, fall.into());
    }
}
