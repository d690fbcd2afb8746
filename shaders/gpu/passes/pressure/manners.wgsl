// Bids as numbers. The greatest is the deepest, and none is 0.

// As in src/cpu/pressure.rs.
const POUR: u32 = 0u;
const RUSH: u32 = 1u;
const JET: u32 = 2u;
const FOUNTAIN: u32 = 3u;

const_assert MAX_SIDE == 1u << 15u;

fn bid_for(to: vec2<i32>, manner: u32) -> u32 {
    return ((u32(to.y) << 17u) | (u32(to.x) << 2u) | manner) + 1u;
}

fn target_of(bid: u32) -> vec2<u32> {
    return (vec2(bid - 1u) >> vec2(2u, 17u)) % MAX_SIDE;
}

fn manner_of(bid: u32) -> u32 {
    return (bid - 1u) % 4u;
}

fn heading() -> i32 {
    return select(-1, 1, tick.flows_right != 0u);
}
