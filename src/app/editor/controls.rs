//! The buttons that are down, and when each comes up again.

use crate::gpu::WorldView;
use crate::materials::Id;
use crate::world::{Edit, Mask, Over};
use crate::{Materials, Result};

/// However brief a click, a button stays down for so many ticks, which is enough for a latch.
const SHORTEST_PRESS: u64 = 8;

/// Its materials go by name, since the table may be reloaded while the button is down.
pub struct Release {
    mask: Mask,
    down: String,
    up: String,
    earliest_tick: u64,
}

impl Release {
    pub fn edit(self, materials: &Materials) -> Result<Edit> {
        let (over, material) = (Over::Only(materials.id(&self.down)?), materials.id(&self.up)?);
        Ok(Edit::Paint { mask: self.mask, material, over })
    }
}

#[derive(Default)]
pub struct Controls {
    /// The pointer went down on one, so that it paints nothing until it goes up.
    pub is_pressing: bool,
    releases: Vec<Release>,
}

impl Controls {
    pub fn waits_for_ticks(&self) -> bool {
        !self.is_pressing && !self.releases.is_empty()
    }

    /// Does nothing for a switch, which stays as it is.
    pub fn release_later(&mut self, view: &WorldView, down: Id, mask: Mask) {
        let materials = view.materials();
        if let Some(up) = materials.get(down).electric.released {
            let [down, up] = [down, up].map(|id| materials.get(id).name.clone());
            let earliest_tick = view.tick() + SHORTEST_PRESS;
            self.releases.push(Release { mask, down, up, earliest_tick });
        }
    }

    pub fn take_due(&mut self, tick: u64) -> Vec<Release> {
        self.releases.extract_if(.., |it| it.earliest_tick <= tick && !self.is_pressing).collect()
    }
}
