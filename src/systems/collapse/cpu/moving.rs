//! Moving poses, and then cells after them. A body's cells move all together or not at all, and
//! never through another solid or to where one was. So no cell is ever lost or hidden.

use std::collections::HashMap;

use glam::IVec2;

use super::belts;
use super::displacing::{self, Displaced};
use super::moves::{Move, Traffic};
use super::pushes;
use super::survey::{Matter, Survey};
use crate::dice::purpose;
use crate::systems::collapse::body::{Body, State};
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::holds::OWNED;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::Placement;
use crate::world::{Cell, World};

/// Rounding can put a cell into the ground where the pose only touches it. So a placement is tried
/// with each of these offsets.
const NUDGES: [(i32, i32); 8] =
    [(0, 0), (0, -1), (-1, 0), (1, 0), (-1, -1), (1, -1), (0, 1), (0, -2)];

/// While parts wait, no strays fall, since those would be taken for some.
pub fn move_bodies(world: &mut World, survey: &Survey, bodies: &mut [Body], parts_wait: bool) {
    let targets = Vec::from_iter((0..).zip(bodies.iter_mut()).map(|(index, body)| {
        let draw = world.dice().draw(index, 0, purpose::BACK_OFF);
        (body.state.is_awake() && advance(&mut body.state)).then(|| choose(survey, body, draw))?
    }));
    let moves = bodies.iter().zip(&targets).map(|(body, &to)| Some(Move::new(body, to?)));
    let traffic = Traffic::new(moves.collect());
    let moves = &traffic.moves;

    // Two bodies that want one cell both stay.
    let (mut claims, mut displaced) = (HashMap::new(), Vec::new());
    let (mut is_refused, mut grains) = (vec![false; bodies.len()], vec![0; bodies.len()]);
    for (body, own) in moves.iter().enumerate() {
        is_refused[body] |= own.is_some_and(|own| own.leaks(world, survey));
        for at in own.map(|own| own.claims(survey)).unwrap_or_default() {
            if let Some(rival) = claims.insert(at, body) {
                (is_refused[body], is_refused[rival]) = (true, true);
            }
            displaced.extend(survey.at(at).is_loose().then_some(Displaced { body, at, to: None }));
            grains[body] += i64::from(survey.at(at) == Matter::Powder);
        }
    }
    let kicks = pushes::meet_balls(world, survey, bodies, &traffic, &mut is_refused);
    displacing::find_room(world, survey, (&traffic, &claims), &mut displaced, &mut is_refused);
    let taken = claims.keys().copied().chain(displaced.iter().filter_map(|it| it.to)).collect();
    displaced.retain(|it| !is_refused[it.body]);

    let mut journeys = Vec::from_iter(displaced.iter().map(|it| (it.at, it.to)));
    let strays = falling_strays(world, survey, &claims).filter(|_| !parts_wait);
    journeys.extend(strays.map(|at| (at, Some(at + IVec2::Y))));
    journeys
        .extend(belts::convey(world, survey, &taken).into_iter().map(|(at, to)| (at, Some(to))));
    for own in
        moves.iter().zip(&is_refused).filter_map(|(own, &is_refused)| own.filter(|_| !is_refused))
    {
        journeys
            .extend(own.shape.cells().map(|it| (own.from.to_world(it), Some(own.to.to_world(it)))));
    }
    carry_out(world, &journeys);

    kicks.into_iter().for_each(|(body, cell, gain)| bodies[body].state.push(cell, gain));
    for (index, body) in bodies.iter_mut().enumerate() {
        let target = targets[index].filter(|_| !is_refused[index]);
        if targets[index].is_some() {
            body.state.set(BODY_REFUSED, is_refused[index]);
        }
        if body.state.is_awake() {
            settle(&mut body.state, target, grains[index]);
        }
    }
}

fn turn_of(state: &State) -> i32 {
    times(quotient(state.spin.into(), state.gyration.into(), 24), ANGLE_STEPS)
}

/// Moves the pose, and says whether the cells should follow.
fn advance(state: &mut State) -> bool {
    state.limit_speed();
    state.position = state.position.saturating_add(state.velocity);
    state.angle = state.angle.wrapping_add(turn_of(state));
    let strayed = longest(state.position - state.rest_position);
    if strayed + state.arc(state.rest_angle, state.angle) > ONE / 2 {
        (state.rest_position, state.rest_angle) = (state.position, state.angle);
        // A body that is jammed counts as calm until its cells move.
        state.calm = if state.has(BODY_LAGGING) { state.calm } else { 0 };
    }
    state.calm < SETTLED_AFTER || state.has(BODY_LAGGING)
}

/// The placement nearest to the pose, of those with this pivot and angle.
fn nearest(state: &State, pivot: IVec2, angle: i32) -> Placement {
    let arm = Rotation::new(angle).turned(pivot * ONE - state.centre);
    Placement::new(pivot, rounded(state.position.wrapping_add(arm)), angle)
}

/// The first placement that nothing solid is in the way of, unless that is the present one. Those
/// that turn the body come first, and then ever shorter steps without a turn.
fn choose(survey: &Survey, body @ Body { state, .. }: &Body, draw: u32) -> Option<Placement> {
    let from = state.placement();
    // Each new angle moves cells about, so it keeps to a square or the present one while it can.
    let close = [(nearest_quarter(state.angle), ONE), (from.angle, ONE / 2)];
    let close = close.into_iter().find(|&(angle, most)| state.arc(angle, state.angle) < most);
    let angle = close.map_or(state.angle, |(angle, _)| angle);
    let aim =
        nearest(state, if angle == from.angle { from.pivot } else { rounded(state.centre) }, angle);
    let way = nearest(state, from.pivot, from.angle).at - from.at;
    let turns = NUDGES.map(|nudge| Placement { at: aim.at + IVec2::from(nudge), ..aim });
    let steps = [way, way / 2, way.signum().with_x(0), way.signum().with_y(0)];
    let all = turns.into_iter().chain(steps.map(|step| Placement { at: from.at + step, ..from }));
    // After a refusal it holds back at random, so that one of two rivals gets its way.
    let skipped = if state.has(BODY_REFUSED) { [0, 0, 10, 12][draw as usize % 4] } else { 0 };
    let is_same = |to: &Placement| (to.at, to.angle) == (from.at, from.angle);
    let is_tried =
        |&(nth, to): &(usize, Placement)| nth >= skipped && (nth < NUDGES.len() || !is_same(&to));
    let mut tried = all.enumerate().filter(is_tried).map(|(_, to)| to);
    tried
        .find(|&to| is_same(&to) || !Move::new(body, to).is_blocked(survey, body))
        .filter(|to| !is_same(to))
}

/// Each run of strays in a column falls a cell, if that is empty and no body wants it.
fn falling_strays(
    world: &World,
    survey: &Survey,
    claims: &HashMap<IVec2, usize>,
) -> impl Iterator<Item = IVec2> {
    let is_stray = |at| displacing::is_stray(world, survey, at);
    let falls = move |&at: &IVec2| {
        let end = (0..).map(|rows| at + IVec2::Y * rows).find(|&it| !is_stray(it)).unwrap_or(at);
        end != at && survey.at(end) == Matter::Empty && !claims.contains_key(&end)
    };
    world.size.rect().points().map(IVec2::from).filter(falls)
}

/// Moves particles all at once. One with nowhere to go is put out.
fn carry_out(world: &mut World, journeys: &[(IVec2, Option<IVec2>)]) {
    let lifted =
        Vec::from_iter(journeys.iter().map(|&(at, _)| (world.particle(at.into()), world.hold(at))));
    for &(at, _) in journeys {
        world.set_cell(at.into(), Cell::EMPTY);
        world.set_hold(at, 0);
    }
    for (&(_, to), (particle, hold)) in journeys.iter().zip(lifted) {
        let Some(to) = to else { continue };
        world.set_particle(to.into(), particle);
        world.set_hold(to, hold & OWNED);
    }
}

/// Keeps the pose near the cells, which have gone to `target` if there is one.
fn settle(state: &mut State, target: Option<Placement>, grains: i64) {
    if let Some(to) = target {
        (state.pivot, state.at, state.placed_angle) = (to.pivot, to.at, to.angle);
        state.calm = if state.has(BODY_LAGGING) { 0 } else { state.calm };
        state.set(BODY_LAGGING, false);
    }
    let earlier = state.angle.wrapping_sub(turn_of(state));
    let lag = state.arc(state.placed_angle, state.angle);
    // The cells of an arm that flings something are a tick behind those of that.
    let leeway = if state.has(BODY_JOINED) { 2 } else { 1 };
    if lag > leeway * MOST_TURNING_LAG && lag > state.arc(state.placed_angle, earlier) {
        (state.angle, state.spin) = (earlier, state.spin / 2);
        state.flags |= BODY_LAGGING;
    }
    let placed =
        state.at * ONE - state.placement().rotation.turned(state.pivot * ONE - state.centre);
    for axis in 0..2 {
        let lag = state.position[axis] - placed[axis];
        if lag.abs() > leeway * MOST_LAG {
            state.position[axis] = placed[axis] + lag.signum() * leeway * MOST_LAG;
            state.velocity[axis] -= state.velocity[axis] / 8;
            state.flags |= BODY_LAGGING;
        }
    }
    // It shares its momentum with the grains that it ploughs, and however heavy it is, they brake it.
    let (ploughed, side) = (grains * i64::from(GRAIN_DENSITY), i64::from(state.size.min_element()));
    let braking = quotient(grains.min(side), 8 * side, 16);
    let kept = ONE - quotient(ploughed, state.mass() + ploughed, 16).max(braking);
    (state.velocity, state.spin) = (scaled(state.velocity, kept), times(state.spin, kept));
    state.calm += 1;
    // It goes back to where it came to rest, so that no number of wakings makes it creep.
    if !state.is_awake() {
        (state.position, state.angle) = (state.rest_position, state.rest_angle);
        (state.velocity, state.spin) = (IVec2::ZERO, 0);
    }
}
