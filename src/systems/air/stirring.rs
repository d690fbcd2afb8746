//! What a hand or a game does to the air.

use glam::IVec2;
use wgpu::CommandEncoder;

use super::field::{AIR, Node, cell_of};
use super::numbers::*;
use crate::gpu::Context;
use crate::gpu::kit::*;
use crate::world::{Mask, Point, World};
use crate::{Error, Result};

/// A change to the nodes in a shape.
#[derive(Clone, Debug)]
pub struct Stirring {
    dabs: Vec<AirDab>,
    wind: IVec2,
    pressure: i32,
}

/// `AirDab` in `stirring.wgsl`.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct AirDab {
    node: IVec2,
    /// 1 for each of its two links that gets the wind.
    is_blown: IVec2,
}

arguments! {
    /// Each has the bits of an `i32`.
    struct Change {
        across: u32,
        down: u32,
        pressure: u32,
    }
}

kernels! {
    STIR(Change) = Kernel::new("air/stirring", "stir_node", Access::Look, EACH);
}

fn dabs(mask: &Mask, blows: bool) -> Vec<AirDab> {
    let has = |node: IVec2| mask.contains(Point::from(cell_of(node)));
    // A link that leads out of the shape may lead into a sealed room.
    let is_blown = |node: IVec2| IVec2::AXES.map(|step| i32::from(blows && has(node + step)));
    let nodes = AIR.nodes_of(mask.bounds()).points().map(IVec2::from).filter(|&node| has(node));
    nodes.map(|node| AirDab { node, is_blown: is_blown(node).into() }).collect()
}

fn steps(value: f64, in_one: i32, most: i32, what: &str) -> Result<i32> {
    let steps = (value * f64::from(in_one)).round().clamp((-most).into(), most.into());
    let error = || Error::Invalid(format!("{what} must be finite, and not {value}"));
    value.is_finite().then_some(steps as i32).ok_or_else(error)
}

impl Stirring {
    pub fn blow(mask: &Mask, velocity: [f64; 2]) -> Result<Self> {
        let [across, down] = velocity.map(|along| steps(along, WIND_STEPS, TOP_WIND, "a wind"));
        Ok(Self { dabs: dabs(mask, true), wind: IVec2::new(across?, down?), pressure: 0 })
    }

    pub fn pressurize(mask: &Mask, kilopascals: f64) -> Result<Self> {
        let pressure = steps(kilopascals, PRESSURE_STEPS, 2 * TOP_PRESSURE, "a pressure")?;
        Ok(Self { dabs: dabs(mask, false), wind: IVec2::ZERO, pressure })
    }

    pub fn apply(&self, world: &mut World) {
        for &AirDab { node, is_blown } in &self.dabs {
            let old = world.air_node(node);
            let wind = IVec2::select(is_blown.cmpeq(IVec2::ONE), self.wind, old.wind);
            let pressure = (old.pressure + self.pressure).clamp(-TOP_PRESSURE, TOP_PRESSURE);
            world.set_air_node(node, Node { wind, pressure });
        }
    }

    pub fn record(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (grid, clock): (&Grid, &Clock),
    ) -> Result<()> {
        const DABS_PER_DISPATCH: usize = 1 << 20;
        let [across, down, pressure] =
            [self.wind.x, self.wind.y, self.pressure].map(|it| it as u32);
        for dabs in self.dabs.chunks(DABS_PER_DISPATCH).filter(|_| grid.slots.has_air) {
            let list = Named::new("air_dabs", context.storage_with("air_dabs", dabs)?);
            let kernel = STIR.with(Change { across, down, pressure });
            let mut call = grid.call(context, clock, kernel, bind![AIR, ACTIVITY, list])?;
            call.groups = Groups::covering(dabs.len() as u32, WORKGROUP);
            clock.record(context, encoder, &[&call], 1)?;
        }
        Ok(())
    }
}
