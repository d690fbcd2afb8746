//! A body: a shape, a *pose* that moves smoothly, and a *placement* of its cells that follows the
//! pose as closely as whole cells can.

use glam::IVec2;

use super::fixed::*;
use super::numbers::*;
use super::shape::{Placement, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    pub shape: Shape,
    pub state: State,
}

/// `Body` in `bodies.wgsl`, and then what `Record` there keeps in atomics. Saves have these words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct State {
    /// That of its shape.
    pub size: IVec2,
    /// With `placed_angle`, its placement.
    pub pivot: IVec2,
    pub at: IVec2,
    /// Its centre of mass in its own frame.
    pub centre: IVec2,
    /// With `angle`, its pose: where in the world that centre is.
    pub position: IVec2,
    /// With `rest_angle`, the pose that it has been near for `calm` ticks.
    pub rest_position: IVec2,
    pub velocity: IVec2,
    /// The sum of its cells' densities, low word first.
    pub mass: [u32; 2],
    pub placed_angle: i32,
    pub angle: i32,
    pub rest_angle: i32,
    /// The speed about the centre at the radius of `gyration`. So it has the scale of a velocity,
    /// whatever the size of the body.
    pub spin: i32,
    pub gyration: i32,
    pub calm: u32,
    /// A checksum of what is near it.
    pub surroundings: u32,
    /// The speed of its hardest landing on the last tick.
    pub impact: i32,
    /// While it is gripped, that cell of its shape and the cell of the world that it is pulled to.
    pub grip: [i16; 2],
    pub hand: [i16; 2],
    /// What pushes have added to its velocity and its spin since it last moved.
    pub kick: [i32; 3],
    pub flags: u32,
}

impl State {
    /// That of all which is no body. A new body starts from it.
    pub fn of_ground() -> Self {
        Self { gyration: ONE, calm: SETTLED_AFTER, ..Self::default() }
    }

    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    pub fn set(&mut self, flag: u32, is_on: bool) {
        self.flags = self.flags & !flag | if is_on { flag } else { 0 };
    }

    pub fn is_awake(&self) -> bool {
        self.calm < ASLEEP_AFTER
    }

    pub fn mass(&self) -> i64 {
        i64::from(self.mass[1]) << 32 | i64::from(self.mass[0])
    }

    pub fn placement(&self) -> Placement {
        Placement::new(self.pivot, self.at, self.placed_angle)
    }

    pub fn can_turn(&self) -> bool {
        (SHORTEST_TURNING..=LONGEST_TURNING).contains(&self.size.max_element())
    }

    /// A body that is faster than loose matter ploughs into powder, and is only slowed by it.
    /// So does a piston.
    pub fn meets_powder(&self) -> bool {
        longest(self.velocity) <= ONE && !self.has(BODY_GUIDED)
    }

    /// From the centre to the furthest corner, roughly.
    pub fn radius(&self) -> i32 {
        let corner = self.centre.max((self.size - 1) * ONE - self.centre);
        rough_length(corner.min(IVec2::splat(2 * LONGEST_TURNING * ONE))).max(ONE)
    }

    /// How far that corner goes from one angle to another.
    pub fn arc(&self, from: i32, to: i32) -> i32 {
        times(radians(to.wrapping_sub(from)).abs(), self.radius())
    }

    /// In radians a tick.
    pub fn turning_speed(&self) -> i32 {
        ratio(self.spin, self.gyration)
    }

    /// The speed that its spin gives the furthest corner.
    pub fn rim_speed(&self) -> i32 {
        times(self.turning_speed().abs(), self.radius())
    }

    /// How much of a push along `axis` goes into spin, if it is made `arm` from the centre.
    pub fn lever(&self, arm: IVec2, axis: IVec2) -> i32 {
        let moment = if self.can_turn() { dot(arm.perp(), axis) } else { 0 };
        ratio(moment, self.gyration).clamp(-8 * ONE, 8 * ONE)
    }

    /// From the centre to a cell of its shape, as its pose has them.
    pub fn arm(&self, cell: IVec2) -> IVec2 {
        Rotation::new(self.angle).turned(cell * ONE - self.centre)
    }

    /// Adds to its velocity with a push on a cell of its shape. It takes effect on the next tick.
    pub fn push(&mut self, cell: IVec2, gain: IVec2) {
        let gain = gain.map(|along| along.clamp(-2 * TOP_SPEED, 2 * TOP_SPEED));
        let gains = [gain.x, gain.y, self.lever(self.arm(cell), gain)];
        self.kick = [0, 1, 2].map(|n| self.kick[n].wrapping_add(gains[n]));
    }

    pub fn limit_speed(&mut self) {
        self.velocity = self.velocity.map(|along| along.clamp(-TOP_SPEED, TOP_SPEED));
        let at_rim = times(TOP_RIM_SPEED, ratio(self.gyration, self.radius()));
        let most = if self.can_turn() { at_rim.min(self.gyration / 2) } else { 0 };
        self.spin = self.spin.clamp(-most, most);
    }
}

impl Body {
    /// The cell of its shape that lies at a cell of the world, if any does.
    pub fn cell_at(&self, at: IVec2) -> Option<IVec2> {
        Some(self.state.placement().to_own(at)).filter(|&own| self.shape.has(own))
    }

    /// Each cell of its shape, and where in the world that is.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let placement = self.state.placement();
        self.shape.cells().map(move |own| (own, placement.to_world(own)))
    }
}
