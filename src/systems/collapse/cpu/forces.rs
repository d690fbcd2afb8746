//! What acts on a body before its contacts do: its weight, its load, liquid, air, pushes and the hand.

use glam::IVec2;

use super::air::Pressing;
use super::burdens::{Burden, add_liquid, add_powder};
use super::fitting::part_at;
use super::survey::{Matter, Survey, density_at};
use crate::dice::{purpose, scramble};
use crate::systems::collapse::body::{Body, State};
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::Bounds;
use crate::world::World;

/// Wakes a body if need be, and gives it its velocity before any contact. Returns the mass that
/// moves with it.
pub fn prepare(world: &World, survey: &Survey, body: &mut Body) -> i64 {
    let mut burden = Burden::default();
    add_powder(world, survey, body, &mut burden);
    let powder = burden.load;
    add_liquid(world, survey, body, &mut burden);
    let may_sleep = body.state.calm + 1 >= ASLEEP_AFTER;
    let pressing = Pressing::on(world, survey, body);
    let felt = (powder as u32).wrapping_add(pressing.checksum(body.state.mass()));
    let checksum = if may_sleep { surroundings(world, survey, body).wrapping_add(felt) } else { 0 };
    let is_due = may_sleep
        || body.state.has(BODY_UNWEIGHED)
        || world.tick.is_multiple_of(WEIGHING_PERIOD.into());
    let mass = if is_due {
        body.cells().map(|(_, at)| density_at(world, at)).sum()
    } else {
        body.state.mass()
    };

    let state = &mut body.state;
    state.set(BODY_GRIPPED, state.has(BODY_GRIPPED) && body.shape.has(from_pair(state.grip)));
    let is_stirred = state.kick != [0; 3]
        || state.has(BODY_UNWEIGHED | BODY_PRODDED | BODY_GRIPPED)
        || !state.is_awake() && state.surroundings != checksum;
    if is_stirred {
        state.calm = if state.has(BODY_SWITCHED) { 0 } else { state.calm.min(SETTLED_AFTER) };
    }
    let [x, y, spin] = std::mem::take(&mut state.kick).map(|it| it.clamp(-64 * ONE, 64 * ONE));
    (state.velocity, state.spin) = (state.velocity + IVec2::new(x, y), state.spin + spin);
    if state.has(BODY_UNWEIGHED) {
        weigh(world, body, mass);
    }
    let state = &mut body.state;
    state.surroundings = checksum;
    state.set(BODY_UNWEIGHED, mass != state.mass());
    state.set(BODY_PRODDED | BODY_SWITCHED, false);

    let total = mass + burden.load + burden.lift / 2;
    if state.is_awake() {
        if state.has(BODY_JOINED) {
            state.velocity -= state.velocity / JOINED_DRAG;
        }
        state.set(BODY_JOINT_FLAGS, false);
        let coin = world.dice().draw(state.at.x as u32, 0, purpose::CAPSIZE) % 2 == 1;
        accelerate(state, &burden, [mass, total], coin);
        pressing.accelerate(state, total);
        if state.has(BODY_GRIPPED) {
            follow_hand(state);
        }
        state.limit_speed();
    }
    total
}

fn from_pair(pair: [i16; 2]) -> IVec2 {
    IVec2::from(pair.map(i32::from))
}

/// A checksum of the solids, powders, liquids and belts near a body.
fn surroundings(world: &World, survey: &Survey, body: &Body) -> u32 {
    let mut checksum = 0u32;
    for block in body.shape.blocks() {
        let near = body.state.placement().bounds_of(block).grown(WAKING_MARGIN);
        // It takes the 32 cells of each word together, as masks.
        let words =
            Bounds { low: near.low >> IVec2::new(0, 5), high: near.high >> IVec2::new(0, 5) };
        for top in words.cells().map(|word| word << IVec2::new(0, 5)) {
            let mask = |test: &dyn Fn(IVec2) -> bool| -> u32 {
                let has = |at| near.has(at) && test(at);
                (0..32).map(|row| u32::from(has(top + IVec2::Y * row)) << row).sum()
            };
            let firm = mask(&|at| survey.at(at).is_firm());
            let is_belt = |at| survey.at(at) == Matter::Anchored && part_at(world, at).is_belt();
            let flowing = mask(&|at| survey.at(at).is_burden() || is_belt(at));
            let place = scramble(top.x as u32 & 0xffff | (top.y as u32) << 16);
            checksum = checksum.wrapping_add(scramble(scramble(firm ^ place) ^ flowing));
        }
    }
    checksum
}

/// Finds its centre and its gyration. Each cell keeps its place and its speed.
fn weigh(world: &World, body: &mut Body, mass: i64) {
    let (mut moments, mut inertia) = ([0; 2], 0);
    for (own, at) in body.cells() {
        // In half cells from the middle of the shape.
        let (offset, density) = (2 * own - (body.state.size - 1), density_at(world, at));
        moments = [0, 1].map(|axis| moments[axis] + density * i64::from(offset[axis]));
        if body.state.can_turn() {
            inertia += density * i64::from(offset.length_squared());
        }
    }
    let state = &mut body.state;
    let offset = IVec2::from(moments.map(|moment| quotient(moment, mass, 15)));
    let centre = (state.size - 1) * (ONE / 2) + offset;
    let shift = Rotation::new(state.angle).turned(centre - state.centre);
    let turning_speed = state.turning_speed();
    state.velocity += scaled(shift.perp(), turning_speed);
    (state.position, state.rest_position) = (state.position + shift, state.rest_position + shift);
    (state.centre, state.mass) = (centre, [mass as u32, (mass >> 32) as u32]);
    // The square has 8 fraction bits. A cell's own share of it is a sixth.
    let square = match state.can_turn() {
        true => quotient(inertia, mass, 6) - (offset / 4096).length_squared() + 256 / 6,
        false => 0,
    };
    state.gyration = (square.max(0).isqrt() * 4096).max(state.radius() / 8).max(ONE);
    state.spin = times(turning_speed.clamp(-ONE, ONE), state.gyration);
}

/// Whole cells can balance a floating body only to within a step. What is left of its weight and
/// its moment within that counts for nothing, or it would bob for ever.
fn accelerate(state: &mut State, burden: &Burden, [mass, total]: [i64; 2], coin: bool) {
    let share = |part: i64| quotient(part, total, 16);
    let beyond = |value: i32, least: i32, most: i32| value - value.clamp(least, most);
    let (lift, step) = (share(burden.lift), share(burden.lift_step));
    let centre = state.placement().rotation.turned(state.centre - state.pivot * ONE);
    let sunk = state.position.y - state.at.y * ONE - centre.y;
    let weight = share(mass + burden.load - burden.lift) - times(step, sunk);
    // A step lifts foam clean out of the liquid, so that needs more slack.
    let weight = beyond(weight, -step / 2 - times(step, step) / 8, step / 2);
    state.velocity.y += times(BODY_GRAVITY, weight);

    if state.can_turn() {
        let moment = |sum: i64| quotient(sum, total, 15);
        let turning = moment(burden.moment) - times(share(burden.load - burden.lift), centre.x);
        let slack = moment(burden.moment_step) + lift / 4;
        let turning = beyond(turning, -slack, slack);
        state.spin += times(BODY_GRAVITY, ratio(turning, state.gyration));
        // What is drawn upright is in perfect balance, and needs a nudge to capsize.
        let is_unstable = moment(burden.instability) - times(lift, centre.y) > lift / 2;
        let is_upright = state.angle.unsigned_abs() < QUARTER_TURN as u32 / 8;
        if is_unstable && is_upright && turning == 0 && 4 * burden.lift >= 3 * (mass + burden.load)
        {
            let is_clockwise = state.spin > 0 || state.spin == 0 && coin;
            state.spin += BODY_GRAVITY / if is_clockwise { 16 } else { -16 };
        }
    }

    // Liquid closes in slowly, so a hull that is cut open would plunge and leave a pit behind.
    let drag = times(lift, ONE / 20 + longest(state.velocity) / 8) + step;
    let drag = (drag + share(burden.unfilled) / 4).min(ONE / 2);
    // The step is in that to calm its bobbing, and would only hold a boat back.
    let sideways = (drag - step).max(lift.min(ONE) / 20) / 2;
    state.velocity -= IVec2::new(times(state.velocity.x, sideways), times(state.velocity.y, drag));
    state.spin -= times(state.spin, drag / 2);
    // Loose matter falls a cell a tick, and would be left behind.
    if 16 * burden.load > mass {
        state.velocity.y = state.velocity.y.min(ONE);
    }
}

/// Gives the gripped cell the velocity that takes it a quarter of the way to the hand.
fn follow_hand(state: &mut State) {
    let arm = state.arm(from_pair(state.grip));
    let way = from_pair(state.hand) * (ONE / 4) - state.position / 4 - arm / 4;
    let wanted = way.map(|along| along.clamp(-TOP_SPEED, TOP_SPEED));
    state.spin -= state.spin / 8;
    for axis in [IVec2::X, IVec2::Y, IVec2::X, IVec2::Y].map(|step| step * ONE) {
        let lever = state.lever(arm, axis);
        let lacking = dot(wanted - state.velocity, axis) - times(state.spin, lever);
        let impulse = ratio(lacking, ONE + times(lever, lever));
        state.velocity += scaled(axis, impulse);
        state.spin += times(impulse, lever);
    }
}

/// The brittle cells of a body that landed as fast as after their fall.
pub fn shattered(world: &World, body: &mut Body) -> Vec<IVec2> {
    let impact = std::mem::take(&mut body.state.impact);
    let fall = times(impact, impact) / (2 * BODY_GRAVITY);
    let enough = |at: IVec2| world.material(at.into()).solidity.shatters_after;
    let cells = body.cells().take_while(|_| fall > 0).map(|(_, at)| at);
    cells.filter(|&at| enough(at).is_some_and(|enough| fall >= enough.into())).collect()
}
