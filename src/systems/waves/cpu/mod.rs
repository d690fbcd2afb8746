//! Waves, as plain loops. All columns decide from the same picture, and then the cells move.

mod columns;
mod currents;
mod links;
mod moves;

use std::collections::{BTreeMap, BTreeSet};

use columns::Column;
pub use columns::thickness;
use links::Link;

use super::field::{BAND, WAVES, Wave};
use super::numbers::WAVE_LIFE;
use crate::cpu::Notes;
use crate::systems::pressure::cpu::Liquids;
use crate::world::World;

/// A column's place: its band, and its x.
type Word = (i32, i32);
/// Those that are in motion.
type Columns = BTreeMap<Word, Column>;

/// The two sides of a column. Arrays of two have them in this order.
const SIDES: [i32; 2] = [-1, 1];

fn index_of(side: i32) -> usize {
    usize::from(side > 0)
}

pub fn roll(world: &mut World, notes: &mut Notes) {
    let liquids = Liquids::new(world, notes.read());
    let mut columns = columns::survey(&liquids);
    links::link(&liquids, &mut columns);
    let flows = currents::step(&columns, world.dice());
    let moves = moves::plan(world, &columns, &flows);

    world.fields.stored_mut(&WAVES).fill(0);
    let resting = |link| if let Link::Resting(top) = link { Some(top) } else { None };
    for (x, y) in BTreeSet::from_iter(columns.values().flat_map(|it| it.links).filter_map(resting))
    {
        world.set_wave(x, Wave { y, life: WAVE_LIFE, ..Wave::default() });
    }
    flows.iter().for_each(|(&(_, x), flow)| world.set_wave(x, flow.wave));
    moves::make(world, moves);
}

fn word_of((x, y): (i32, i32)) -> Word {
    (y.div_euclid(BAND), x)
}
