//! The CPU reference: the rule as plain loops over cells. The GPU equals it to the bit.
//!
//! This file holds the order of a tick and the two sweeps. Row flow, the 2×2 checkerboard and
//! balls each have a file under `cpu/`. Nothing here sleeps.

mod blast;
mod checkerboard;
pub(crate) mod flight;
mod flow;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;

use crate::dice::{Dice, purpose};
use crate::engine::Engine;
use crate::materials::{Id, Material, Movement, Step, Sweep};
use crate::world::{BLOCK_WIDTH, Ball, Edit, Point, World};
use crate::{Result, memory};

pub struct CpuEngine {
    world: World,
    /// The materials that can occur. A phase that none of them takes part in is left out.
    cast: Vec<Id>,
    /// Per cell: its particle has had this tick's move.
    moved: Vec<bool>,
}

impl CpuEngine {
    pub fn new(world: World) -> Self {
        let cast = world.materials.reachable(world.present());
        Self { moved: Vec::new(), cast, world }
    }

    fn tick(&mut self) {
        let (world, moved) = (&mut self.world, &mut self.moved);
        let materials = world.materials.clone();
        let any = |test: fn(&Material) -> bool| self.cast.iter().any(|&id| test(materials.get(id)));

        moved.fill(false);
        if any(|material| material.flow > 0) {
            flow::flow(world);
        }
        if any(|material| material.movement.sweep() == Some(Sweep::Rise)) {
            for y in world.size.rect().rows() {
                sweep_row(world, moved, y, Sweep::Rise);
            }
        }
        if any(|material| material.movement.sweep() == Some(Sweep::Fall)) {
            for y in world.size.rect().rows().rev() {
                sweep_row(world, moved, y, Sweep::Fall);
            }
        }
        if any(|it| it.is_fluid() || !it.reactions.is_empty() || !it.decay.is_empty()) {
            checkerboard::exchange_and_react(world, moved);
        }
        flight::fly_and_land(world);
        if any(|material| material.blast.is_some()) {
            blast::throw_debris(world);
        }
        world.tick += 1;
    }
}

/// Moves one row in rounds: every particle tries its first move, those left try their second, and
/// so on. A round sees the world as the round before left it.
fn sweep_row(world: &mut World, moved: &mut [bool], y: i32, sweep: Sweep) {
    let (materials, dice) = (world.materials.clone(), world.dice());
    let width = world.size.width as usize;
    let index = |(x, y): Point| y as usize * width + x as usize;

    let mut waiting: Vec<(Point, &Movement)> = Vec::with_capacity(width);
    for at in world.size.rect().columns().map(|x| (x, y)) {
        let movement = &materials.get(world[at].id()).movement;
        if movement.sweep() == Some(sweep) && !moved[index(at)] && acts(movement, dice, at) {
            waiting.push((at, movement));
        }
    }

    // Of several that want one cell, a straight move wins, then the side that this tick leans to.
    let lean = if dice.leans_left() { -1 } else { 1 };
    let mut open_moves = Vec::with_capacity(waiting.len());
    let mut round = 0;
    while !waiting.is_empty() {
        open_moves.clear();
        waiting.retain(|&(at, movement)| {
            let step = nth_try(movement, round, dice, at);
            let open = step.filter(|&step| is_open(world, at, step, movement.corner_rule));
            open_moves.extend(open.map(|step| (at, step)));
            step.is_some()
        });
        for side in [0, lean, -lean] {
            for &(from, step) in open_moves.iter().filter(|(_, step)| step.x == side) {
                let to = (from.0 + step.x, from.1 + step.y);
                if world[to].is_empty() {
                    world.swap(from, to);
                    moved[index(to)] = true;
                }
            }
        }
        waiting.retain(|&(at, _)| !world[at].is_empty());
        round += 1;
    }
}

/// A move is open if its target is empty and in the same block. Under the corner rule a diagonal
/// also needs the cell beside the particle to be empty.
fn is_open(world: &World, (x, y): Point, step: Step, corner_rule: bool) -> bool {
    let block = |x: i32| (x as u32 + world.size.seam_offset(world.tick)) / BLOCK_WIDTH;
    let beside = (x + step.x, y);
    world.is_free((x + step.x, y + step.y))
        && (step.x == 0 || block(x) == block(beside.0) && (!corner_rule || world.is_free(beside)))
}

fn acts(movement: &Movement, dice: Dice, (x, y): Point) -> bool {
    movement.activity == Movement::ALWAYS
        || dice.coins(x as u32, y as u32, purpose::ACT, 8) < movement.activity
}

/// What a particle tries in `round`, counted from 0, or nothing once its list has run out.
fn nth_try(movement: &Movement, round: usize, dice: Dice, (x, y): Point) -> Option<Step> {
    let weighted = !movement.first_try.is_empty();
    if weighted && round == 0 {
        let byte = dice.coins(x as u32, y as u32, purpose::FIRST_TRY, 8);
        if let Some(&(_, step)) = movement.first_try.iter().find(|&&(bound, _)| byte < bound) {
            return Some(step);
        }
    }
    let &[step, mirrored] = movement.tries.get(round.saturating_sub(usize::from(weighted)))?;
    let mirror = step != mirrored && dice.coin(x as u32, y as u32, purpose::MIRROR);
    Some(if mirror { mirrored } else { step })
}

impl Engine for CpuEngine {
    fn step(&mut self, ticks: u64) -> Result<()> {
        if ticks > 0 && self.moved.is_empty() {
            self.moved = memory::zeroed(self.world.cells.len())?;
        }
        (0..ticks).for_each(|_| self.tick());
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.world.apply(edit);
        self.cast =
            self.world.materials.reachable(self.cast.iter().copied().chain(edit.materials()));
        Ok(())
    }

    fn read(&mut self) -> Result<World> {
        self.world.try_clone()
    }

    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<Ball>> {
        let after_tick = |_| self.step(1).map(|()| self.world.balls.first().copied()).transpose();
        (0..ticks).filter_map(after_tick).collect()
    }
}
