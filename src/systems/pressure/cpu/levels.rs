//! Lakes find their level. A lake's highest column is its *source*, and every lower opening bids
//! for a column near that. Its lowest open column is its *sink*, whose row takes what grains
//! displace.

use std::ops::Range;

use super::columns::{Column, hangs, mouth_width, run_through, standing_on};
use super::{Bid, Liquids, Manner, rims, splash};
use crate::dice::purpose;
use crate::systems::pressure::numbers::*;
use crate::world::{MAX_SIDE, Point, TILE_HEIGHT};

pub fn bids_of(liquids: &Liquids, lake: &[Point]) -> Vec<Bid> {
    let world = liquids.world;
    let bases = lake.iter().filter(|&&(x, y)| !liquids.is_confined((x, y - 1)));
    let columns: Vec<_> = bases.map(|&base| Column::on(liquids, base)).collect();
    let wet = columns.iter().copied().filter(|it| liquids.is_wet(it.base));
    let loose = wet.clone().filter(|it| !hangs(liquids, it.base));

    let shift = (world.dice().draw(0, 0, purpose::SURFACE) >> 16) as i32;
    let height =
        |it: &Column| (it.level, (it.base.0 * SHUFFLE + shift) % MAX_SIDE as i32, it.floating);
    let source = loose.clone().filter(|it| !it.is_sealed(liquids)).min_by_key(height);
    let source = source.map(|column| Source::new(liquids, column, (lake, &columns), shift));
    let sink = loose.filter(|it| world.is_free(it.above())).max_by_key(height);

    let mut bids = Vec::new();
    for &column in columns.iter().filter(|it| world.is_free(it.above()) && !hangs(liquids, it.base))
    {
        bids.extend(source.as_ref().and_then(|source| source.feed(liquids, column, sink)));
        if liquids.is_wet(column.base) {
            bids.extend(splash::bid(liquids, (column.base.0, column.level)));
        }
    }
    bids.extend(wet.clone().filter_map(|it| source.as_ref()?.feed_through_pile(liquids, it.base)));
    let sink = sink.map(|column| Sink { column, run: run_through(liquids, column.base), shift });
    for &cell in lake.iter().filter(|&&cell| liquids.is_wet(cell)) {
        bids.extend(rims::bids(liquids, source.as_ref(), sink.as_ref(), cell));
    }
    let burdened = wet.filter(|it| liquids.is_burdened(it.base));
    bids.extend(burdened.filter_map(|it| sink.as_ref()?.displace(liquids, it.base)));
    bids
}

pub struct Sink {
    column: Column,
    pub run: Range<i32>,
    /// As for the source.
    pub shift: i32,
}

impl Sink {
    /// The cell above all the liquid that stands on a column of its run, if that is empty.
    pub fn opening(&self, liquids: &Liquids, x: i32) -> Option<Point> {
        let base = (x, self.column.base.1);
        let level = liquids.top_of(base).1.min(Column::on(liquids, base).level);
        Some((x, level - 1)).filter(|&at| liquids.world.is_free(at))
    }

    /// Sends a burdened cell to the nearest part of its run, if the burden reaches higher than that.
    /// It piles up there, and so makes a wave.
    fn displace(&self, liquids: &Liquids, from @ (x, y): Point) -> Option<Bid> {
        let world = liquids.world;
        let weighs = |n: &i32| !world.is_free((x, y - n)) && !world.is_fixed((x, y - n));
        let is_massive = (1..=PLUNGE_MASS).all(|n| weighs(&n) && !liquids.is_wet((x, y - n)));
        let level =
            if is_massive { -1 } else { y - (1..=PLUNGE_DEPTH).take_while(weighs).count() as i32 };
        let width = PLUNGE_SPREAD.min(self.run.len() as i32);
        let first = (x - width / 2).clamp(self.run.start, self.run.end - width);
        let to =
            self.opening(liquids, first + (2 * x + y / TILE_HEIGHT as i32 + self.shift) % width)?;
        (level < self.column.above().1 && level < to.1).then_some(Bid {
            from,
            to,
            manner: Manner::Pour,
        })
    }
}

fn reach(head: i32) -> i32 {
    if head < RIPPLE_HEAD { RIPPLE_REACH * head } else { i32::MAX }
}

pub struct Source {
    pub column: Column,
    run: Range<i32>,
    /// The height of the lake's largest stretch under a roof, or one more than a wide bore.
    bore: i32,
    /// Some of the lake is falling out of its bottom.
    has_exit: bool,
    /// A draw that all of this tick's picks share.
    shift: i32,
}

impl Source {
    fn new(
        liquids: &Liquids,
        column: Column,
        (lake, all): (&[Point], &[Column]),
        shift: i32,
    ) -> Self {
        let roofed =
            all.iter().map(|it| it.base).filter(|&(x, y)| liquids.world.is_fixed((x, y - 1)));
        let height =
            |(x, y): Point| (0..=WIDE_BORE).take_while(|n| liquids.is_confined((x, y + n))).count();
        let bore = roofed.map(height).max().map_or(WIDE_BORE + 1, |height| height as i32);
        let has_exit =
            lake.iter().any(|&(x, y)| liquids.is_wet((x, y)) && liquids.world.is_free((x, y + 1)));
        Self { column, run: run_through(liquids, column.base), bore, has_exit, shift }
    }

    /// A crest is higher than the troughs of its own surface by all that counts of it. Levelling
    /// those would flatten every wave. So that is left to the waves, unless they do not reach so far,
    /// or the lake is running off.
    fn leaves_to_waves(&self, liquids: &Liquids, column: Column, sink: Option<Column>) -> bool {
        let (world, Column { base, level, floating }) = (liquids.world, self.column);
        let is_trough = floating == 0 && base.1 - level == STREAM_HEIGHT && column.level <= base.1;
        let is_piped = |sink: Column| self.bore <= WIDE_BORE && !self.run.contains(&sink.base.0);
        let runs_off = sink.is_some_and(|it| it.level > base.1 + STREAM_HEIGHT || is_piped(it));
        let is_still = world.wave(column.base.0, column.level / TILE_HEIGHT as i32).is_none();
        let is_overdue = is_still && (world.tick + 1).is_multiple_of(TROUGH_TICKS as u64);
        is_trough && !runs_off && !self.has_exit && !is_overdue
    }

    /// The bid of the empty cell on top of a column.
    fn feed(&self, liquids: &Liquids, column: Column, sink: Option<Column>) -> Option<Bid> {
        let (level, opening @ (x, y)) = (self.column.level, column.above());
        let is_wet = liquids.is_wet(column.base);
        let is_near = |sink: Column| (x - sink.base.0).abs() <= reach(y - level);
        if is_wet && !sink.is_some_and(is_near) || self.leaves_to_waves(liquids, column, sink) {
            return None;
        }
        let is_nozzle = is_wet && self.is_nozzle(liquids, column.base);
        let manner = if is_nozzle { Manner::Vertical } else { Manner::Pour };
        self.bid(liquids, opening, x, manner)
    }

    /// What has fallen back on a nozzle, and is too high to count toward its level, does not
    /// choke it.
    fn feed_through_pile(&self, liquids: &Liquids, base @ (x, y): Point) -> Option<Bid> {
        let pile = standing_on(liquids, base, HIGHEST_PILE);
        let to = (x, y - pile - 1);
        let has_head = to.1 - self.column.level >= JET_HEAD;
        let is_open = pile > STREAM_HEIGHT && liquids.world.is_free(to);
        (is_open && has_head && self.is_nozzle(liquids, base))
            .then(|| self.bid(liquids, to, x, Manner::Vertical))?
    }

    fn is_nozzle(&self, liquids: &Liquids, base: Point) -> bool {
        let widest = WIDE_NOZZLE.max(self.run.len() as i32 / 2);
        mouth_width(liquids, base, -1).is_some_and(|it| it <= widest)
    }

    /// Openings with consecutive numbers pick neighbouring columns. One whose pick is no higher
    /// than itself turns to the source's own column, so a lake that is not level always moves.
    pub fn bid(&self, liquids: &Liquids, to: Point, number: i32, manner: Manner) -> Option<Bid> {
        let Column { base, level, .. } = self.column;
        let head = Some(to.1 - level).filter(|&head| head > 0)?;
        let length = self.run.len() as i32;
        let bore = self.bore.min(WIDE_BORE);
        let passes = (length * (bore + 3 * WIDE_BORE) / (4 * WIDE_BORE)).max(bore * BORE_FLOW);
        let window = length.min(passes).min(reach(head));
        let offset = (number + self.shift) % window + length - window / 2;
        let x = self.run.start + (base.0 - self.run.start + offset) % length;
        let pick = Column::on(liquids, (x, base.1));
        let giver = if pick.level < to.1 { pick.base } else { base };
        Some(Bid { from: liquids.top_of(giver), to, manner })
    }
}
