//! Settling the bids, and moving or throwing the cells that they win.

use std::collections::{BTreeMap, HashMap};

use super::{Bid, Liquids, Manner, splash};
use crate::dice::{purpose, scramble, succeeds};
use crate::systems::pressure::numbers::{
    CHOOSY_TICKS, JET_HEAD, JET_SCATTER, RIPPLE_HEAD, SPLASH_FAILS, SPLASH_HEAD, SPLASH_SCATTER,
    SPLASH_SLANT, STREAM_HEIGHT, tops_on_offer,
};
use crate::world::flight::{MAX_SPEED, ONE};
use crate::world::{MAX_BALLS, Point, TILE_HEIGHT, World};

const BAND: i32 = TILE_HEIGHT as i32;

/// A bid that has won, with what it needs to know of the world before row flow.
#[derive(Clone, Copy)]
pub struct Transfer {
    bid: Bid,
    head: i32,
    /// The way that a jet would go along its axis.
    side: i32,
}

/// A column gives one cell a tick in each band, to the deepest bid. They come band by band.
pub(super) fn winners(liquids: &Liquids, bids: Vec<Bid>) -> Vec<Transfer> {
    let mut best: BTreeMap<Point, (Bid, u32)> = BTreeMap::new();
    let place = |bid: Bid| {
        if bid.manner == Manner::Drop { Some(0) } else { place_in_offer(liquids, bid.from) }
    };
    for heard in bids.into_iter().filter_map(|bid| Some((bid, place(bid)?))) {
        let known = best.entry((heard.0.from.1 / BAND, heard.0.from.0)).or_insert(heard);
        *known = std::cmp::max_by_key(*known, heard, |&(it, place)| {
            (it.to.1, it.to.0, it.manner, place)
        });
    }
    let transfer = |(bid @ Bid { from, to, manner }, _): (Bid, u32)| {
        // Of a stream on the lake, only the foot counts.
        let base = (from.1..liquids.world.size.height as i32)
            .find(|&y| liquids.is_confined((from.0, y)))
            .unwrap_or_default();
        let level = if manner == Manner::Drop {
            liquids.top_of(from).1
        } else {
            from.1.max(base - STREAM_HEIGHT)
        };
        let behind = if manner == Manner::Jet { (to.0 - 1, to.1) } else { (to.0, to.1 - 1) };
        Transfer { bid, head: to.1 - level, side: if liquids.is_wet(behind) { 1 } else { -1 } }
    };
    best.into_values().map(transfer).collect()
}

/// A column's tops in one band stand in a random order, and only the first so many are on offer.
fn place_in_offer(liquids: &Liquids, (x, y): Point) -> Option<u32> {
    let is_top = |&y: &i32| liquids.is_wet((x, y)) && !liquids.same((x, y - 1), (x, y));
    let tops = (y / BAND * BAND..).take(BAND as usize).filter(is_top);
    let (count, above) = (tops.clone().count() as u32, tops.filter(|&top| top < y).count() as u32);
    let turn = liquids.world.dice().draw(0, 0, purpose::OFFER) >> 16;
    Some((above + turn) % count).filter(|&place| place < tops_on_offer(liquids.world.size))
}

/// A cell that two transfers want goes to neither. At the limit on balls, what would fly just
/// pours.
pub fn make_transfers(world: &mut World, transfers: &[Transfer]) {
    let accepted =
        transfers.iter().map(|it| it.after_waves(world)).filter(|it| it.is_accepted(world));
    let accepted: Vec<_> = accepted.map(|it| (it.bid, it.velocity(world))).collect();
    let mut wanted: HashMap<Point, u32> = HashMap::new();
    accepted.iter().for_each(|(bid, _)| *wanted.entry(bid.to).or_default() += 1);
    for (Bid { from, to, .. }, velocity) in accepted.into_iter().filter(|it| wanted[&it.0.to] == 1)
    {
        world.swap(from, to);
        if let Some(velocity) = velocity.filter(|_| world.balls.len() < MAX_BALLS) {
            world.throw(to, velocity);
        }
    }
}

impl Transfer {
    /// A wave may have moved either surface since the bid. Under a good head, both ends follow as far
    /// as their bands reach, or waves would slow the levelling of vessels.
    fn after_waves(mut self, world: &World) -> Self {
        let Bid { from, to, manner } = &mut self.bid;
        if *manner != Manner::Drop && to.1 - from.1 >= RIPPLE_HEAD {
            for _ in 0..STREAM_HEIGHT {
                from.1 += i32::from(
                    from.1 % BAND < BAND - 1
                        && world.is_free(*from)
                        && world.get((from.0, from.1 + 1)).is_some(),
                );
                to.1 -= i32::from(to.1 % BAND > 0 && world.material(*to).pressure.is_some());
            }
        }
        self
    }

    fn is_splash(&self) -> bool {
        self.bid.to == splash::start(self.bid.from) && self.bid.manner == Manner::Pour
    }

    fn draw(&self, world: &World) -> u32 {
        world.dice().draw(self.bid.from.0 as u32, self.bid.from.1 as u32, purpose::ACCEPT)
    }

    fn is_accepted(&self, world: &World) -> bool {
        let (Bid { from, to, manner }, draw) = (self.bid, self.draw(world));
        let material = world.material(from);
        let Some(pressure) = material.pressure.filter(|_| world.is_free(to)) else { return false };
        if self.is_splash() {
            let cause = splash::cause(world, from);
            let is_heavy = world.get(cause).is_some() && world.material(cause).drops_into(material);
            return pressure.splashes
                && is_heavy
                && world.sky.gravity > 0
                && !draw.is_multiple_of(SPLASH_FAILS as u32);
        }
        if manner == Manner::Drop {
            return to.1 < from.1 || pressure.jets && world.sky.gravity > 0;
        }
        // Now and then a cell turns half of them away, or several that want it would block it for
        // ever.
        let choice = world.dice().draw(to.0 as u32, to.1 as u32, purpose::CHOOSY);
        let is_choosy = choice.is_multiple_of(CHOOSY_TICKS as u32);
        let waits = is_choosy && draw.is_multiple_of(2);
        succeeds(draw, material.flow) && !waits
    }

    /// If it is thrown. Scatter only ever slows a jet, so none rises above its head.
    fn velocity(&self, world: &World) -> Option<[i32; 2]> {
        let (Bid { from, manner, .. }, gravity) = (self.bid, world.sky.gravity);
        let scatter = (scramble(self.draw(world)) >> 1) as i32;
        if self.is_splash() {
            let speed = speed(gravity, 2 + (scatter >> 8) % (SPLASH_HEAD - 1));
            let aside = speed / 256 * (SPLASH_SLANT + scatter % SPLASH_SCATTER);
            return Some([world.heading() * aside, -speed]);
        }
        let jets = world.material(from).pressure?.jets && gravity > 0 && self.head >= JET_HEAD;
        let speed = jets.then(|| speed(gravity, self.head))?;
        let along = speed - speed / 1024 * (scatter % JET_SCATTER);
        let across = speed / 1024 * ((scatter >> 8) % (2 * JET_SCATTER + 1) - JET_SCATTER);
        match manner {
            Manner::Jet => Some([self.side * along, across]),
            // A ball moves before gravity acts, which is worth half a tick of it.
            Manner::Vertical if self.side < 0 => Some([across, gravity / 2 - along]),
            // More scatter keeps it from falling in ranks, and it must outrun its column.
            Manner::Vertical | Manner::Drop => Some([across, ONE.max(speed - 8 * (speed - along))]),
            Manner::Pour => None,
        }
    }
}

/// √(2gh), in steps that need only 32-bit words.
fn speed(gravity: i32, head: i32) -> i32 {
    let product = (2 * gravity as u32).isqrt() * ((head as u32) << 16).isqrt();
    product.min(MAX_SPEED as u32 / 16) as i32 * 16
}
