//! One cell of a world.

use crate::materials::{EMPTY, Id};

/// How many bits of shade travel with each grain.
pub const SHADE_BITS: u32 = 2;

/// A material and a shade. Empty space has no shade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Cell(pub u16);

impl Cell {
    pub const EMPTY: Self = Self(0);

    /// Takes the shade from the low bits of `shade`.
    pub fn new(id: Id, shade: u32) -> Self {
        let shade = if id == EMPTY { 0 } else { shade % (1 << SHADE_BITS) };
        Self(id << SHADE_BITS | shade as u16)
    }

    pub fn id(self) -> Id {
        self.0 >> SHADE_BITS
    }

    pub fn shade(self) -> u8 {
        (self.0 % (1 << SHADE_BITS)) as u8
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The same cell under another numbering of the materials.
    pub fn renumbered(self, new_ids: &[Id]) -> Self {
        Self(new_ids[usize::from(self.id())] << SHADE_BITS | u16::from(self.shade()))
    }
}
