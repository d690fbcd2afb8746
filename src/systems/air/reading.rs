//! The air in the units that users know.

use glam::IVec2;

use super::field::{AIR, cell_of};
use super::numbers::*;
use crate::world::{Region, World};

/// The air at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Air {
    /// In kilopascals above that of still, open air.
    pub pressure: f64,
    /// In cells a tick, across and down.
    pub wind: [f64; 2],
}

impl Air {
    /// That of the wind, in cells a tick.
    pub fn speed(&self) -> f64 {
        self.wind[0].hypot(self.wind[1])
    }
}

/// The extremes of a world's [`Air`]. All are 0 where nothing has stirred it.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct AirSummary {
    /// In kilopascals.
    pub min_pressure: f64,
    /// In kilopascals.
    pub max_pressure: f64,
    /// In cells a tick.
    pub max_speed: f64,
}

impl World {
    fn air_of(&self, node: IVec2) -> Air {
        Air {
            pressure: f64::from(self.air_node(node).pressure) / f64::from(PRESSURE_STEPS),
            wind: self.wind_at(node).to_array().map(|it| f64::from(it) / f64::from(WIND_STEPS)),
        }
    }

    /// That of a cell's node, whatever lies between them.
    #[cfg(feature = "app")]
    pub(crate) fn air_in_square(&self, cell: (i32, i32)) -> Air {
        self.air_of(super::node_of(cell.into()))
    }

    /// The air at a cell. It is still while [air](Self::air) is off. There is none outside the
    /// world, in an airtight solid, or in a crack that is too narrow for it.
    pub fn air_at(&self, cell: (i32, i32)) -> Option<Air> {
        self.get(cell)?;
        self.node_open_to(cell.into()).map(|node| self.air_of(node))
    }

    /// The extremes of the air, wherever there is any.
    pub fn air_summary(&self) -> AirSummary {
        let nodes = AIR.nodes(self.size).rect().points().map(IVec2::from);
        let is_stirred = self.has_values(&AIR);
        let open = nodes.take_while(|_| is_stirred).filter(|&node| !self.stops_air(cell_of(node)));
        let alone = |air: Air| AirSummary {
            min_pressure: air.pressure,
            max_pressure: air.pressure,
            max_speed: air.speed(),
        };
        let both = |a: AirSummary, b: AirSummary| AirSummary {
            min_pressure: a.min_pressure.min(b.min_pressure),
            max_pressure: a.max_pressure.max(b.max_pressure),
            max_speed: a.max_speed.max(b.max_speed),
        };
        open.map(|node| alone(self.air_of(node))).reduce(both).unwrap_or_default()
    }
}

impl Region {
    /// As [`World::air_at`], for a cell that was read. It is the same if the 8 cells on every side
    /// were read too.
    pub fn air_at(&self, cell: (i32, i32)) -> Option<Air> {
        self.get(cell)?;
        let near = crate::world::Rect::spanning(cell, cell).grown(2 * NODE_SIDE);
        let (world, (left, top)) = self.on_nodes_of(&AIR, near).ok()?;
        world.air_at((cell.0 - left, cell.1 - top))
    }
}
