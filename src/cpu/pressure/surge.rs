//! A row that is open at its end runs out, the further the more liquid stands on it.

use super::{Bid, Liquids, Manner};
use crate::cpu::flow::OpenEnd;
use crate::dice::purpose;
use crate::world::hydraulics::{MAX_SURGE, OVERHANG, SURGE_HEAD};

pub fn bids(liquids: &Liquids, ends: &[OpenEnd]) -> Vec<Bid> {
    let (world, heading, mut bids) = (liquids.world, liquids.world.heading(), Vec::new());
    for &OpenEnd { front, ref givers } in ends {
        if !liquids.is_wet(front) || liquids.is_confined(front) {
            continue;
        }
        let (y, ahead) = (front.1, |n: i32| front.0 + heading * (n + 1));
        // One pick in four is among the nearest quarter, which rounds the shoulder of a dam.
        let draw = world.dice().draw(ahead(0) as u32, y as u32, purpose::FLOW_PICK) as usize;
        let first = draw / 4 % givers.len().div_ceil(if draw.is_multiple_of(4) { 4 } else { 1 });
        let giver = |n: i32| {
            let nth = (first + n as usize) % givers.len();
            liquids.top_of((givers[if heading > 0 { givers.len() - 1 - nth } else { nth }], y))
        };
        let reach = (1 + (y - giver(0).1) / SURGE_HEAD).min(MAX_SURGE).min(givers.len() as i32);
        let is_borne = |n| (1..=OVERHANG).any(|back| !world.is_free((ahead(n - back), y + 1)));
        for n in (0..reach).take_while(|&n| world.is_free((ahead(n), y)) && is_borne(n)) {
            let manner = if n == 0 { Manner::Pour } else { Manner::Rush };
            bids.push(Bid { from: giver(n), to: (ahead(n), y), manner });
        }
    }
    bids
}
