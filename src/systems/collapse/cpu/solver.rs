//! Impulses that keep bodies apart, with friction. In each round, every pair works alone with a
//! share of each body's mass, and the changes are then summed. So no result depends on an order.

use glam::{IVec2, IVec3};

use super::contacts::{Contact, Pair};
use crate::systems::collapse::body::Body;
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::Shape;

pub fn solve(bodies: &mut [Body], masses: &[i64], pairs: Vec<Pair>) {
    // Velocity and spin.
    let mut speeds =
        Vec::from_iter(bodies.iter().map(|it| it.state.velocity.extend(it.state.spin)));
    let mut shares = vec![0; bodies.len()];
    pairs
        .iter()
        .flat_map(|it| [Some(it.first), it.second])
        .flatten()
        .for_each(|it| shares[it] += 1);
    let mut impulses =
        Vec::from_iter(pairs.iter().map(|pair| vec![Impulses::default(); pair.contacts.len()]));
    for round in 0..SOLVER_ROUNDS {
        let before = speeds.clone();
        for (pair, impulses) in pairs.iter().zip(&mut impulses) {
            // The part of any change of speed between them that falls to the first.
            let yielding = pair.second.map_or(ONE, |second| {
                let part = quotient(masses[second], masses[second] + masses[pair.first], 16);
                let own = i64::from(part) * shares[pair.first];
                quotient(own, own + i64::from(ONE - part) * shares[second], 16)
            });
            // So few rounds could not pass the pull of a heavy body along a light rope. Where
            // such bodies touch they must weigh the same, or they would drive each other along.
            let is_tied = |body: usize| bodies[body].state.has(BODY_TIED);
            let is_evened = is_tied(pair.first) && pair.second.is_some_and(is_tied);
            let yielding = if is_evened { yielding.clamp(ONE / 4, ONE * 3 / 4) } else { yielding };
            let most = ratio(pair.most * shares[pair.first].min(1024) as i32, yielding);
            let both = [Some(pair.first), pair.second];
            let start = both.map(|body| body.map_or(IVec3::ZERO, |body| before[body]));
            let end = solve_pair(pair, impulses, start, ([yielding, ONE - yielding], most, round));
            for (side, body) in (0..).zip(both).filter_map(|(side, body)| Some((side, body?))) {
                let part = quotient(1, shares[body], 16);
                speeds[body] += (end[side] - start[side]).map(|change| times(change, part));
            }
        }
    }
    for ((body, mut speed), shares) in bodies.iter_mut().zip(speeds).zip(shares) {
        // What touches nothing must not fall asleep as it slowly turns from sinking to rising.
        if shares == 0 && speed.y.abs() > ONE / 256 && !body.state.has(BODY_LAGGING) {
            body.state.calm = body.state.calm.min(SETTLED_AFTER);
        }
        // The rounds leave a little speed in a heap, which would make it creep.
        let is_crowded = shares > i64::from(Shape::blocks_for(body.state.size)) + 2
            && !body.state.has(BODY_JOINED);
        if is_crowded && speed.abs().max_element() < ONE / 4 {
            speed -= speed / 4;
        }
        (body.state.velocity, body.state.spin) = (speed.truncate(), speed.z);
    }
}

/// A contact's impulses so far, each along its normal and across that.
#[derive(Clone, Copy, Default)]
struct Impulses {
    applied: [i32; 2],
    /// What those were after the passes of the latest round.
    solved: [i32; 2],
}

fn solve_pair(
    pair: &Pair,
    impulses: &mut [Impulses],
    mut speeds: [IVec3; 2],
    (yielding, most, round): ([i32; 2], i32, u32),
) -> [IVec3; 2] {
    // Brings an impulse as near to `wanted` as the `n`th contact can. A touch neither pulls nor
    // holds more than friction does.
    let apply =
        |speeds: &mut [IVec3; 2], n: usize, so_far: &mut [i32; 2], way: usize, wanted: i32| {
            let (contact, most) = (&pair.contacts[n], most.min(HARDEST_PULL));
            let grip = if pair.kind == PAIR_TOUCHING { times(FRICTION, so_far[0]) } else { 0 };
            let allowed = match (way, pair.kind, n) {
                (1, _, _) => wanted.clamp(-grip, grip),
                (_, PAIR_TOUCHING, _) => wanted.max(0),
                (_, _, 0) => wanted.clamp(-most, most),
                (_, PAIR_TIED, _) => wanted.clamp(0, HARDEST_PULL),
                _ => wanted.clamp(-HARDEST_PULL, HARDEST_PULL),
            };
            let change = allowed - std::mem::replace(&mut so_far[way], allowed);
            for (side, sign) in [(0, 1), (1, -1)] {
                let gain = sign * times(change, yielding[side]);
                speeds[side] += contact.effect(way, side).map(|part| times(part, gain));
            }
        };
    // Passes go back and forth, so that neither end of a face takes more of the weight.
    let count = pair.contacts.len();
    let order =
        |pass: u32| (0..count).map(move |n| if pass.is_multiple_of(2) { n } else { count - 1 - n });
    for n in (0..SOLVER_PASSES).flat_map(order) {
        let (contact, so_far) = (&pair.contacts[n], &mut impulses[n].applied);
        for way in 0..2 {
            let speed = |side: usize| {
                let effect = contact.effect(way, side);
                dot(speeds[side].truncate(), effect.truncate()) + times(speeds[side].z, effect.z)
            };
            let give = |side: usize| {
                times(yielding[side], times(contact.levers[way][side], contact.levers[way][side]))
            };
            let lacking = contact.goals[way] - speed(0) + speed(1);
            // A joint's turning has no normal.
            let straight = if contact.normal == IVec2::ZERO { ONE / 64 } else { ONE };
            let wanted = so_far[way] + times(lacking, ratio(ONE, straight + give(0) + give(1)));
            apply(&mut speeds, n, so_far, way, wanted);
        }
    }
    // Each impulse runs ahead the way that it is going, as in Nesterov's method. Weight then gets
    // through a heap in far fewer rounds.
    let momentum =
        if round + 1 == SOLVER_ROUNDS { 0 } else { round as i32 * ONE / (round as i32 + 2) };
    for (n, Impulses { applied, solved }) in impulses.iter_mut().enumerate() {
        let before = std::mem::replace(solved, *applied);
        for way in 0..2 {
            apply(
                &mut speeds,
                n,
                applied,
                way,
                solved[way] + times(solved[way] - before[way], momentum),
            );
        }
    }
    speeds
}

impl Contact {
    /// What an impulse of one does to the velocity and the spin of a `side`, if that takes it all.
    fn effect(&self, way: usize, side: usize) -> IVec3 {
        [self.normal, self.normal.perp()][way].extend(self.levers[way][side])
    }
}
