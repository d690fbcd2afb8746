//! How the air presses on a body. Each line of nodes that meets the body presses on the face that it
//! meets, so an even pressure all round comes to nothing.

use glam::IVec2;

use super::survey::Survey;
use crate::dice::scramble;
use crate::systems::air::numbers::NODE_SIDE;
use crate::systems::air::{cell_of, node_of};
use crate::systems::collapse::body::{Body, State};
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::numbers::*;
use crate::world::World;

/// Sums of pressures. The moment is in cells, about the cell that the body is placed at.
#[derive(Default)]
pub struct Pressing {
    force: [i64; 2],
    moment: i64,
}

/// The pressure on one face of a cell: that of the nearest node in line, if nothing solid is between.
fn pressure_on(world: &World, survey: &Survey, cell: IVec2, outward: IVec2) -> i32 {
    let ahead = (1..=NODE_SIDE).map(|n| cell + outward * n);
    let mut open = ahead.take_while(|&at| !survey.at(at).is_solid());
    open.find(|&at| cell_of(node_of(at)) == at).map_or(0, |at| world.air_node(node_of(at)).pressure)
}

/// What a force adds to the speed of a mass in a tick.
fn gain(force: i64, mass: i64) -> i32 {
    quotient(force, mass, (AIR_IMPULSE * NODE_SIDE).ilog2() as i32)
}

impl Pressing {
    pub fn on(world: &World, survey: &Survey, body: &Body) -> Self {
        let mut sums = Self::default();
        for (_, at) in body.cells().take_while(|_| world.settings.air) {
            for outward in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y] {
                let force = -outward * pressure_on(world, survey, at, outward);
                sums.force = [0, 1].map(|axis| sums.force[axis] + i64::from(force[axis]));
                let arm = at - body.state.at;
                sums.moment +=
                    i64::from(arm.x) * i64::from(force.y) - i64::from(arm.y) * i64::from(force.x);
            }
        }
        sums
    }

    /// It changes when the force does by enough to matter. It is 0 in still air.
    pub fn checksum(&self, mass: i64) -> u32 {
        let [x, y] = self.force.map(|force| (gain(force, mass) / (4 * LEAST_AIR_GAIN)) as u32);
        scramble(x.wrapping_add(scramble(y)))
    }

    pub fn accelerate(&self, state: &mut State, mass: i64) {
        let full = IVec2::from(self.force.map(|force| gain(force, mass)));
        if longest(full) < LEAST_AIR_GAIN {
            return;
        }
        // The air takes a body for a wall that stands still, and would speed it up for ever.
        let room = |axis: usize| TOP_SAILING_SPEED - state.velocity[axis] * full[axis].signum();
        let most = |axis| (room(axis) / 4).clamp(0, MOST_AIR_GAIN);
        state.velocity += IVec2::from([0, 1].map(|axis| full[axis].clamp(-most(axis), most(axis))));
        if state.can_turn() {
            let centre = state.placement().rotation.turned(state.centre - state.pivot * ONE);
            let full = full.map(|along| along.clamp(-ONE, ONE));
            let moment =
                gain(self.moment, mass).clamp(-(1 << 28), 1 << 28) - dot(centre.perp(), full);
            let most = longest(full).min(MOST_AIR_GAIN / 8);
            state.spin += ratio(moment, state.gyration).clamp(-most, most);
        }
    }
}
