//! What a hand or a game does to the body at a cell, and what it can ask about that.

use glam::IVec2;
use wgpu::CommandEncoder;

use super::body::State;
use super::buffers::BodyBuffers;
use super::fixed::{ONE, quotient};
use super::numbers::*;
use crate::gpu::kit::*;
use crate::gpu::{Context, GpuWorld};
use crate::world::{MAX_SIDE, Point, World};
use crate::{Error, Result};

/// A rigid body, as it is at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyInfo {
    /// Its centre of mass, in cells. The middle of cell (0,0) is at 0.5, 0.5.
    pub centre: [f64; 2],
    /// How far it has turned since it came loose, in radians from -π to π. Clockwise is positive.
    pub angle: f64,
    /// In cells a tick.
    pub velocity: [f64; 2],
    /// In radians a tick.
    pub spin: f64,
    /// The sum of its cells' densities.
    pub mass: f64,
    /// Whether it has come to rest.
    pub is_asleep: bool,
}

impl From<State> for BodyInfo {
    fn from(state: State) -> Self {
        let real = |fixed: i32| f64::from(fixed) / f64::from(ONE);
        Self {
            centre: state.position.to_array().map(|along| real(along) + 0.5),
            angle: f64::from(state.angle) / -f64::from(i32::MIN) * std::f64::consts::PI,
            velocity: state.velocity.to_array().map(real),
            spin: f64::from(state.spin) / f64::from(state.gyration),
            mass: state.mass() as f64,
            is_asleep: !state.is_awake(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window has a hand"))]
pub enum Handling {
    /// The impulse is a mass times a velocity in [`ONE`]s.
    Push {
        at: Point,
        impulse: [i64; 2],
    },
    /// Takes hold of the body at a cell, and lets go of any other.
    Grab(Point),
    /// Pulls the cell that is held toward this one, from now on.
    Drag(Point),
    Release,
}

arguments! {
    struct Request {
        how: u32,
        x: u32,
        y: u32,
        across_low: u32,
        across_high: u32,
        down_low: u32,
        down_high: u32,
    }
}

kernels! {
    HANDLE_BODY(Request) = Kernel::new("collapse/handling", "handle_body", Access::Look, EACH);
    FIND_BODY(Request) = Kernel::new("collapse/handling", "find_body", Access::Look, EACH);
}

/// No body is in a cell that this changes.
fn near_world((x, y): Point) -> IVec2 {
    IVec2::new(x, y).map(|along| along.clamp(-1, MAX_SIDE as i32))
}

impl Handling {
    pub fn push(at: Point, impulse: [f64; 2]) -> Result<Self> {
        if !impulse.iter().all(|along| along.is_finite()) {
            return Err(Error::Invalid("a push needs an impulse that is finite".into()));
        }
        let fixed = |along: f64| (along * f64::from(ONE)).clamp(-1e18, 1e18) as i64;
        Ok(Self::Push { at, impulse: impulse.map(fixed) })
    }

    /// What it is for shaders, the cell, and the impulse.
    fn parts(self) -> (u32, IVec2, [i64; 2]) {
        match self {
            Self::Push { at, impulse } => (HANDLING_PUSH, near_world(at), impulse),
            Self::Grab(at) => (HANDLING_GRAB, near_world(at), [0; 2]),
            Self::Drag(to) => {
                (HANDLING_DRAG, near_world(to).map(|it| it.min(i16::MAX.into())), [0; 2])
            }
            Self::Release => (HANDLING_RELEASE, IVec2::ZERO, [0; 2]),
        }
    }

    pub fn apply(self, world: &mut World) {
        let (how, at, impulse) = self.parts();
        let pair = |cell: IVec2| cell.to_array().map(|along| along as i16);
        for body in &mut world.bodies {
            let (cell, state) = (body.cell_at(at), &mut body.state);
            if let Some(cell) = cell.filter(|_| how == HANDLING_PUSH) {
                state.push(cell, impulse.map(|along| quotient(along, state.mass(), 0)).into());
            }
            if [HANDLING_GRAB, HANDLING_RELEASE].contains(&how) {
                let gripped = cell.filter(|_| how == HANDLING_GRAB);
                state.set(BODY_GRIPPED, gripped.is_some());
                state.grip = gripped.map_or(state.grip, pair);
            }
            if state.has(BODY_GRIPPED) && how != HANDLING_PUSH {
                state.hand = pair(at);
            }
        }
    }

    pub(super) fn record(
        self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (grid, clock): (&Grid, &Clock),
        BodyBuffers { bodies, shapes }: &BodyBuffers,
    ) -> Result<()> {
        let (how, at, impulse) = self.parts();
        let [[across_low, across_high], [down_low, down_high]] =
            impulse.map(|along| [along as u32, (along >> 32) as u32]);
        let (x, y) = (at.x as u32, at.y as u32);
        let request = Request { how, x, y, across_low, across_high, down_low, down_high };
        let bindings = bind![ACTIVITY, *bodies, *shapes];
        let mut call = grid.call(context, clock, HANDLE_BODY.with(request), bindings)?;
        call.groups = each_body(grid);
        clock.record(context, encoder, &[&call], 1)
    }
}

fn each_body(grid: &Grid) -> Groups {
    Groups::covering(Room::of(grid.size).blocks, WORKGROUP)
}

impl World {
    /// The body that a cell belongs to. While [collapse](Self::collapse) is on, a solid that
    /// nothing holds becomes one on the next tick.
    pub fn body_at(&self, cell: (i32, i32)) -> Option<BodyInfo> {
        let found = self.bodies.iter().find(|body| body.cell_at(near_world(cell)).is_some());
        found.map(|body| body.state.into())
    }
}

impl GpuWorld {
    /// Asks for [`World::body_at`].
    pub fn body_at(
        &self,
        encoder: &mut CommandEncoder,
        cell: (i32, i32),
    ) -> Result<Readback<Option<BodyInfo>>> {
        let [x, y] = near_world(cell).to_array().map(|along| along as u32);
        let find = FIND_BODY.with(Request { x, y, ..Request::default() });
        let found = self.objects::<super::buffers::Bodies>().buffers.as_ref().map(|buffers| {
            let bindings = bind![buffers.bodies, buffers.shapes];
            self.count(encoder, [(find, bindings)], each_body(&self.grid), size_of::<State>() / 4)
        });
        Ok(self.context.readback(Vec::from_iter(found.transpose()?), |parts| {
            let state = parts.first().map(|part| bytemuck::pod_read_unaligned::<State>(part));
            Ok(state.filter(|state| state.mass() > 0).map(BodyInfo::from))
        }))
    }
}
