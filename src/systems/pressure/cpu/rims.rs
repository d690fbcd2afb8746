//! The bids at the sides and the bottom of a lake: of its ends, its exits and its pumps.

use super::columns::{exit_of, hangs, mouth_width};
use super::levels::{Sink, Source};
use super::{Bid, Liquids, Manner};
use crate::systems::pressure::numbers::{CHOOSY_TICKS, JET_HEAD, LONGEST_PUMP, PUMP_LANES};
use crate::world::Point;

/// Those for one wet cell of a lake.
pub fn bids(
    liquids: &Liquids,
    source: Option<&Source>,
    sink: Option<&Sink>,
    cell: Point,
) -> impl Iterator<Item = Bid> {
    let ends = [-1, 1].map(|side| end_bid(liquids, source, cell, side));
    let pumps = [(-1, 0), (1, 0), (0, 1)].map(|way| pump_bid(liquids, sink, cell, way));
    ends.into_iter().chain(exit_bids(liquids, source, cell)).chain(pumps).flatten()
}

/// The bid of an empty cell beside a lake, which is in a pipe or at an outlet.
fn end_bid(
    liquids: &Liquids,
    source: Option<&Source>,
    cell @ (x, y): Point,
    side: i32,
) -> Option<Bid> {
    let (world, end) = (liquids.world, (x + side, y));
    // One that lies on liquid is an opening already. It bids on every other tick only, and seldom in
    // a slit.
    let is_slit = liquids.is_wet((end.0 + side, y));
    let is_due = side == world.heading() && (!is_slit || world.tick % (CHOOSY_TICKS as u64) < 2);
    let under = (end.0, y + 1);
    if !world.is_free(end) || !is_due && liquids.is_wet(under) || hangs(liquids, under) {
        return None;
    }
    let is_mouth = !liquids.in_pipe(end) && !is_slit;
    let manner = if is_mouth { Manner::Jet } else { Manner::Pour };
    if let Some(source) = source.filter(|source| y > source.column.level) {
        return source.bid(liquids, end, x + y, manner);
    }
    // Air gets in here, and the liquid that hangs above it drops.
    let from = liquids.top_of(cell);
    (from.1 < y).then_some(Bid { from, to: end, manner })
}

/// The bids for a cell that is about to fall out of its lake. At the mouth of a hole it is thrown
/// instead. Either way, its column then falls after it.
fn exit_bids(liquids: &Liquids, source: Option<&Source>, from @ (x, y): Point) -> [Option<Bid>; 2] {
    let (world, below) = (liquids.world, (x, y + 1));
    if !world.is_free(below) && !liquids.is_leaking(below) {
        return [None; 2];
    }
    let (top, is_mouth) = (liquids.top_of(from), mouth_width(liquids, from, 1).is_some());
    let siphon = source.filter(|it| it.column.level <= y);
    if let Some(source) = siphon.filter(|_| exit_of(liquids, top) == y + 1 && hangs(liquids, top)) {
        // Sent back up into the void, it holds its column still. What runs out is from the source.
        let manner = if is_mouth { Manner::Vertical } else { Manner::Pour };
        let outflow = source.bid(liquids, below, x, manner).filter(|_| world.is_free(below));
        return [Some(Bid { from, to: (x, top.1 - 1), manner: Manner::Drop }), outflow];
    }
    let drops = world.is_free(below) && is_mouth && below.1 - top.1 >= JET_HEAD;
    [drops.then_some(Bid { from, to: below, manner: Manner::Drop }), None]
}

/// If a pump lies one way from a cell, and its line is blocked, its liquid comes out at the sink.
fn pump_bid(liquids: &Liquids, sink: Option<&Sink>, (x, y): Point, (dx, dy): Point) -> Option<Bid> {
    let (world, along) = (liquids.world, |n: i32| (x + n * dx, y + n * dy));
    let is_pump =
        |at| world.get(at).is_some() && world.material(at).passes_pressure(Some((-dx, -dy)));
    let length = (1..=LONGEST_PUMP).take_while(|&n| is_pump(along(n))).count() as i32;
    let intake = Some(along(length + 1)).filter(|&at| length > 0 && liquids.is_wet(at))?;
    (0..).map(|n| along(-n)).find(|&at| !liquids.is_wet(at)).filter(|&at| !world.is_free(at))?;
    let lane = (0..=y % PUMP_LANES).map(|n| (intake.0 + n * dx, intake.1));
    let from = liquids.top_of(lane.take_while(|&at| liquids.is_wet(at)).last()?);
    let sink = sink?;
    let to =
        sink.opening(liquids, sink.run.start + (x + y + sink.shift) % sink.run.len() as i32)?;
    Some(Bid { from, to, manner: Manner::Pour })
}
