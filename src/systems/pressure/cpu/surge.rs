//! A row that is open at its end runs out, the further the more liquid stands on it.

use super::{Bid, Liquids, Manner};
use crate::dice::purpose;
use crate::systems::flow::cpu::OpenEnd;
use crate::systems::pressure::numbers::{MAX_SURGE, OVERHANG, SHOULDER_PART};

pub fn bids(liquids: &Liquids, ends: &[OpenEnd]) -> Vec<Bid> {
    let (world, heading, mut bids) = (liquids.world, liquids.world.heading(), Vec::new());
    for &OpenEnd { front, ref givers } in ends {
        if !liquids.is_wet(front) || liquids.is_confined(front) {
            continue;
        }
        let (y, ahead) = (front.1, |n: i32| front.0 + heading * (n + 1));
        // Some picks are among the nearest givers only, which rounds the shoulder of a dam.
        let draw = world.dice().draw(ahead(0) as u32, y as u32, purpose::FLOW_PICK) as usize;
        let part = SHOULDER_PART as usize;
        let among = givers.len().div_ceil(if draw.is_multiple_of(part) { part } else { 1 });
        let first = draw / part % among;
        let pick = |n: i32| {
            let nth = (first + n as usize) % givers.len();
            (givers[if heading > 0 { givers.len() - 1 - nth } else { nth }], y)
        };
        let giver = |n: i32| liquids.top_of(pick(n));
        let reach = (1 + (y - giver(0).1).isqrt()).min(MAX_SURGE).min(givers.len() as i32);
        let is_borne = |n| !world.is_free((ahead(n), y + 1));
        // A lake behind a pipe only feeds a puddle. If it fed a stream, its jet would never return.
        let may_go = |n| match liquids.is_confined(pick(n)) {
            true => n == 0 && is_borne(0),
            false => (1..=OVERHANG).any(|back| is_borne(n - back)),
        };
        for n in (0..reach).take_while(|&n| world.is_free((ahead(n), y)) && may_go(n)) {
            let manner = if n == 0 { Manner::Pour } else { Manner::Rush };
            bids.push(Bid { from: giver(n), to: (ahead(n), y), manner });
        }
    }
    bids
}
