// What leaves by one end of a surface. The same as `Spill` in src/systems/waves/cpu/moves.rs.

#import balls/ledger
#import dice
#import pressure/liquids
#import waves/columns
#import waves/floors

struct Spill {
    top: vec2<i32>,
    shape: u32,
    end: Link,
    way: i32,
    count: i32,
}

// It has nothing in it yet. Off a ledge, a runny liquid flies. Otherwise the ball has stopped where
// it is to land.
fn spilled_ball(spill: Spill, nth: i32) -> Ball {
    let top = spill.top;
    let motion = atomicLoad(&waves[motion_word(u32(top.x), u32(top.y) / 32u)]);
    let speed = spill.way * wave_from(motion, 0, 0).speed;
    let is_ledge = is_over_ledge(spill.end);
    let depth = min(fall_of(spill.end), select(i32(MAX_SIDE), depth_of(spill.shape), is_ledge));
    // A slow drop only falls, or it could hop from one ledge to another for ever.
    let flies = is_ledge && (spill.shape & JETS) != 0u && (depth > 1 || speed > i32(LEAST_SPILL));
    if flies && tick.gravity > 0 {
        let drawn = draw(tick.key, u32(top.x), u32(top.y), SPILL);
        let scatter = i32(scramble(drawn ^ u32(nth)) % SPILL_SCATTER);
        const SCALE = (1 << FRACTION_BITS) / UNIT_SPEED / 512;
        let fast = max(speed, i32(LEAST_SPILL)) * SCALE * (512 - scatter);
        let start = top + vec2(spill.way, depth - 1 - nth * depth / spill.count);
        return Ball(start, MIDDLE, vec2(spill.way * fast, 0), 0u, 0u, 0u);
    }
    // It lays a tongue, row by row from the ground up. Over a ledge that falls as a sheet.
    let length = select(max(speed / UNIT_SPEED + 1, 1), i32(THICKEST_SHEET), is_ledge);
    let layer = min(nth / length, depth - 1);
    var at = top + vec2(0, depth - 1 - layer);
    for (var n = 0; n <= nth % length && !is_fixed(at + vec2(spill.way, 0)); n += 1) {
        at += vec2(spill.way, 0);
    }
    let free = drop_from(at + vec2(0, 1), select(layer + i32(TONGUE_DROP), 0, is_ledge));
    at.y += clamp(free - layer, 0, i32(TONGUE_DROP));
    return Ball(at, MIDDLE, vec2(0), RISING, 0u, 0u);
}
