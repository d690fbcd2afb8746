//! What stands on a cell of a lake, which is its *base*.

use std::ops::Range;

use super::Liquids;
use crate::systems::pressure::numbers::*;
use crate::world::Point;

#[derive(Clone, Copy)]
pub struct Column {
    pub base: Point,
    /// The row of its highest cell that counts.
    pub level: i32,
    /// How many other liquids float on it.
    pub floating: i32,
}

impl Column {
    pub fn on(liquids: &Liquids, base @ (x, y): Point) -> Self {
        let level = y - standing_on(liquids, base, STREAM_HEIGHT);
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

    pub fn above(self) -> Point {
        (self.base.0, self.level - 1)
    }

    /// Whether it is under a roof that lets no air in, so that it cannot drop.
    pub fn is_sealed(self, liquids: &Liquids) -> bool {
        let (world, (x, y)) = (liquids.world, self.base);
        let seals = || world.is_fixed((x, y - 1)) && world.material((x, y - 1)).holds_vacuum();
        y > 0 && siphons(liquids, self.base) && seals()
    }
}

/// The cells of the same liquid that stand on a base and are in no lake, up to `most`.
pub fn standing_on(liquids: &Liquids, base @ (x, y): Point, most: i32) -> i32 {
    let stands = |n: &i32| liquids.same((x, y - n), base) && !liquids.is_confined((x, y - n));
    (1..=most).take_while(stands).count() as i32
}

fn siphons(liquids: &Liquids, at: Point) -> bool {
    liquids.is_wet(at) && liquids.world.material(at).holds_vacuum()
}

/// The first row from here down that is in no lake.
pub fn exit_of(liquids: &Liquids, (x, y): Point) -> i32 {
    y + (y..).take_while(|&y| liquids.is_confined((x, y))).count() as i32
}

/// Whether a column runs out of the bottom of its lake, and has just left its roof. What it has
/// left there is a *void*, and no air.
pub fn hangs(liquids: &Liquids, base @ (x, y): Point) -> bool {
    let world = liquids.world;
    let is_roof = |y| y >= 0 && world.is_fixed((x, y));
    let has_void = world.is_free((x, y - 1)) && is_roof(y - 2) && siphons(liquids, base);
    let runs_out = |exit| exit > y && (world.is_free((x, exit)) || liquids.is_leaking((x, exit)));
    has_void && runs_out(exit_of(liquids, base))
}

/// The columns around a wet cell whose cells in its row are one run.
pub fn run_through(liquids: &Liquids, (x, y): Point) -> Range<i32> {
    let reach = |side: i32| {
        (1..=SURFACE_REACH).take_while(|n| liquids.same((x + side * n, y), (x, y))).count()
    };
    x - reach(-1) as i32..x + reach(1) as i32 + 1
}

/// The width of the upright pipe whose mouth a wet cell is in. `way` is -1 for one that opens upward,
/// and 1 for one that opens downward. A wall that merely leans outward has no mouth.
pub fn mouth_width(liquids: &Liquids, at @ (_, y): Point, way: i32) -> Option<i32> {
    let (run, is_fixed) = (run_through(liquids, at), |x, y| liquids.world.is_fixed((x, y)));
    let walls = [(run.start - 1, -1), (run.end, 1)];
    let ends = |&(x, out): &Point| {
        let y = y - (1..=MOUTH_DEPTH).take_while(|n| way < 0 && is_fixed(x, y - n)).count() as i32;
        !is_fixed(x, y + way) && !is_fixed(x + out * BRIM_WIDTH, y + 2 * way)
    };
    (walls.iter().all(|&(x, _)| is_fixed(x, y)) && walls.iter().any(ends))
        .then_some(run.len() as i32)
}
