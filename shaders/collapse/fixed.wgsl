// Fixed-point arithmetic. src/systems/collapse/fixed.rs is the same, and explains it.

#import gpu/bits

const ONE: i32 = i32(FIXED_ONE);

fn times(a: i32, b: i32) -> i32 {
    let x = u32(abs(a));
    let y = u32(abs(b));
    let lows = ((x & 0xffffu) * (y & 0xffffu) + 0x8000u) >> 16u;
    let size = i32((x >> 16u) * y + (x & 0xffffu) * (y >> 16u) + lows);
    return select(size, -size, (a ^ b) < 0);
}

fn scaled(vector: vec2<i32>, by: i32) -> vec2<i32> {
    return vec2(times(vector.x, by), times(vector.y, by));
}

fn inner(a: vec2<i32>, b: vec2<i32>) -> i32 {
    return times(a.x, b.x) + times(a.y, b.y);
}

fn perp(vector: vec2<i32>) -> vec2<i32> {
    return vec2(-vector.y, vector.x);
}

// A signed number of 64 bits, low word first.
alias Wide = vec2<u32>;

fn wide(number: i32) -> Wide {
    return Wide(u32(number), u32(number >> 31u));
}

fn plus(a: Wide, b: Wide) -> Wide {
    return Wide(a.x + b.x, a.y + b.y + u32(a.x + b.x < a.x));
}

fn minus(a: Wide, b: Wide) -> Wide {
    return Wide(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn is_negative(number: Wide) -> bool {
    return i32(number.y) < 0;
}

// By a few bits, for one that is not negative.
fn doubled(number: Wide, bits: u32) -> Wide {
    return Wide(number.x << bits, (number.y << bits) | (number.x >> (32u - bits)));
}

fn product(a: i32, b: i32) -> Wide {
    let x = vec2(u32(abs(a)) & 0xffffu, u32(abs(a)) >> 16u);
    let y = vec2(u32(abs(b)) & 0xffffu, u32(abs(b)) >> 16u);
    let middle = x[0] * y[1] + x[1] * y[0];
    let size = plus(x * y, Wide(middle << 16u, middle >> 16u));
    return select(size, minus(Wide(), size), (a ^ b) < 0);
}

// The 32 leading digits of a number, and how many it has.
fn leading_digits(number: Wide) -> vec2<u32> {
    let words = select(number, Wide(0u, number.x), number.y == 0u);
    let zeros = min(countLeadingZeros(words.y), 31u);
    let digits = (words.y << zeros) | ((words.x >> 1u) >> (31u - zeros));
    return vec2(digits, select(64u, 32u, number.y == 0u) - zeros);
}

fn quotient(a: Wide, b: Wide, bits: i32) -> i32 {
    let top = leading_digits(select(a, minus(Wide(), a), is_negative(a)));
    let bottom = leading_digits(b);
    let shift = bits + i32(top.y) - i32(bottom.y) - 16;
    let digits = top.x / max(bottom.x >> 16u, 1u);
    let steps = min(u32(abs(shift)), 31u);
    let fits = (digits == 0u) | (i32(countLeadingZeros(digits)) >= shift + 2);
    let size = i32(select(1u << 30u, select(digits << steps, digits >> steps, shift < 0), fits));
    return select(size, -size, is_negative(a));
}

fn ratio(a: i32, b: i32) -> i32 {
    return quotient(wide(a), wide(b), 16);
}

fn rounded(point: vec2<i32>) -> vec2<i32> {
    return ((point >> vec2(1u)) + ONE / 4) >> vec2(15u);
}

fn longest(vector: vec2<i32>) -> i32 {
    return max(abs(vector.x), abs(vector.y));
}

fn shortest(vector: vec2<i32>) -> i32 {
    return min(abs(vector.x), abs(vector.y));
}

fn within(vector: vec2<i32>, most: i32) -> vec2<i32> {
    return clamp(vector, vec2(-most), vec2(most));
}

fn main_step(vector: vec2<i32>) -> vec2<i32> {
    let is_across = abs(vector.x) > abs(vector.y);
    return select(vec2(0, select(-1, 1, vector.y > 0)), vec2(sign(vector.x), 0), is_across);
}

fn root_of(square: i32) -> i32 {
    return i32(square_root(u32(square), 1u << 15u));
}

fn normalized(vector: vec2<i32>) -> vec2<i32> {
    let boxed = vec2(ratio(vector.x, longest(vector)), ratio(vector.y, longest(vector)));
    let length = root_of(dot(boxed / 4, boxed / 4)) * 4;
    return vec2(ratio(boxed.x, length), ratio(boxed.y, length));
}

fn in_radians(angle: i32) -> i32 {
    return times(angle / (i32(QUARTER_TURN) / ONE), i32(HALF_PI));
}

fn nearest_quarter(angle: i32) -> i32 {
    return (angle + i32(QUARTER_TURN) / 2) & -i32(QUARTER_TURN);
}

struct Rotation {
    quarters: i32,
    sine: i32,
    cosine: i32,
    half_tangent: i32,
}

fn rotation_by(angle: i32) -> Rotation {
    let rest = in_radians(angle - nearest_quarter(angle));
    let square = times(rest, rest);
    return Rotation(
        nearest_quarter(angle) >> 30u,
        times(rest, ONE - times(square / 6, ONE - times(square / 20, ONE - square / 42))),
        ONE - times(square / 2, ONE - times(square / 12, ONE - square / 30)),
        times(rest / 2, ONE + times(square / 12, ONE + square / 10)),
    );
}

fn quartered(vector: vec2<i32>, quarters: i32) -> vec2<i32> {
    let once = select(vector, perp(vector), (quarters & 1) != 0);
    return select(once, -once, (quarters & 2) != 0);
}

fn turned(rotation: Rotation, vector: vec2<i32>) -> vec2<i32> {
    let square = quartered(vector, rotation.quarters);
    return scaled(square, rotation.cosine) + scaled(perp(square), rotation.sine);
}

fn unturned(rotation: Rotation, vector: vec2<i32>) -> vec2<i32> {
    let square = scaled(vector, rotation.cosine) - scaled(perp(vector), rotation.sine);
    return quartered(square, -rotation.quarters);
}
