//! Heat, in 2×2 blocks that shift diagonally each tick, so that it spreads as fast across as down.
//!
//! The corners of a block are numbered
//!
//! ```text
//! 0 1
//! 2 3
//! ```

use super::keys::{CONDUCTIVITY_BITS, PhaseChange};
use crate::dice::{Dice, purpose};
use crate::temperature::{ROOM_STEPS, Temperature};
use crate::world::{Cell, Point, World};

/// A surface that meets empty space loses one part in so many of its difference from the room.
pub const AIRING_SHARE: i32 = 16;
/// Warm fluid waits to rise if so many coins are all 0.
pub const CONVECTION_BITS: u32 = 3;

type Block = [Point; 4];

pub fn conduct_and_change(world: &mut World) {
    let (first, dice) = (-((world.tick % 2) as i32), world.dice());
    for y in (first..world.size.height as i32).step_by(2) {
        for x in (first..world.size.width as i32).step_by(2) {
            let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            if block.iter().any(|&corner| is_particle(world, corner)) {
                let waits = block.iter().any(|&corner| goes_off(world, corner));
                if !waits && !convect(world, block, dice) {
                    conduct(world, block, dice);
                }
                change_phases(world, block, dice);
            }
        }
    }
}

fn is_particle(world: &World, at: Point) -> bool {
    world.get(at).is_some_and(|cell| !cell.is_empty())
}

/// Whether it is past a rising threshold with no latent heat to pay, such as its ignition point.
/// Its block must not cool it first, or a hot speck in a cold charge could be a dud.
fn goes_off(world: &World, at: Point) -> bool {
    let is_due = |it: PhaseChange| it.latent_heat == 0 && world.temperature(at) > it.threshold;
    is_particle(world, at) && world.material(at).thermal.above.is_some_and(is_due)
}

/// A block has two of each draw: one for each of its columns, or of its rows.
fn coins(dice: Dice, block: Block, nth: usize, purpose: u32, bits: u32) -> u32 {
    dice.coins(block[3].0 as u32, (block[3].1 as u32 & !1) + nth as u32, purpose, bits)
}

/// Warm fluid rises through its own cooler kind. They look alike, so only their temperatures swap.
/// On two ticks in four, a block of one fluid swaps diagonally, which lets a plume spread.
///
/// Returns whether such a block is turning over. It then does not conduct, or what rises would be
/// mixed away within a few cells.
fn convect(world: &mut World, block: Block, dice: Dice) -> bool {
    let id = |corner: usize| world.get(block[corner]).map(Cell::id);
    let is_uniform = (1..4).all(|corner| id(corner) == id(0));
    let is_diagonal = is_uniform && world.tick % 4 >= 2;
    let mut turns_over = false;
    for column in 0..2 {
        let (upper, lower) = (block[column], block[2 + (column ^ usize::from(is_diagonal))]);
        if !is_particle(world, upper)
            || world.get(lower).map(Cell::id) != Some(world.cell(upper).id())
        {
            continue;
        }
        let (material, cool, warm) =
            (world.material(upper), world.temperature(upper), world.temperature(lower));
        let rises = material.is_fluid() && !material.thermal.keeps_temperature && warm > cool;
        turns_over |= rises && is_uniform;
        // One in eight waits, or all would keep step, in stripes.
        if rises && coins(dice, block, column, purpose::CONVECT, CONVECTION_BITS) != 0 {
            world.set_temperature(upper, warm);
            world.set_temperature(lower, cool);
        }
    }
    turns_over
}

/// The cells of each column meet, and then those of each row, with the chance of the worse
/// conductor. Two particles move half their difference. One that meets empty space moves toward
/// room temperature.
fn conduct(world: &mut World, block: Block, dice: Dice) {
    let mut is_aired = [false; 4];
    let columns = (purpose::CONDUCT_DOWN, [[0, 2], [1, 3]]);
    for (purpose, pairs) in [columns, (purpose::CONDUCT_ACROSS, [[0, 1], [2, 3]])] {
        for (nth, pair) in pairs.into_iter().enumerate() {
            let [one, other] = pair.map(|corner| block[corner]);
            if world.get(one).is_none() || world.get(other).is_none() {
                continue;
            }
            let gap = world.temperature(one).steps() - world.temperature(other).steps();
            let chance = [one, other].map(|at| world.material(at).thermal.conductivity);
            if gap == 0
                || coins(dice, block, nth, purpose, CONDUCTIVITY_BITS) >= chance[0].min(chance[1])
            {
                continue;
            }
            if world.is_free(one) || world.is_free(other) {
                pair.iter().for_each(|&corner| is_aired[corner] = true);
            } else {
                warm(world, one, -gap / 2);
                warm(world, other, gap / 2);
            }
        }
    }
    for at in (0..4).filter(|&corner| is_aired[corner]).map(|corner| block[corner]) {
        // It rounds up, so that a surface ends at the room's temperature exactly.
        let gap = ROOM_STEPS - world.temperature(at).steps();
        warm(world, at, (gap + gap.signum() * (AIRING_SHARE - 1)) / AIRING_SHARE);
    }
}

fn warm(world: &mut World, at: Point, steps: i32) {
    if !world.material(at).thermal.keeps_temperature {
        world.set_temperature(at, world.temperature(at).plus(steps));
    }
}

/// Latent heat needs no state: a cell that is past its threshold pays what it has over, and changes
/// with the chance that this is of the whole price.
fn change_phases(world: &mut World, block: Block, dice: Dice) {
    let changed = |corner: usize| -> Option<(Cell, Temperature)> {
        let at @ (x, y) = Some(block[corner]).filter(|&at| is_particle(world, at))?;
        let (cell, temperature) = (world.cell(at), world.temperature(at));
        let change = world.material(at).thermal.change_at(temperature)?;
        let is_support = |&under: &Point| {
            world.get(under).is_none_or(|it| {
                !it.is_empty() && it.id() != cell.id() && !world.material(under).is_gas()
            })
        };
        if change.needs_support && !block.get(corner + 2).is_some_and(is_support) {
            return None;
        }
        let past = temperature.steps() - change.threshold.steps();
        let paid = past.clamp(-change.latent_heat, change.latent_heat);
        let draw = dice.draw(x as u32, y as u32, purpose::CHANGE);
        let changes = ((draw >> 16) * change.latent_heat as u32) >> 16 < past.unsigned_abs();
        let left = temperature.plus(-paid);
        Some(if changes {
            (Cell::new(change.into, draw), left.max(change.floor))
        } else {
            (cell, left)
        })
    };
    for (at, particle) in block.into_iter().zip([0, 1, 2, 3].map(changed)) {
        particle.into_iter().for_each(|particle| world.set(at, particle));
    }
}
