//! Finding the columns whose surface is in motion.

use super::links::Link;
use super::{Columns, SIDES, word_of};
use crate::dice::CERTAIN;
use crate::materials::Sweep;
use crate::systems::pressure::cpu::Liquids;
use crate::systems::waves::field::{BAND, Wave};
use crate::systems::waves::numbers::*;
use crate::world::{Point, World};

/// The liquid that stands on one floor.
#[derive(Clone, Copy)]
pub struct Column {
    pub x: i32,
    pub wave: Wave,
    pub depth: i32,
    /// The cells that it can give in a tick, and those that it has room for.
    pub stock: i32,
    pub room: i32,
    pub thickness: i32,
    pub links: [Link; 2],
}

impl Column {
    pub fn top(&self) -> Point {
        (self.x, self.wave.y)
    }

    pub fn floor(&self) -> i32 {
        self.wave.y + self.depth
    }
}

pub fn survey(liquids: &Liquids) -> Columns {
    let world = liquids.world;
    let mut tops = std::collections::BTreeMap::<_, Vec<Point>>::new();
    for at in world
        .size
        .rect()
        .points()
        .filter(|&at| is_top(liquids, at) && ground_under(liquids, at, i32::MAX) == at.1)
    {
        tops.entry(word_of(at)).or_default().push(at);
    }
    let column = |(word, tops): (_, Vec<_>)| Some((word, column_among(liquids, tops)?));
    let mut columns: Columns = tops.into_iter().filter_map(column).collect();
    // No cell is in the stock of two.
    for ((band, x), lower) in columns.clone() {
        for above in 1..=MOST_RISE / BAND + 1 {
            let upper = columns.entry((band - above, x));
            upper.and_modify(|upper| upper.stock = upper.stock.min(lower.wave.y - upper.wave.y));
        }
    }
    columns
}

/// A surface is open to the air, or is the foot of a stream.
fn is_top(liquids: &Liquids, (x, y): Point) -> bool {
    let is_foot = || {
        is_stream(liquids, (x, y + STREAM_FOOT - STREAM_LENGTH))
            && !is_thin(liquids, (x, y + STREAM_FOOT))
    };
    // A single empty cell under a roof may be the void of a siphon.
    let is_open = liquids.world.is_free((x, y - 1)) && !liquids.world.is_fixed((x, y - 2));
    liquids.is_wet((x, y)) && is_open && !is_stream(liquids, (x, y)) || is_foot()
}

/// Whether a stream goes down from here. A stream only falls: taken for a tall dam, it would vanish
/// from the top as soon as it landed.
fn is_stream(liquids: &Liquids, (x, y): Point) -> bool {
    (y..y + STREAM_LENGTH).all(|y| is_thin(liquids, (x, y)))
}

fn is_thin(liquids: &Liquids, (x, y): Point) -> bool {
    let is_dry = |quarters: i32| !liquids.is_wet((x + quarters * STREAM_SPAN / 4, y));
    liquids.is_leaking((x, y)) && (1..4).any(|n| is_dry(-n) && is_dry(4 - n))
}

/// Whether a top must move: it is too high for its lake to level, or at the foot of a wall of liquid,
/// or two cells above the ground beside it.
fn is_disturbed(liquids: &Liquids, (x, y): Point) -> bool {
    let leaks = |down| liquids.is_leaking((x, y + down));
    let is_on_lake = liquids.is_confined((x, y + 2))
        || !liquids.is_wet((x, y + 2)) && !is_floor(liquids, (x, y + 2));
    let is_high = leaks(0) && leaks(1) && !is_on_lake;
    let is_free = |up| liquids.world.is_free((x, y - up));
    let is_open = is_free(1) && (is_free(2) || liquids.is_wet((x, y - 2)));
    // A slit is left to its lake.
    let is_overhung = |side: i32| {
        let is_wall = (0..=3).all(|up| liquids.is_wet((x + side, y - up)));
        is_open && is_wall && !liquids.is_wet((x - side, y - 1))
    };
    let is_on_edge = |side: i32| {
        (is_floor(liquids, (x, y + 1)) || is_floor(liquids, (x + side, y + 2)))
            && (0..2).all(|down| liquids.world.is_free((x + side, y + down)))
    };
    is_high || SIDES.into_iter().any(|side| is_overhung(side) || is_on_edge(side))
}

/// A word has room for one wave. Its disturbed tops take turns or, if there are none, all of them.
fn column_among(liquids: &Liquids, mut tops: Vec<Point>) -> Option<Column> {
    let world = liquids.world;
    let has_disturbed = tops.iter().any(|&top| is_disturbed(liquids, top));
    tops.retain(|&top| !has_disturbed || is_disturbed(liquids, top));
    let top @ (x, y) = tops[(world.tick as u32 / SURFACE_TURN) as usize % tops.len()];
    let wave = inherited(world, top);
    let wave = Wave { life: if has_disturbed { WAVE_LIFE } else { wave.life }, ..wave };
    let count = |test: &dyn Fn(i32) -> bool| (0..MOST_RISE).take_while(|&n| test(n)).count() as i32;
    let is_open = world.is_free((x, y - 1));
    let depth = (wave.life > 0).then(|| depth_under(liquids, top, DEEPEST_COLUMN))?;
    Some(Column {
        x,
        wave,
        depth,
        stock: if is_open { count(&|n| liquids.is_wet((x, y + n))) } else { 1 },
        room: count(&|n| world.is_free((x, y - 1 - n))),
        thickness: thickness(world.material(top).flow),
        links: SIDES.map(|side| end_beside(liquids, top, side, depth)),
    })
}

/// The first row from here down that is not empty or falling. It stands on something firm,
/// or goes on down for so many more `bands`.
fn ground_under(liquids: &Liquids, (x, mut y): Point, bands: i32) -> i32 {
    let mut ground = y;
    while !is_firm(liquids, (x, y)) && y / BAND - ground / BAND <= bands {
        y += 1;
        ground = if liquids.world.is_free((x, y - 1)) { y } else { ground };
    }
    ground
}

/// A grain on a bubble counts, since the two can hold each other up for ever.
fn is_firm(liquids: &Liquids, at @ (x, y): Point) -> bool {
    let (world, under) = (liquids.world, (x, y + 1));
    let falls = |at| world.material(at).movement.sweep() == Some(Sweep::Fall);
    let is_on_bubble = !world.is_free(under) && !world.is_fixed(under) && !falls(under);
    world.is_fixed(at)
        || liquids.is_confined(at)
        || is_on_bubble && falls(at) && !liquids.is_wet(at)
}

/// What a column has beside its top, unless it is linked to another there.
fn end_beside(liquids: &Liquids, top @ (x, y): Point, side: i32, depth: i32) -> Link {
    let gap = ground_under(liquids, (x + side, y), FIRM_BANDS) - y;
    if gap == 0 || liquids.is_wet((x + side, y)) && liquids.is_wet((x + side, y - 1)) {
        return Link::Wall;
    }
    let beside = depth_under(liquids, top, gap);
    if beside + LEDGE_DROP >= gap {
        return Link::End { is_ledge: false, fall: gap.min(beside + 1) };
    }
    // Only the rows above what is falling there are open. That will have left one more.
    let open =
        1 + (0..depth).take_while(|n| liquids.world.is_free((x + side, y + n))).count() as i32;
    Link::End { is_ledge: true, fall: if open < depth { open } else { depth + 1 } }
}

/// For a liquid with this chance to flow.
pub fn thickness(chance: u32) -> i32 {
    ((CERTAIN - chance) / (CERTAIN / (THICKEST as u32 + 1))).min(THICKEST as u32) as i32
}

/// The rows from a top to its floor, up to `most`.
pub fn depth_under(liquids: &Liquids, (x, y): Point, most: i32) -> i32 {
    (0..most).find(|n| is_floor(liquids, (x, y + n))).unwrap_or(most)
}

fn is_floor(liquids: &Liquids, (x, y): Point) -> bool {
    liquids.world.is_fixed((x, y)) || (y..y + FLOOR_GRAINS).all(|y| !liquids.is_wet((x, y)))
}

/// A top goes on with its own wave of the last tick, or else with the speed of the nearest that is
/// coming its way. Its life is one less than the longest around it.
fn inherited(world: &World, (x, y): Point) -> Wave {
    let nearest_in = |x| {
        let waves = (-1..=1).filter_map(|band| world.wave(x, y / BAND + band));
        waves.filter(|it| (it.y - y).abs() <= SAME_SURFACE).min_by_key(|it| (it.y - y).abs())
    };
    let coming = |away: i32| {
        let speed = |x| nearest_in(x).map_or(0, |it| it.speed);
        speed(x - away).max(0) + speed(x + away).min(0)
    };
    let around = (x - WAVE_REACH..=x + WAVE_REACH).filter_map(nearest_in);
    let life = around.map(|it| it.life - 1).max().unwrap_or(0);
    let speed = || (1..=WAVE_REACH).map(coming).find(|&speed| speed != 0).unwrap_or(0);
    Wave { y, life, ..nearest_in(x).unwrap_or_else(|| Wave { speed: speed(), ..Wave::default() }) }
}
