//! What is local happens in 2×2 Margolus blocks: exchanges by density, then reactions.
//!
//! The corners of a block are numbered
//!
//! ```text
//! 0 1
//! 2 3
//! ```

mod conditions;

use crate::cpu::Notes;
use crate::dice::{Dice, purpose, succeeds};
use crate::materials::{Handover, Id, Side};
use crate::temperature::Temperature;
use crate::world::{Cell, Point, SHADE_BITS, World, checkerboard_shift};
use conditions::Unmet;

/// A cell's three turns. Each has its own draws, and adds its number to a rule's purpose.
pub const VERTICAL_TURN: u32 = 0;
pub const BESIDE_TURN: u32 = 1;
pub const DECAY_TURN: u32 = 2;

type Block = [Point; 4];

pub fn exchange(world: &mut World, notes: &mut Notes) {
    let dice = world.dice();
    for_each_block(world, |world, block| exchange_in(world, notes.moved, block, dice));
}

pub fn react(world: &mut World, notes: &mut Notes) {
    let (dice, materials) = (world.dice(), world.materials.clone());
    let unmet = Unmet::find(world, &materials, notes.moved);
    for_each_block(world, |world, block| react_in(world, block, &unmet, dice));
}

fn for_each_block(world: &mut World, mut act: impl FnMut(&mut World, Block)) {
    let (shift_x, shift_y) = checkerboard_shift(world.tick);
    for y in (-(shift_y as i32)..world.size.height as i32).step_by(2) {
        for x in (-(shift_x as i32)..world.size.width as i32).step_by(2) {
            let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            if !block.iter().all(|&corner| world.is_free(corner)) {
                act(world, block);
            }
        }
    }
}

/// Half of the blocks exchange straight if they can, a quarter only diagonally, and a quarter
/// wait. That unevenness is what disperses a clump in a liquid.
///
/// At that pace, all that sinks keeps step with the checkerboard, in stripes. So in a liquid with
/// weight each particle draws for itself: a quarter go straight, a quarter diagonally, and half
/// wait.
fn exchange_in(world: &mut World, moved: &[u8], block: Block, dice: Dice) {
    let unmoved = |(x, y): Point| world.size.index(x, y).is_some_and(|index| moved[index] == 0);
    let sinks = |upper: usize, lower: usize| {
        unmoved(block[upper])
            && unmoved(block[lower])
            && world.material(block[upper]).sinks_through(world.material(block[lower]))
    };
    let yields =
        |corner: usize| world.is_free(block[corner]) || world.material(block[corner]).is_fluid();
    let coin = |n| dice.coin(block[3].0 as u32, block[3].1 as u32, purpose::EXCHANGE + n);
    let own_draw = |upper: usize, lower: usize| {
        let has_weight = |corner: usize| world.material(block[corner]).pressure.is_some();
        let draw = || dice.coins(block[upper].0 as u32, block[3].1 as u32, purpose::DRAG, 2);
        (has_weight(upper) || has_weight(lower)).then(draw)
    };
    let goes_straight = |upper, lower| own_draw(upper, lower).map_or(coin(0), |draw| draw == 3);
    let goes_aside =
        |upper, lower| own_draw(upper, lower).map_or(coin(0) || coin(1), |draw| draw == 0);

    let mut pairs: Vec<_> = [(0, 2), (1, 3)]
        .into_iter()
        .filter(|&(upper, lower)| sinks(upper, lower) && goes_straight(upper, lower))
        .collect();
    if pairs.is_empty() {
        pairs.extend([(0, 3), (1, 2)].into_iter().filter(|&(upper, lower)| {
            sinks(upper, lower)
                && (yields(upper ^ 1) || yields(lower ^ 1))
                && goes_aside(upper, lower)
        }));
    }
    for (upper, lower) in pairs {
        world.swap(block[upper], block[lower]);
    }
}

/// Each corner, in a random order, meets the one above or below it, then the one beside it, then
/// may decay. A cell takes part in one reaction a tick at most.
fn react_in(world: &mut World, block: Block, unmet: &Unmet, dice: Dice) {
    let order = dice.draw(block[3].0 as u32, block[3].1 as u32, purpose::CORNER_ORDER) as usize % 4;
    let mut spent = block.map(|corner| world.get(corner).is_none());
    for own in (0..4).map(|n| n ^ order) {
        let vertical = if own < 2 { Side::Below } else { Side::Above };
        let beside = if own % 2 == 0 { Side::Right } else { Side::Left };
        let meetings = [(VERTICAL_TURN, own ^ 2, vertical), (BESIDE_TURN, own ^ 1, beside)];
        for (turn, other, side) in meetings {
            if !spent[own]
                && !spent[other]
                && meet(world, [block[own], block[other]], side, turn, unmet, dice)
            {
                (spent[own], spent[other]) = (true, true);
            }
        }
        spent[own] = spent[own] || decay(world, block[own], unmet, dice);
    }
}

fn rule_draw(dice: Dice, (x, y): Point, rule: u32, turn: u32) -> u32 {
    dice.draw(x as u32, y as u32, purpose::REACT + 4 * rule + turn)
}

fn meet(
    world: &mut World,
    [own, other]: [Point; 2],
    side: Side,
    turn: u32,
    unmet: &Unmet,
    dice: Dice,
) -> bool {
    let fired = (0..).zip(&world.material(own).reactions).find_map(|(rule, reaction)| {
        let applies = reaction.sides & side as u32 != 0
            && reaction.involves(world.cell(other).id())
            && reaction.range.contains(&world.temperature(own))
            && !unmet.bars(world, own, &reaction.condition);
        let draw = applies.then(|| rule_draw(dice, own, rule, turn))?;
        succeeds(draw, reaction.chance).then_some((
            reaction.becomes,
            reaction.other_becomes,
            reaction.heat,
            reaction.handover,
            draw,
        ))
    });
    let Some((becomes, other_becomes, heat, handover, draw)) = fired else { return false };
    let [own_heat, other_heat] = [own, other].map(|at| world.temperature(at));
    transform(world, own, becomes, heat, draw);
    if other_becomes.is_some() {
        transform(world, other, other_becomes, heat, draw >> SHADE_BITS);
    }
    match handover {
        Some(Handover::Takes) => world.set_temperature(own, other_heat),
        Some(Handover::Gives) if own_heat != Temperature::ROOM => {
            world.set_temperature(other, own_heat);
        }
        _ => {}
    }
    true
}

fn decay(world: &mut World, own: Point, unmet: &Unmet, dice: Dice) -> bool {
    let fired = (0..).zip(&world.material(own).decay).find_map(|(rule, decay)| {
        let draw = rule_draw(dice, own, rule, DECAY_TURN);
        (succeeds(draw, decay.chance) && !unmet.bars(world, own, &decay.condition))
            .then_some((decay.into, decay.heat, draw))
    });
    let Some((into, heat, draw)) = fired else { return false };
    transform(world, own, Some(into), heat, draw);
    true
}

fn transform(world: &mut World, at: Point, product: Option<Id>, heat: i32, shade: u32) {
    let cell = product.map_or(world.cell(at), |id| Cell::new(id, shade));
    let before = world.temperature(at);
    let start = product.map_or(before, |id| world.materials.get(id).thermal.made_from(before));
    world.set(at, (cell, start.plus(heat)));
}
