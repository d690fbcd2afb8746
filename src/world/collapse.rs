//! Whether a world's solids fall, and how far those that are falling have come.

use super::{Point, World};
use crate::{Result, memory};

/// The most edges of cells that one column follows in a tick, to find the holes in what moves. It keeps a
/// kernel's time within bounds.
pub const LONGEST_OUTLINES: u32 = 16384;

impl World {
    /// Whether solids that nothing holds fall. It is off in a new world.
    pub fn collapse(&self) -> bool {
        self.collapse
    }

    /// Sets [`Self::collapse`]. For a running world there is [`Edits::set_collapse`](crate::Edits::set_collapse).
    pub fn set_collapse(&mut self, collapse: bool) {
        self.collapse = collapse;
        if !collapse {
            self.falls = Vec::new();
        }
    }

    pub(crate) fn allocate_falls(&mut self) -> Result<()> {
        if self.falls.is_empty() {
            self.falls = memory::zeroed(self.cells.len())?;
        }
        Ok(())
    }

    pub(crate) fn has_falls(&self) -> bool {
        self.falls.iter().any(|&fall| fall > 0)
    }

    pub(crate) fn fall_of(&self, at: Point) -> u8 {
        self.falls.get(self.index_of(at)).copied().unwrap_or(0)
    }

    /// Follows [`Self::allocate_falls`].
    pub(crate) fn set_fall(&mut self, at: Point, fall: u8) {
        let index = self.index_of(at);
        self.falls[index] = fall;
    }
}
