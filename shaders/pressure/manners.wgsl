// A bid as a number, so that `atomicMax` finds the best. The manners are those of `Manner` in
// src/systems/pressure/numbers.rs.

#import gpu/squares

// Its number has these for digits, the most significant first, so the deepest bid is the greatest:
//
//   digit   to.y     to.x    manner    place
//   base    height   width   MANNERS   tick.tops_on_offer
//
// One is added, so that NO_BID is none. That cannot overflow, since the last manner is DROP, whose
// place is 0.
struct Bid {
    // The empty cell that bids.
    to: vec2<u32>,
    manner: u32,
    // Which top of its word it is for, as `place_in_offer` numbers them.
    place: u32,
}

const NO_BID: u32 = 0u;
const MANNERS: u32 = DROP + 1u;

fn bid_number(bid: Bid) -> u32 {
    let cell = bid.to.y * tick.width + bid.to.x;
    return (cell * MANNERS + bid.manner) * tick.tops_on_offer + bid.place + 1u;
}

fn bid_of(number: u32) -> Bid {
    let place = (number - 1u) % tick.tops_on_offer;
    let rest = (number - 1u) / tick.tops_on_offer;
    let cell = rest / MANNERS;
    return Bid(vec2(cell % tick.width, cell / tick.width), rest % MANNERS, place);
}

// The way that rows flow on this tick.
fn heading() -> i32 {
    return select(-1, 1, tick.flows_right != 0u);
}

// The cell that may make the surface at `top` splash.
fn splash_cause(top: vec2<i32>) -> vec2<i32> {
    return top - i32(SPLASH_REACH) * vec2(heading(), 1);
}

// Where its droplet starts: above the opening, so that the opening can be filled as well.
fn splash_start(top: vec2<i32>) -> vec2<i32> {
    return top - vec2(0, i32(SPLASH_RISE));
}
