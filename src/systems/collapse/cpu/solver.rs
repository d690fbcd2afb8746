//! Impulses that keep bodies apart, with friction. In each round, every pair works alone with a
//! share of each body's mass, and the changes are then summed. So no result depends on an order.

use glam::{IVec2, IVec3};

use super::contacts::Pair;
use crate::systems::collapse::body::Body;
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::numbers::*;

pub fn solve(bodies: &mut [Body], masses: &[i64], pairs: Vec<Pair>) {
    // Velocity and spin.
    let mut speeds = Vec::from_iter(bodies.iter().map(|it| it.state.velocity.extend(it.state.spin)));
    let mut shares = vec![0; bodies.len()];
    pairs.iter().flat_map(|it| [Some(it.first), it.second]).flatten().for_each(|it| shares[it] += 1);
    let mut impulses = Vec::from_iter(pairs.iter().map(|pair| vec![[0; 2]; pair.contacts.len()]));
    for _ in 0..SOLVER_ROUNDS {
        let before = speeds.clone();
        for (pair, impulses) in pairs.iter().zip(&mut impulses) {
            // The part of any change of speed between them that falls to the first.
            let yielding = pair.second.map_or(ONE, |second| {
                let part = quotient(masses[second], masses[second] + masses[pair.first], 16);
                let own = i64::from(part) * shares[pair.first];
                quotient(own, own + i64::from(ONE - part) * shares[second], 16)
            });
            let both = [Some(pair.first), pair.second];
            let start = both.map(|body| body.map_or(IVec3::ZERO, |body| before[body]));
            let end = solve_pair(pair, impulses, start, [yielding, ONE - yielding]);
            for (side, body) in (0..).zip(both).filter_map(|(side, body)| Some((side, body?))) {
                let part = quotient(1, shares[body], 16);
                speeds[body] += (end[side] - start[side]).map(|change| times(change, part));
            }
        }
    }
    for (body, speed) in bodies.iter_mut().zip(speeds) {
        (body.state.velocity, body.state.spin) = (speed.truncate(), speed.z);
    }
}

/// `impulses` are those so far, along the normal of each contact and across it.
fn solve_pair(
    pair: &Pair,
    impulses: &mut [[i32; 2]],
    mut speeds: [IVec3; 2],
    yielding: [i32; 2],
) -> [IVec3; 2] {
    let count = pair.contacts.len();
    // Passes go back and forth, so that neither end of a face takes more of the weight.
    let order = |pass: u32| (0..count).map(move |n| if pass.is_multiple_of(2) { n } else { count - 1 - n });
    for n in (0..SOLVER_PASSES).flat_map(order) {
        let (contact, so_far) = (&pair.contacts[n], &mut impulses[n]);
        for way in 0..2 {
            let axis: IVec2 = [contact.normal, contact.normal.perp()][way];
            let levers = contact.levers[way];
            let speed = |side: usize| dot(speeds[side].truncate(), axis) + times(speeds[side].z, levers[side]);
            let give = |side: usize| times(yielding[side], times(levers[side], levers[side]));
            let lacking = [contact.goal, 0][way] - speed(0) + speed(1);
            let wanted = so_far[way] + times(lacking, ratio(ONE, ONE + give(0) + give(1)));
            let grip = times(FRICTION, so_far[0]);
            let allowed = if way == 0 { wanted.max(0) } else { wanted.clamp(-grip, grip) };
            let change = allowed - std::mem::replace(&mut so_far[way], allowed);
            for (side, sign) in [(0, 1), (1, -1)] {
                let gain = sign * times(change, yielding[side]);
                speeds[side] += axis.extend(levers[side]).map(|part| times(part, gain));
            }
        }
    }
    speeds
}
