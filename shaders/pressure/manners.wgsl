// Bids as numbers. The greatest is the deepest, and none is 0.

#import gpu/squares

// As in src/cpu/pressure.rs.
const POUR: u32 = 0u;
const RUSH: u32 = 1u;
const JET: u32 = 2u;
const FOUNTAIN: u32 = 3u;

// The +1 cannot overflow, since no fountain is in the bottom row.
fn bid_for(to: vec2<i32>, manner: u32, place_in_offer: u32) -> u32 {
    return ((u32(to.y) * tick.width + u32(to.x)) * 4u + manner) * tick.tops_on_offer + place_in_offer + 1u;
}

fn target_of(bid: u32) -> vec2<u32> {
    let cell = (bid - 1u) / tick.tops_on_offer / 4u;
    return vec2(cell % tick.width, cell / tick.width);
}

fn manner_of(bid: u32) -> u32 {
    return (bid - 1u) / tick.tops_on_offer % 4u;
}

fn heading() -> i32 {
    return select(-1, 1, tick.flows_right != 0u);
}
