//! What joints ask of the solver. Each is a pair whose contacts hold both ways. The first of those
//! is its *drive*, which has a limit: a motor, a piston, or the friction of a pivot or a rope.

use glam::IVec2;

use super::contacts::{Contact, Pair};
use super::fitting::part_at;
use super::survey::Survey;
use crate::systems::collapse::body::{Body, State};
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::joint::Joint;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::parts::{Part, PartKind};
use crate::systems::collapse::shape::Bounds;
use crate::systems::electricity::Power;
use crate::world::World;

/// A cell in the frame of its body, or of the world if it has none.
#[derive(Clone, Copy)]
pub struct End {
    body: Option<usize>,
    cell: IVec2,
}

/// The world's joints that still hold, each with its ends.
pub struct Held(Vec<(Joint, [End; 2])>);

/// Drops the joints that have lost a cell, and wakes the bodies that the others would move.
pub fn hold(world: &World, survey: &Survey, power: Option<&Power>, bodies: &mut [Body]) -> Held {
    let mut held = Vec::new();
    for &joint in &world.joints {
        let in_place = joint.mount == MOUNTED_IN_PLACE;
        let ends = [0, 1].map(|end| {
            let at = joint.cells[end];
            let mut all = bodies.iter().enumerate().filter(|_| end == 0 || !in_place);
            let owned = all.find_map(|(n, it)| Some(End { body: Some(n), cell: it.cell_at(at)? }));
            owned.unwrap_or(End { body: None, cell: at })
        });
        let part = part_at(world, joint.cells[0]);
        let holds = part.makes_joints()
            && ends[0].body.is_some_and(|body| Some(body) != ends[1].body)
            && (in_place || survey.at(joint.cells[1]).is_solid());
        let coupling = Coupling::new(joint, part, ends, bodies);
        let is_live = |at| {
            survey.get(at).is_some_and(|it| it.is_solid())
                && power.is_some_and(|it| it.is_live(world, at.into()))
        };
        let has_power = holds && part.speed > 0 && coupling.reach().cells().any(is_live);

        for (end, End { body, .. }) in ends.into_iter().enumerate() {
            let Some(state) = body.map(|it| &mut bodies[it].state) else { continue };
            let is_pulled = coupling.states[1 - end].calm < SETTLED_AFTER;
            if !holds || is_pulled || u32::from(has_power) != joint.power {
                state.flags |= BODY_PRODDED;
            }
            if holds && end == 0 && u32::from(has_power) != joint.power {
                state.flags |= BODY_SWITCHED;
            }
            state.flags |= match (holds, end, part.kind) {
                (true, 0, PartKind::Pivot) => BODY_JOINED | BODY_PIVOTED,
                (true, 0, PartKind::Piston) => BODY_JOINED | BODY_GUIDED,
                (true, _, PartKind::Rope) => BODY_JOINED | BODY_TIED,
                (true, _, _) => BODY_JOINED,
                _ => 0,
            };
        }
        held.extend(holds.then_some((Joint { power: has_power.into(), ..joint }, ends)));
    }
    Held(held)
}

impl Held {
    pub fn pairs(&self, world: &World, bodies: &[Body], masses: &[i64]) -> Vec<Pair> {
        let pair = |&(joint, ends): &(Joint, _)| {
            Coupling::new(joint, part_at(world, joint.cells[0]), ends, bodies).pair(masses)
        };
        self.0.iter().filter_map(pair).collect()
    }

    /// The joints, once the bodies have moved.
    pub fn placed(self, bodies: &[Body]) -> Vec<Joint> {
        let in_world = |End { body, cell }| {
            body.map_or(cell, |it: usize| bodies[it].state.placement().to_world(cell))
        };
        let placed =
            |(joint, ends): (Joint, [End; 2])| Joint { cells: ends.map(in_world), ..joint };
        let mut joints = Vec::from_iter(self.0.into_iter().map(placed));
        joints.sort_by_key(Joint::words);
        joints
    }
}

struct Coupling {
    joint: Joint,
    part: Part,
    ends: [End; 2],
    states: [State; 2],
    /// From each body's centre to where it has the joint.
    arms: [IVec2; 2],
}

impl Coupling {
    fn new(joint: Joint, part: Part, ends: [End; 2], bodies: &[Body]) -> Self {
        let states = ends.map(|end| end.body.map_or(State::of_ground(), |it| bodies[it].state));
        let arms = [0, 1].map(|n| {
            let own = ends[n].cell * ONE + joint.offsets[n] - states[n].centre;
            Rotation::new(states[n].angle).turned(own)
        });
        Self { joint, part, ends, states, arms }
    }

    fn point(&self, end: usize) -> IVec2 {
        self.states[end].position + self.arms[end]
    }

    /// No wire could touch a motor and let its body go round, or follow a piston out. So they take
    /// their power from any that is near the room which they need.
    fn reach(&self) -> Bounds {
        let own = self.ends[0].cell + rounded(self.joint.offsets[0]);
        let half = match self.part.kind {
            PartKind::Piston => self.joint.size.max_element() / 2,
            _ => own.max(self.states[0].size - 1 - own).max_element(),
        };
        let reach = half.min(LARGEST_PART / 2) + POWER_REACH;
        let square = Bounds::around([rounded(self.point(1))]).grown(reach);
        let over_frame = Bounds::around([self.joint.cells[1] - IVec2::Y * THICKEST_FRAME]);
        if self.joint.mount == MOUNTED_UNDER { square.with(over_frame) } else { square }
    }

    /// Asks that the first end move along an axis at a speed, as against the second.
    fn along(&self, axis: IVec2, goal: i32) -> Contact {
        let [a, b] = &self.states;
        let levers = [a.lever(self.arms[0], axis), b.lever(self.point(0) - b.position, axis)];
        Contact { normal: axis, levers: [levers, [0; 2]], goals: [goal, 0] }
    }

    /// The arm at which their turning is measured.
    fn radius(&self) -> i32 {
        let [a, b] = self.states.map(|state| state.gyration);
        if self.ends[1].body.is_some() { a.min(b) } else { a }
    }

    /// Asks that it turn by so many radians a tick.
    fn turning(&self, speed: i32) -> Contact {
        let lever = |it: State| if it.can_turn() { ratio(self.radius(), it.gyration) } else { 0 };
        let goal = times(speed, self.radius()).clamp(-TOP_SPEED, TOP_SPEED);
        Contact { normal: IVec2::ZERO, levers: [self.states.map(lever), [0; 2]], goals: [goal, 0] }
    }

    fn contacts(&self) -> Vec<Contact> {
        let (Self { joint, part, .. }, [a, b]) = (self, &self.states);
        let most = IVec2::splat(2 * LARGEST_PART * ONE);
        let apart = (self.point(1) - self.point(0)).clamp(-most, most);
        let closing = |axis| self.along(axis, (dot(apart, axis) / 2).clamp(-ONE / 2, ONE / 2));
        let direction = |it: IVec2| if it == IVec2::ZERO { IVec2::Y * ONE } else { normalized(it) };
        match part.kind {
            PartKind::Rope => {
                // Its segments must part a little, or they would have no room to bend.
                let (axis, slack) = (direction(apart), (joint.size.x + 2) * (ONE / 4));
                // Taking up a stretch adds speed, so that is done gently.
                let excess = dot(apart, axis) - slack;
                vec![self.turning(0), self.along(axis, excess.min(excess / 8).min(ONE / 8))]
            }
            PartKind::Piston => {
                let tilt = b.angle.wrapping_sub(joint.angles[1]);
                let axis = Rotation::new(tilt).turned(part.heading() * ONE);
                let stroke = joint.size.dot(part.heading().abs()) * joint.power as i32 * ONE;
                let speed = ((stroke + dot(apart, axis)) / 2).clamp(-part.speed, part.speed);
                let twist = radians(tilt.wrapping_sub(a.angle).wrapping_add(joint.angles[0]));
                vec![self.along(axis, speed), closing(axis.perp()), self.turning(twist / 4)]
            }
            _ => {
                // Of two bodies that meet at a motor, it is the lighter that goes its way.
                let is_frame =
                    joint.mount == MOUNTED_ON && self.ends[1].body.is_some() && a.mass() > b.mass();
                let sense = part.heading().x * if is_frame { -1 } else { 1 };
                // Along the arm and across it, neither impulse undoes the other.
                let axis = direction(self.arms[0]);
                let speed = sense * part.speed * joint.power as i32;
                vec![self.turning(speed), closing(axis), closing(axis.perp())]
            }
        }
    }

    /// The most speed that its drive can give a mass in a tick.
    fn most_gain(&self, mass: i64) -> i32 {
        let force = i64::from(self.part.force) * i64::from(self.joint.size.element_product());
        let gain = quotient(force, mass, BODY_GRAVITY.ilog2() as i32);
        match self.part.kind {
            PartKind::Rope => ROPE_FRICTION,
            PartKind::Piston => gain.min(ONE),
            _ if self.joint.power == 1 => ratio(gain, self.radius()).min(ONE),
            _ => PIVOT_FRICTION,
        }
    }

    /// A body that sleeps counts as ground, which can only be the second of a pair.
    fn pair(&self, masses: &[i64]) -> Option<Pair> {
        let awake = [0, 1].map(|n| self.ends[n].body.filter(|_| self.states[n].is_awake()));
        let (first, mut contacts) = (awake[0].or(awake[1])?, self.contacts());
        if awake[0].is_none() {
            for Contact { normal, levers: [levers, _], .. } in &mut contacts {
                (*normal, *levers) = (-*normal, [-levers[1], -levers[0]]);
            }
        }
        let kind = if self.part.kind == PartKind::Rope { PAIR_TIED } else { PAIR_JOINED };
        let (second, most) = (awake[0].and(awake[1]), self.most_gain(masses[first]));
        Some(Pair { first, second, contacts, kind, most })
    }
}
