//! The worlds that each system is tried on. A system that has none fails the check.
//!
//! A world runs all the systems that it needs, so one mistake may fail the trials of several.
//! No side is a multiple of a tile's.

use crate::world::Size;
use crate::{Materials, Result, World, scenes};

pub struct Trial {
    pub system: &'static str,
    scene: &'static str,
    size: Size,
    pub ticks: u64,
}

const fn trial(system: &'static str, scene: &'static str, sides: [u32; 2], ticks: u64) -> Trial {
    Trial { system, scene, size: Size { width: sides[0], height: sides[1] }, ticks }
}

pub const TRIALS: &[Trial] = &[
    trial("electricity", "circuits", [300, 100], 20),
    trial("electricity", "counter", [260, 150], 40),
    trial("passages", "factory", [260, 150], 40),
    trial("collapse", "rubble", [200, 150], 60),
    trial("collapse", "harbour", [200, 110], 40),
    trial("collapse", "mill", [260, 150], 40),
    trial("flow", "sandbox", [330, 200], 20),
    trial("pressure", "fountain", [260, 150], 40),
    trial("waves", "rapids", [260, 150], 60),
    trial("mixing", "still", [130, 100], 20),
    // A classic world has kernels of its own. This one is higher than a tall block.
    trial("sweeps", "mix", [200, 1100], 12),
    trial("sweeps", "sandbox", [140, 1100], 12),
    trial("air", "gale", [200, 110], 20),
    trial("air", "boiler", [260, 150], 60),
    trial("edges", "wind_tunnel", [70, 50], 200),
    trial("reactions", "waterworks", [260, 150], 20),
    trial("reactions", "everything", [260, 150], 20),
    trial("radiation", "volcano", [200, 110], 40),
    trial("heat", "furnace", [200, 110], 20),
    trial("heat", "foundry", [200, 110], 40),
    trial("balls", "orbit", [130, 100], 20),
    trial("blasts", "everything", [330, 180], 20),
];

impl Trial {
    pub fn world(&self, seed: u64) -> Result<World> {
        scenes::find(self.scene)?.world(self.size, seed, &Materials::default())
    }
}

impl std::fmt::Display for Trial {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}, {} ticks", self.scene, self.size, self.ticks)
    }
}
