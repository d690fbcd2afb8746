//! Lakes find their level. A lake's highest column is its *source*, and every lower opening bids
//! for a column near that. Its lowest open column is its *sink*, near which goes what grains
//! displace.

use std::ops::Range;

use super::{Bid, Liquids, Manner, splash};
use crate::cpu::components::components;
use crate::dice::purpose;
use crate::systems::pressure::numbers::{
    BORE_FLOW, MAX_FLOATING, PLUNGE_DEPTH, PLUNGE_STAGGER, RIPPLE_HEAD, RIPPLE_REACH, SHUFFLE,
    STREAM_HEIGHT, SURFACE_REACH, WIDE_BORE,
};
use crate::world::{MAX_SIDE, Point, TILE_HEIGHT};

/// What stands on a cell of a lake.
#[derive(Clone, Copy)]
struct Column {
    base: Point,
    /// The row of its highest cell that counts.
    level: i32,
    /// How many other liquids float on it.
    floating: i32,
}

impl Column {
    fn on(liquids: &Liquids, base @ (x, y): Point) -> Self {
        let stands = |n: &i32| liquids.same((x, y - n), base) && !liquids.is_confined((x, y - n));
        let level = y - (1..=STREAM_HEIGHT).take_while(stands).count() as i32;
        let mut column = Self { base, level, floating: 0 };
        while column.floating < MAX_FLOATING
            && liquids.is_wet(column.above())
            && !liquids.same(column.above(), (x, column.level))
        {
            let top = liquids.top_of(column.above());
            if !liquids.is_surface(top) {
                break;
            }
            (column.level, column.floating) = (top.1, column.floating + 1);
        }
        column
    }

    fn above(self) -> Point {
        (self.base.0, self.level - 1)
    }

    /// The columns around it whose cells in its base's row are one run.
    fn run(self, liquids: &Liquids) -> Range<i32> {
        let (x, y) = self.base;
        let reach = |side: i32| {
            (1..=SURFACE_REACH).take_while(|n| liquids.same((x + side * n, y), (x, y))).count()
        };
        x - reach(-1) as i32..x + reach(1) as i32 + 1
    }

    /// Whether it stands in the mouth of an upright pipe.
    fn is_nozzle(self, liquids: &Liquids) -> bool {
        let (x, y) = self.base;
        let ends = |wall| !liquids.world.is_fixed((wall, y - 1));
        liquids
            .pipe_walls((x, y), (1, 0))
            .is_some_and(|[left, right]| ends(x - left) || ends(x + right))
    }
}

pub fn bids(liquids: &Liquids) -> Vec<Bid> {
    let lakes = components(liquids.world.size, &liquids.confined);
    lakes.iter().flat_map(|lake| bids_of(liquids, lake)).collect()
}

fn bids_of(liquids: &Liquids, lake: &[Point]) -> Vec<Bid> {
    let world = liquids.world;
    let tops = lake.iter().filter(|&&(x, y)| !liquids.is_confined((x, y - 1)));
    let columns: Vec<_> = tops.map(|&top| Column::on(liquids, top)).collect();
    let open = columns.iter().copied().filter(|column| world.is_free(column.above()));

    let shift = (world.dice().draw(0, 0, purpose::SURFACE) >> 16) as i32;
    let height =
        |it: &Column| (it.level, (it.base.0 * SHUFFLE + shift) % MAX_SIDE as i32, it.floating);
    let Some(source) = columns.iter().copied().min_by_key(height) else { return Vec::new() };
    let source =
        Source { column: source, run: source.run(liquids), bore: bore(liquids, &columns), shift };

    let sink = open.clone().max_by_key(height);

    let mut bids = Vec::new();
    for column in open {
        let manner = if column.is_nozzle(liquids) { Manner::Fountain } else { Manner::Pour };
        let reach = reach(column.above().1 - source.column.level);
        if sink.is_some_and(|sink| (column.base.0 - sink.base.0).abs() <= reach) {
            bids.extend(source.bid(liquids, column.above(), column.base.0, manner));
        }
        bids.extend(splash::bid(liquids, (column.base.0, column.level)));
    }
    // Only in a pipe can a lake have an empty cell beside it. One that lies on liquid is an opening
    // already, so it bids on every other tick only.
    for (&(x, y), side) in lake.iter().flat_map(|cell| [(cell, -1), (cell, 1)]) {
        let end = (x + side, y);
        if world.is_free(end) && (side == world.heading() || !liquids.is_wet((end.0, y + 1))) {
            let is_mouth = !liquids.in_pipe(end) && !liquids.is_wet((end.0 + side, y));
            let manner = if is_mouth { Manner::Jet } else { Manner::Pour };
            bids.extend(source.bid(liquids, end, x + y, manner));
        }
    }
    if let Some(sink) = sink {
        let run = sink.run(liquids);
        let bases = columns.iter().map(|it| it.base);
        for base @ (x, y) in bases.filter(|&it| liquids.is_burdened(it)) {
            let weighs = |n: &i32| !world.is_free((x, y - n)) && !world.is_fixed((x, y - n));
            let level = y - (1..=PLUNGE_DEPTH).take_while(weighs).count() as i32;
            let offset = (x + y / TILE_HEIGHT as i32 * PLUNGE_STAGGER + shift) % run.len() as i32;
            let to = Column::on(liquids, (run.start + offset, sink.base.1)).above();
            let is_lower = level < sink.above().1 && level < to.1 && world.is_free(to);
            bids.extend(is_lower.then_some(Bid { from: base, to, manner: Manner::Pour }));
        }
    }
    bids
}

fn reach(head: i32) -> i32 {
    if head < RIPPLE_HEAD { RIPPLE_REACH * head } else { i32::MAX }
}

/// The height of the lake's largest stretch under a roof.
fn bore(liquids: &Liquids, columns: &[Column]) -> i32 {
    let bases = columns.iter().map(|it| it.base);
    let roofed = bases.filter(|&(x, y)| liquids.world.is_fixed((x, y - 1)));
    let height =
        |(x, y): Point| (0..WIDE_BORE).take_while(|n| liquids.is_confined((x, y + n))).count();
    roofed.map(height).max().map_or(WIDE_BORE, |height| height as i32)
}

struct Source {
    column: Column,
    run: Range<i32>,
    bore: i32,
    /// A draw that all of this tick's picks share.
    shift: i32,
}

impl Source {
    /// Openings with consecutive numbers pick neighbouring columns. One whose pick is no higher
    /// than itself turns to the source's own column, so a lake that is not level always moves.
    fn bid(&self, liquids: &Liquids, to: Point, number: i32, manner: Manner) -> Option<Bid> {
        let Column { base, level, .. } = self.column;
        let head = Some(to.1 - level).filter(|&head| head > 0)?;
        let length = self.run.len() as i32;
        let share = length * (self.bore + WIDE_BORE - 2) / (2 * WIDE_BORE - 2);
        let passes = share.max(self.bore * BORE_FLOW);
        let window = length.min(passes).min(reach(head));
        let offset = (number + self.shift) % window + length - window / 2;
        let x = self.run.start + (base.0 - self.run.start + offset) % length;
        let pick = Column::on(liquids, (x, base.1));
        let giver = if pick.level < to.1 { pick.base } else { base };
        Some(Bid { from: liquids.top_of(giver), to, manner })
    }
}
