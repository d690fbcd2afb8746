//! Where bodies touch, or are about to. It goes by their poses, which do not jitter as cells do.
//!
//! A *pair* is a block of one body with a block of another, or with the ground. Each cell on the
//! rim of the first looks for a cell of the second. For each of the four ways that such a cell can
//! face, the pair keeps the two contacts that are deepest and furthest apart.

use std::collections::HashMap;

use glam::IVec2;

use super::blows::{Blow, heft};
use super::fitting::part_at;
use super::surfaces::{Surface, nearest};
use super::survey::{Matter, STEPS, Survey};
use crate::systems::collapse::body::{Body, State};
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::holds::OWNED;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::parts::PartKind;
use crate::systems::collapse::shape::{BLOCK, Bounds};
use crate::world::World;

pub struct Contact {
    /// From the second body toward the first.
    pub normal: IVec2,
    /// Of both bodies: along the normal, and then across it.
    pub levers: [[i32; 2]; 2],
    /// The least speed at which they must part, and the speed at which they would like to slide.
    pub goals: [i32; 2],
}

pub struct Pair {
    pub first: usize,
    /// None for the ground, and for a body that sleeps.
    pub second: Option<usize>,
    pub contacts: Vec<Contact>,
    /// One of the numbers that start with `PAIR`.
    pub kind: u32,
    /// The most speed that the drive of a joint can give the first body in a tick.
    pub most: i32,
}

#[derive(Clone, Copy)]
struct Block {
    body: usize,
    own: Bounds,
    placed: Bounds,
}

/// Adds to the `pairs` of joints. If the world has no room for all, there are none. It also notes
/// how hard each body is hit and what that breaks, and prods those that sleep.
pub fn find(
    world: &World,
    survey: &Survey,
    (bodies, masses): (&mut [Body], &[i64]),
    mut pairs: Vec<Pair>,
    breaking: &mut Vec<IVec2>,
) -> Vec<Pair> {
    let candidates = candidates(world, survey, bodies);
    if pairs.len() + candidates.len() > Room::of(world.size).pairs as usize {
        return Vec::new();
    }
    for (block, other) in candidates {
        let other_body = other.map(|other| (&bodies[other.body], other.own));
        let meeting = Meeting::new(world, survey, &bodies[block.body], other_body);
        let (contacts, approach) = meeting.contacts(block.own, breaking);
        let second = other.map(|other| other.body).filter(|&body| bodies[body].state.is_awake());
        let own_share =
            second.map_or(ONE, |it| quotient(masses[it], masses[it] + masses[block.body], 16));
        for (body, share) in [(Some(block.body), own_share), (second, ONE - own_share)] {
            let Some(state) = body.map(|body| &mut bodies[body].state) else { continue };
            state.impact = state.impact.max(times(approach, share));
        }
        if let Some(sleeper) = other.filter(|_| second.is_none() && approach > 4 * BODY_GRAVITY) {
            bodies[sleeper.body].state.flags |= BODY_PRODDED;
        }
        // What lies on a slow machine must not fall asleep, or it would hold that fast.
        if let Some(other) = other.filter(|_| !contacts.is_empty()) {
            for [machine, load] in [[block.body, other.body], [other.body, block.body]] {
                if bodies[machine].state.has(BODY_JOINED)
                    && bodies[machine].state.calm < SETTLED_AFTER
                {
                    bodies[load].state.flags |= BODY_PRODDED;
                }
            }
        }
        pairs.extend((!contacts.is_empty()).then_some(Pair {
            first: block.body,
            second,
            contacts,
            kind: PAIR_TOUCHING,
            most: 0,
        }));
    }
    pairs
}

/// The blocks that may touch within this tick.
fn candidates(world: &World, survey: &Survey, bodies: &[Body]) -> Vec<(Block, Option<Block>)> {
    let (mut blocks, mut bins) = (Vec::new(), HashMap::<IVec2, Vec<usize>>::new());
    let bins_of = |it: Block| {
        let Bounds { low, high } = it.placed.grown(BIN_MARGIN);
        Bounds { low: low >> 5, high: high >> 5 }.cells()
    };
    for (index, body) in bodies.iter().enumerate() {
        for own in body.shape.blocks() {
            let block = Block { body: index, own, placed: body.state.placement().bounds_of(own) };
            bins_of(block).for_each(|bin| bins.entry(bin).or_default().push(blocks.len()));
            blocks.push(block);
        }
    }
    let mut found = Vec::new();
    for &block in blocks.iter().filter(|block| bodies[block.body].state.is_awake()) {
        let state = &bodies[block.body].state;
        let mut near = Vec::from_iter(bins_of(block).flat_map(|bin| &bins[&bin]).copied());
        near.sort_unstable();
        near.dedup();
        for other in near.into_iter().map(|index| blocks[index]) {
            let its = &bodies[other.body].state;
            let is_first = block.body < other.body || !its.is_awake();
            if is_first && block.placed.distance(other.placed) <= reach(state, its) {
                found.push((block, Some(other)));
            }
        }
        let mut around = block.placed.grown(reach(state, &State::of_ground())).cells();
        if around.any(|at| survey.at(at).is_firm() && world.hold(at) != OWNED) {
            found.push((block, None));
        }
    }
    found
}

/// The cells from which two bodies can come to touch.
fn reach(a: &State, b: &State) -> i32 {
    let speed = longest(a.velocity - b.velocity) + a.rim_speed() + b.rim_speed();
    (3 + speed / ONE).min(2 * BIN_MARGIN)
}

/// What a cell of the first body finds. Vectors are in the second body's frame.
#[derive(Clone, Copy)]
struct Touch {
    own: IVec2,
    /// Where that is now, how fast it comes, and how far it had come when it found `cell`.
    point: IVec2,
    velocity: IVec2,
    travel: IVec2,
    cell: IVec2,
    is_powder: bool,
    /// The side of `cell` that it had come to, and the gap that was left.
    side: IVec2,
    gap: i32,
}

struct Meeting<'a> {
    world: &'a World,
    survey: &'a Survey,
    first: &'a Body,
    /// The other body and its block.
    second: Option<(&'a Body, Bounds)>,
    states: [State; 2],
    rotations: [Rotation; 2],
}

impl<'a> Meeting<'a> {
    fn new(
        world: &'a World,
        survey: &'a Survey,
        first: &'a Body,
        second: Option<(&'a Body, Bounds)>,
    ) -> Self {
        let states = [first.state, second.map_or(State::of_ground(), |(body, _)| body.state)];
        let rotations = states.map(|state| Rotation::new(state.angle));
        Self { world, survey, first, second, states, rotations }
    }

    /// The contacts of a block, and the highest speed at which one closes within this tick.
    fn contacts(&self, block: Bounds, breaking: &mut Vec<IVec2>) -> (Vec<Contact>, i32) {
        let (shape, origin) = (&self.first.shape, self.point_and_velocity(block.low).0);
        let is_rim = |&own: &IVec2| STEPS.iter().any(|&step| !shape.has(own + step));
        let rim = shape.cells_in(block).filter(is_rim);
        let touches = rim.filter_map(|own| self.touch(own)).filter(|&it| !self.is_at_pivot(it));
        let touches = Vec::from_iter(touches);
        let blows = Vec::from_iter(touches.iter().filter_map(|&touch| self.blow(touch)));
        breaking.extend(blows.iter().flat_map(|blow| blow.broken(self.world)));
        // If any cell gives way, all contacts do, or the edge of the hole would stop it.
        let speed_kept = blows.iter().map(|blow| blow.kept).max();
        let mut kept = Vec::<Touch>::new();
        for (side, end) in STEPS.into_iter().flat_map(|side| [(side, -1), (side, 1)]) {
            let score = |touch: &&Touch| {
                let (gap, place) = (touch.gap - touch.travel.dot(side), touch.own - block.low);
                let along = end * touch.point.wrapping_sub(origin).dot(side.perp());
                ((along - 8 * gap) >> 4, place.x * BLOCK + place.y)
            };
            let best = touches.iter().filter(|touch| touch.side == side).max_by_key(score);
            kept.extend(best.filter(|best| kept.last().is_none_or(|last| last.own != best.own)));
        }
        let (contacts, speeds): (_, Vec<_>) =
            kept.into_iter().map(|it| self.contact(it, speed_kept)).unzip();
        (contacts, speeds.into_iter().fold(0, i32::max))
    }

    /// Those of a cell of the first body, as the second sees them.
    fn point_and_velocity(&self, own: IVec2) -> (IVec2, IVec2) {
        let ([a, b], [turn_a, turn_b]) = (&self.states, self.rotations);
        let arm = turn_a.turned(own * ONE - a.centre);
        let other_arm = a.position.wrapping_sub(b.position).wrapping_add(arm);
        let velocity = a.velocity - b.velocity + scaled(arm.perp(), a.turning_speed())
            - scaled(other_arm.perp(), b.turning_speed());
        (turn_b.unturned(other_arm) + b.centre, turn_b.unturned(velocity))
    }

    fn is_solid(&self, cell: IVec2) -> bool {
        match self.second {
            Some((body, _)) => body.shape.has(cell),
            None => self.survey.at(cell).is_solid() && self.world.hold(cell) != OWNED,
        }
    }

    fn is_powder(&self, cell: IVec2) -> bool {
        let is_slow = self.states[0].meets_powder();
        self.second.is_none() && is_slow && self.survey.at(cell) == Matter::Powder
    }

    /// Follows a cell along its way of this tick. It finds the first thing that it runs into, or
    /// else what it passes closest.
    fn touch(&self, own: IVec2) -> Option<Touch> {
        let (point, velocity) = self.point_and_velocity(own);
        let halvings = (0..3).filter(|&n| longest(velocity) > ONE << n).count() as i32;
        let mut closest = None::<Touch>;
        for travel in (1..=1 << halvings).map(|step| (velocity >> halvings) * step) {
            let solid = nearest(point.wrapping_add(travel), |cell| self.is_solid(cell));
            let grain = || nearest(point.wrapping_add(travel), |it| self.is_powder(it));
            let bearing = || grain().filter(|&it| self.survey.bears(self.first, it));
            let Some(cell) = solid.or_else(bearing) else { continue };
            let (offset, is_powder) =
                (offset_from(cell, point.wrapping_add(travel)), solid.is_none());
            let (side, gap) = (main_step(offset), longest(offset) - ONE);
            if closest.is_none_or(|it| it.gap >= 0 && gap < it.gap) {
                closest = Some(Touch { own, point, velocity, travel, cell, is_powder, side, gap });
            }
        }
        closest.filter(|touch| self.second.is_none_or(|(_, block)| block.has(touch.cell)))
    }

    /// Where in the world both cells of a touch are.
    fn cells(&self, touch: Touch) -> [IVec2; 2] {
        let [a, b] = self.states.map(|state| state.placement());
        [a.to_world(touch.own), b.to_world(touch.cell)]
    }

    /// A pivot's own ragged rim must not brake it.
    fn is_at_pivot(&self, touch: Touch) -> bool {
        let is_pivot =
            |end: usize| part_at(self.world, self.cells(touch)[end]).kind == PartKind::Pivot;
        (0..2).any(|end| self.states[end].has(BODY_PIVOTED) && is_pivot(end))
    }

    fn blow(&self, touch: Touch) -> Option<Blow> {
        // A cell that gets half way into another has hit it squarely, whichever side is nearest.
        let is_square = touch.gap < -ONE / 2;
        let speed =
            if is_square { longest(touch.velocity) } else { -touch.velocity.dot(touch.side) };
        if touch.is_powder || touch.gap >= 0 || speed < SLOWEST_BLOW {
            return None;
        }
        let (velocity, [a, b]) = (self.rotations[1].turned(touch.velocity), &self.states);
        let [first, second] = self.cells(touch);
        // It is the faster that hits the other.
        match longest(a.velocity) < longest(b.velocity) {
            true => Blow::between(self.world, [second, first], -velocity, speed, heft(a, b)),
            false => Blow::between(self.world, [first, second], velocity, speed, heft(a, b)),
        }
    }

    /// The contact, and the speed at which it closes if it does so within this tick.
    fn contact(&self, touch: Touch, speed_kept: Option<i32>) -> (Contact, i32) {
        let ([a, b], [turn_a, turn_b]) = (&self.states, self.rotations);
        let facing = main_step(turn_a.unturned(turn_b.turned(-touch.side * ONE)));
        let own = Surface::at(touch.own, facing, |cell| self.first.shape.has(cell));
        // Powder gives way to make a step, so a body does not slide down it as down a slope.
        let outward = match touch.is_powder {
            true => touch.side * 64 * ONE,
            false => Surface::at(touch.cell, touch.side, |cell| self.is_solid(cell)).outward,
        };
        // A belt that is drawn by hand has steps, and a body rides up those as up a ramp.
        let cells = self.cells(touch);
        let under = part_at(self.world, cells[1]);
        let is_step = under.is_belt() && touch.side.y == 0 && !self.is_solid(touch.cell - IVec2::Y);
        let normal = normalized(match is_step {
            true => IVec2::new(touch.side.x, -4),
            false => turn_b.turned(outward) - turn_a.turned(own.outward),
        });
        // A body stands on its corners, and not on the middles of the cells there.
        let to_corner = turn_a.turned(own.to_corner * (ONE / 2));
        let gap = touch.gap + dot(to_corner - turn_b.turned(touch.travel), normal);
        let arm = a.arm(touch.own) + to_corner - normal / 2;
        let other_arm = a.position.wrapping_sub(b.position).wrapping_add(arm);
        let levers = |axis| [a.lever(arm, axis), b.lever(other_arm, axis)];
        // Grains fill any gap, so they would drive a body along if they pushed back.
        let fastest = if touch.is_powder { 0 } else { ONE / 8 };
        let goal = if gap > 0 { -gap } else { (-gap / 4).min(fastest) };
        let approach = -dot(turn_b.turned(touch.velocity), normal);
        let solidity =
            |at: IVec2| self.world.get(at.into()).map(|_| &self.world.material(at.into()).solidity);
        let bounce = cells.map(|at| solidity(at).map_or(0, |it| it.bounce));
        let rebound = times(approach, bounce[0].max(bounce[1]));
        let goal = match speed_kept {
            Some(kept) => goal.min(-times(approach, kept)),
            None if approach > gap && rebound >= SLOWEST_REBOUND => rebound,
            None => goal,
        };
        let belt = under.heading() * if under.is_belt() { under.speed } else { 0 };
        let goals = [goal, dot(belt, normal.perp())];
        let contact = Contact { normal, levers: [normal, normal.perp()].map(levers), goals };
        (contact, if approach > gap { approach } else { 0 })
    }
}
