//! The sweep for any move lists. For those of sand and bubbles it equals the classic rule.

use super::{has_classic_moves, wind};
use crate::cpu::{Notes, classic_sweep};
use crate::dice::{Dice, purpose, wind_height};
use crate::materials::{Movement, Step, Sweep};
use crate::systems::reactions;
use crate::world::{Point, World};

pub fn sweep(world: &mut World, notes: &mut Notes) {
    let top_speed = |sweep| {
        let movements = notes.slots.iter().map(|material| &material.movement);
        movements.filter(|it| it.sweep() == Some(sweep)).map(|it| it.speed as u8).max().unwrap_or(0)
    };
    let sweeps = [Sweep::Rise, Sweep::Fall];
    if has_classic_moves(notes.slots) && !reactions::asks_what_moved(notes.slots) {
        let wanted = sweeps.into_iter().filter(|&sweep| top_speed(sweep) > 0);
        return wanted.for_each(|sweep| classic_sweep(world, sweep));
    }
    let laps = sweeps.map(top_speed);
    sweep_laps(world, notes.moved, laps);
}

/// Both sweeps make a *lap*, and a material takes part in as many laps as its speed. `moved` has,
/// for each cell, the last lap in which its particle moved this tick, counted from 1.
pub fn sweep_laps(world: &mut World, moved: &mut [u8], laps: [u8; 2]) {
    let ([rising, falling], rows) = (laps, world.size.rect().rows());
    for lap in 0..rising.max(falling) {
        if lap < rising {
            rows.clone().for_each(|y| sweep_row(world, moved, y, Sweep::Rise, lap));
        }
        if lap < falling {
            rows.clone().rev().for_each(|y| sweep_row(world, moved, y, Sweep::Fall, lap));
        }
    }
}

/// Moves one row in rounds: every particle tries its first move, those left try their second, and
/// so on. A round sees the world as the round before left it.
fn sweep_row(world: &mut World, moved: &mut [u8], y: i32, sweep: Sweep, lap: u8) {
    let (materials, dice) = (world.materials.clone(), world.dice().in_lap(lap));
    let width = world.size.width as usize;
    let index = |(x, y): Point| y as usize * width + x as usize;

    let mut waiting: Vec<(Point, &Movement)> = Vec::with_capacity(width);
    for at in world.size.rect().columns().map(|x| (x, y)) {
        let movement = &materials.get(world.cell(at).id()).movement;
        let takes_part = movement.sweep() == Some(sweep) && movement.speed > lap.into();
        if takes_part && moved[index(at)] <= lap && acts(movement, dice, at) {
            waiting.push((at, movement));
        }
    }

    // Of several that want one cell, a straight move wins, then the side that this tick leans to.
    let lean = if world.dice().leans_left() { -1 } else { 1 };
    let risen = wind_height(world.seed, world.tick);
    let mut open_moves = Vec::with_capacity(waiting.len());
    let mut round = 0;
    while !waiting.is_empty() {
        open_moves.clear();
        waiting.retain(|&(at, movement)| {
            let drift = if world.settings.air { None } else { drift(movement, dice, at, risen) };
            let step = nth_try(movement, round, dice, at, drift);
            let open = step.filter(|&step| is_open(world, at, step, movement.corner_rule));
            open_moves.extend(open.map(|step| (at, step)));
            step.is_some()
        });
        for side in [0, lean, -lean] {
            for &(from, step) in open_moves.iter().filter(|(_, step)| step.x == side) {
                let to = (from.0 + step.x, from.1 + step.y);
                if world.cell(to).is_empty() {
                    world.swap(from, to);
                    moved[index(to)] = lap + 1;
                }
            }
        }
        waiting.retain(|&(at, _)| !world.cell(at).is_empty());
        round += 1;
    }
}

/// A move is open if its target is empty and in the same block. Under the corner rule a diagonal
/// also needs the cell beside the particle to be empty. A liquid with weight slides only with
/// nothing on top, or a standing stream would peel into threads.
fn is_open(world: &World, (x, y): Point, step: Step, corner_rule: bool) -> bool {
    let beside = (x + step.x, y);
    world.is_free((x + step.x, y + step.y))
        && (step.x == 0
            || world.block_of(x) == world.block_of(beside.0)
                && (!corner_rule || world.is_free(beside))
                && (world.material((x, y)).pressure.is_none() || world.is_free((x, y - 1))))
}

fn acts(movement: &Movement, dice: Dice, (x, y): Point) -> bool {
    movement.activity == Movement::ALWAYS
        || dice.coins(x as u32, y as u32, purpose::ACT, 8) < movement.activity
}

/// The side that the wind blows a particle to, if it follows the wind this time.
fn drift(movement: &Movement, dice: Dice, at @ (x, y): Point, risen: u32) -> Option<i32> {
    let drifts = movement.drift > 0
        && 16 * dice.coins(x as u32, y as u32, purpose::DRIFT, 4) < movement.drift;
    drifts.then(|| if wind::blows_right(at, risen) { 1 } else { -1 })
}

/// What a particle tries in `round`, counted from 0, or nothing once its list has run out.
fn nth_try(
    movement: &Movement,
    round: usize,
    dice: Dice,
    (x, y): Point,
    drift: Option<i32>,
) -> Option<Step> {
    let weighted = !movement.first_try.is_empty();
    if weighted && round == 0 {
        let byte = dice.coins(x as u32, y as u32, purpose::FIRST_TRY, 8);
        if let Some(&(_, step)) = movement.first_try.iter().find(|&&(bound, _)| byte < bound) {
            return Some(drift.map_or(step, |side| Step { x: side * step.x.abs(), ..step }));
        }
    }
    let &[step, mirrored] = movement.tries.get(round.saturating_sub(usize::from(weighted)))?;
    let mirror = step != mirrored
        && drift.map_or_else(|| dice.coin(x as u32, y as u32, purpose::MIRROR), |side| side > 0);
    Some(if mirror { mirrored } else { step })
}
