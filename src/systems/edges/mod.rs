//! Open edges: loose matter leaves the world by its sides and its top. Balls do that in their own
//! system, as they fly.

mod cpu;
mod gpu;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};
use crate::gpu::kit::TickValue;
use crate::world::{Setting, World};

pub static SYSTEM: System = System {
    kernels: &[gpu::KERNELS],
    tick_values: &[TickValue {
        name: "has_open_edges",
        is_signed: false,
        value: |world, _| world.settings.open_edges.into(),
    }],
    ..System::BLANK
};

pub static LET_OUT: Phase = Phase {
    is_needed: |slots| slots.settings.open_edges,
    suits_classic: |_| true,
    cpu: |world, _| cpu::let_out(world),
    gpu: gpu::let_out,
};

/// What the sides and the top of a world are to loose matter. Its floor is always a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(all(feature = "app", not(target_family = "wasm")), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    /// Nothing leaves the world
    #[default]
    Walls,
    /// Loose matter leaves by the sides and the top
    Open,
}

impl World {
    /// Whether loose matter can leave. A new world has walls.
    pub fn edges(&self) -> Edges {
        if self.settings.open_edges { Edges::Open } else { Edges::Walls }
    }

    /// Sets [`Self::edges`]. For a running world there is
    /// [`Edits::set_edges`](crate::Edits::set_edges).
    pub fn set_edges(&mut self, edges: Edges) {
        self.switch(Setting::OpenEdges, edges == Edges::Open);
    }
}
