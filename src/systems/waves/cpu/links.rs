//! What lies to either side of a column.

use super::columns::{Column, depth_under};
use super::{Columns, SIDES, Word, index_of, word_of};
use crate::systems::pressure::cpu::Liquids;
use crate::systems::waves::field::BAND;
use crate::systems::waves::numbers::*;
use crate::world::Point;

/// Where several are found for one side of a column, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Wall,
    /// A wall so far, but past a lid there is a top at rest, which this column disturbs.
    Resting(Point),
    /// The surface ends, beside ground that counts as so many rows lower.
    End {
        is_ledge: bool,
        fall: i32,
    },
    /// The next column, so many columns fewer than [`LONGEST_LID`] away.
    To {
        nearness: i32,
        band: i32,
    },
}

impl Link {
    fn between(from: Point, to: Point) -> Self {
        Self::To { nearness: LONGEST_LID - (to.0 - from.0).abs(), band: to.1 / BAND }
    }

    /// The column that it leads to, from one at `x`.
    pub fn target(self, x: i32, side: i32) -> Option<Word> {
        let Self::To { nearness, band } = self else { return None };
        Some((band, x + side * (LONGEST_LID - nearness)))
    }
}

pub fn link(liquids: &Liquids, columns: &mut Columns) {
    let mut found = Vec::new();
    for (column, side) in columns.values().flat_map(|it| SIDES.map(|side| (it, side))) {
        let top = column.top();
        let is_end = column.links[index_of(side)] != Link::Wall;
        let next = lower_neighbour(liquids, columns, column, side, is_end);
        let next = next.or_else(|| past_lid(liquids, columns, top, side, is_end));
        match next.map(|next| (next, columns.contains_key(&word_of(next)))) {
            Some((next, true)) => {
                found.push((top, side, Link::between(top, next)));
                found.push((next, -side, Link::between(next, top)));
            }
            Some((next, false)) if column.wave.life == WAVE_LIFE => {
                found.push((top, side, Link::Resting(next)))
            }
            _ => {}
        }
    }
    for (top, side, link) in found {
        columns.entry(word_of(top)).and_modify(|column| {
            column.links[index_of(side)] = column.links[index_of(side)].max(link);
        });
    }
    keep_mutual(columns);
}

fn keep_mutual(columns: &mut Columns) {
    let before = columns.clone();
    for (&word, column) in columns {
        for (link, side) in column.links.iter_mut().zip(SIDES) {
            let back = |next: Word| before[&next].links[index_of(-side)].target(next.1, -side);
            if link.target(column.x, side).is_some_and(|next| back(next) != Some(word)) {
                *link = Link::Wall;
            }
        }
    }
}

/// The top of the next column, if it is no higher and nothing fixed lies in between.
fn lower_neighbour(
    liquids: &Liquids,
    columns: &Columns,
    own: &Column,
    side: i32,
    is_end: bool,
) -> Option<Point> {
    let (x, y) = (own.x + side, own.wave.y);
    let reach =
        depth_under(liquids, own.top(), if is_end { HIGHEST_CLIFF } else { BAND }) + LEDGE_DROP;
    let bands = y / BAND..=(y + reach) / BAND;
    let mut tops = bands.filter_map(|band| columns.get(&(band, x))).map(Column::top);
    let next = tops.find(|next| next.1 >= y)?;
    (next.1 <= y + reach && (y..next.1).all(|y| !liquids.world.is_fixed((x, y)))).then_some(next)
}

/// The next top that can be reached under a boat, a raft of grains or the like. At an end, liquid
/// spills onto such a lid instead.
fn past_lid(
    liquids: &Liquids,
    columns: &Columns,
    (x, y): Point,
    side: i32,
    is_end: bool,
) -> Option<Point> {
    let first = y - LID_ROWS_ABOVE;
    let mut rows = Vec::from_iter((y..first + BAND).take_while(|&y| liquids.is_wet((x, y))));
    for (n, x) in (1..=LONGEST_LID).map(|n| (n, x + side * n)) {
        rows.retain(|&y| liquids.is_wet((x, y)));
        let above = (first..*rows.first()?).rfind(|&y| !liquids.is_wet((x, y)))?;
        let top = (x, above + 1);
        // Another surface may have its turn in that word.
        let is_out_of_turn = columns.get(&word_of(top)).is_some_and(|it| it.top() != top);
        let is_free = liquids.world.is_free((x, above));
        if is_free && !liquids.world.is_fixed((x, above - 1)) && !is_out_of_turn {
            return Some(top);
        }
        if is_end && n == 1 && !is_free {
            break;
        }
    }
    None
}
