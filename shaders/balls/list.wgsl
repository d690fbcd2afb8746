// The balls, oldest first. The buffer has two halves: closing the gaps that landings leave copies
// the list from one to the other.

#import gpu/quad

struct Ball {
    point: vec2<i32>,
    // Of a cell, with FRACTION_BITS bits.
    fraction: vec2<u32>,
    // In fractions of a cell a tick. seek.wgsl has another use for that of a stopped ball.
    velocity: vec2<i32>,
    // Slot and shade in CELL_BITS, and above them the flags RISING and CLAIMING.
    cell: u32,
    // The ticks until it sets off. claims.wgsl has another use for this.
    wait: u32,
    // Its carried fields, each from its first bit on, as the planes store them.
    carried: u32,
}

// As a buffer stores it:
//
//   head   point.x      point.y      fraction.x   fraction.y
//   tail   velocity.x   velocity.y   cell         wait
//
// The carried bits fill what is spare: the top byte of each fraction, and then the bits of `cell`
// from CELL_AND_FLAG_BITS on.
alias StoredBall = array<Quad, 2>;

fn from_stored(stored: StoredBall) -> Ball {
    let head = from_quad(stored[0]);
    let tail = from_quad(stored[1]);
    var ball: Ball;
    ball.point = vec2<i32>(head.xy);
    ball.fraction = head.zw & vec2(FRACTION);
    ball.velocity = vec2<i32>(tail.xy);
    ball.cell = tail.z & ((1u << CELL_AND_FLAG_BITS) - 1u);
    ball.wait = tail.w;
    ball.carried = (head.z >> FRACTION_BITS)
        | ((head.w >> FRACTION_BITS) << 8u)
        | ((tail.z >> CELL_AND_FLAG_BITS) << 16u);
    return ball;
}

fn to_stored(ball: Ball) -> StoredBall {
    let bytes = vec2(ball.carried, ball.carried >> 8u);
    let fraction = ball.fraction | (bytes << vec2(FRACTION_BITS));
    let cell = ball.cell | ((ball.carried >> 16u) << CELL_AND_FLAG_BITS);
    return StoredBall(
        to_quad(vec4(vec2<u32>(ball.point), fraction)),
        to_quad(vec4(vec2<u32>(ball.velocity), cell, ball.wait)),
    );
}

const FRACTION: u32 = (1u << FRACTION_BITS) - 1u;
const CELL_BITS: u32 = 0xffffu;
// A ball is RISING once it has stopped and looks for room. For the rest of a tick, it may be
// CLAIMING the cell that it is in.
const CLAIMING: u32 = RISING << 1u;
// The fraction of a ball in the middle of its cell.
const MIDDLE: vec2<u32> = vec2(1u << (FRACTION_BITS - 1u));

fn stopped(ball: Ball, point: vec2<i32>) -> Ball {
    return Ball(point, MIDDLE, vec2(0), ball.cell | RISING, 0u, ball.carried);
}
