// The balls, oldest first. The buffer has two halves: closing the gaps that landings leave copies
// the list from one to the other.

#import gpu/quad

struct Ball {
    point: vec2<i32>,
    // Of a cell, with FRACTION_BITS bits.
    fraction: vec2<u32>,
    velocity: vec2<i32>,
    // Slot and shade, and the flags below.
    cell: u32,
    // While a ball claims a cell, this is its place in the table of claims instead.
    wait: u32,
}

// The same bytes, as a buffer holds them.
alias StoredBall = array<Quad, 2>;

fn from_stored(stored: StoredBall) -> Ball {
    let head = from_quad(stored[0]);
    let tail = from_quad(stored[1]);
    return Ball(vec2<i32>(head.xy), head.zw, vec2<i32>(tail.xy), tail.z, tail.w);
}

fn to_stored(ball: Ball) -> StoredBall {
    return StoredBall(to_quad(vec4(vec2<u32>(ball.point), ball.fraction)), to_quad(vec4(vec2<u32>(ball.velocity), ball.cell, ball.wait)));
}

const CELL_BITS: u32 = 0xffffu;
// These last only for a tick. The ball had stopped before it, and is claiming a cell.
const WANDERING: u32 = RISING << 1u;
const CLAIMING: u32 = RISING << 2u;
const MIDDLE: vec2<u32> = vec2(1u << (FRACTION_BITS - 1u));

fn stopped(ball: Ball, point: vec2<i32>) -> Ball {
    return Ball(point, MIDDLE, vec2(0), ball.cell | RISING, 0u);
}
