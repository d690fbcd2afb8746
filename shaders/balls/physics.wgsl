// Free flight in fixed point. The same as `advance` in src/systems/balls/cpu.rs.

#import balls/list
#import gpu/tick

struct Star {
    point: vec2<i32>,
    fraction: vec2<u32>,
    @size(16) mass: i32,
}

struct Sky {
    gravity: i32,
    star_count: u32,
    @size(8) unwalled: u32,
    stars: array<Star, MAX_STARS>,
}

@resource var<uniform> sky: Sky;

// a · b / 2^shift, rounded to nearest and saturating, for a shift of 1 to 63.
fn scale(a: u32, b: u32, shift: u32) -> u32 {
    // The product has 64 bits, `high` and `low`. The first comes from halves of 16 bits.
    let lower = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let upper = (a & 0xffffu) * (b >> 16u) + (lower & 0xffffu);
    let high = (a >> 16u) * (b >> 16u) + (lower >> 16u) + (upper >> 16u);
    let low = a * b;
    // The last bit that is shifted out decides the rounding.
    let half = (select(low, high, shift > 32u) >> ((shift - 1u) % 32u)) & 1u;
    if shift >= 32u {
        return (high >> (shift % 32u)) + half;
    }
    let whole = (high << (32u - shift)) | (low >> shift);
    return select(whole + half, ALL, (high >> shift) != 0u || whole == ALL);
}

// The way from a ball to a star along each axis, as a sign and a length.
struct WayToStar {
    is_backward: vec2<bool>,
    cells: vec2<u32>,
    fraction: vec2<u32>,
}

fn way_to(star: Star, ball: Ball) -> WayToStar {
    let cells = star.point - ball.point;
    let fraction = vec2<i32>(star.fraction) - vec2<i32>(ball.fraction);
    let is_backward = cells + (fraction >> vec2(FRACTION_BITS)) < vec2(0);
    let forward_fraction = select(fraction, -fraction, is_backward);
    let borrowed = forward_fraction >> vec2(FRACTION_BITS);
    return WayToStar(
        is_backward,
        vec2<u32>(select(cells, -cells, is_backward) + borrowed),
        vec2<u32>(forward_fraction) & vec2(FRACTION),
    );
}

// The highest bit of the longer of the two lengths.
fn top_bit_of(way: WayToStar) -> u32 {
    let cells = way.cells.x | way.cells.y;
    let fraction = way.fraction.x | way.fraction.y;
    return select(firstLeadingBit(cells) + FRACTION_BITS, firstLeadingBit(fraction), cells == 0u);
}

// Both lengths, times 2^-exponent.
fn scaled_legs(way: WayToStar, exponent: i32) -> vec2<u32> {
    let down = u32(max(exponent, 0));
    let up = u32(max(-exponent, 0));
    return ((way.cells << vec2(FRACTION_BITS - down)) | (way.fraction >> vec2(down))) << vec2(up);
}

// 1/√square by Newton's method, for a square in [1/4, 2). Both have 30 fractional bits.
fn inverse_root(square: u32) -> u32 {
    var inverse = 1u << 30u;
    for (var round = 0u; round < NEWTON_ROUNDS; round += 1u) {
        let nearly_one = scale(scale(square, inverse, 30u), inverse, 30u);
        inverse = scale(inverse, (3u << 30u) - nearly_one, 31u);
    }
    return inverse;
}

// Mass over distance squared, toward the star.
fn pull(star: Star, ball: Ball) -> vec2<i32> {
    let way = way_to(star, ball);
    if all((way.cells | way.fraction) == vec2(0u)) {
        return vec2(0);
    }
    // The legs are scaled so that the longer has 31 bits.
    let exponent = i32(top_bit_of(way)) - 30;
    let legs = scaled_legs(way, exponent);
    let inverse = inverse_root(scale(legs.x, legs.x, 32u) + scale(legs.y, legs.y, 32u));

    let mass = u32(abs(star.mass));
    let shift = 90 + i32(MASS_FRACTION_BITS) - 3 * i32(FRACTION_BITS) + 2 * exponent;
    let at_distance = scale(mass, scale(inverse, inverse, 32u), u32(clamp(shift, 1, 63)));
    let per_mass_at_surface = (1u << FRACTION_BITS) / (STAR_RADIUS * STAR_RADIUS);
    let at_surface = scale(mass, per_mass_at_surface, MASS_FRACTION_BITS);
    let strength = min(at_distance, min(at_surface, MAX_PULL));
    let along = vec2(
        i32(scale(strength, scale(legs.x, inverse, 31u), 30u)),
        i32(scale(strength, scale(legs.y, inverse, 31u), 30u)),
    );
    return select(-along, along, way.is_backward == vec2(star.mass < 0));
}

fn gained(velocity: vec2<i32>, gain: vec2<i32>) -> vec2<i32> {
    return clamp(velocity + gain, vec2(-i32(MAX_SPEED)), vec2(i32(MAX_SPEED)));
}

// One tick: move, then accelerate at the new position. That order closes orbits.
fn advanced(before: Ball) -> Ball {
    var ball = before;
    let sum = vec2<i32>(ball.fraction) + ball.velocity;
    ball.point += sum >> vec2(FRACTION_BITS);
    ball.fraction = vec2<u32>(sum) & vec2(FRACTION);
    ball.velocity = gained(ball.velocity, vec2(0, sky.gravity));
    // This loop has its test at the end for lavapipe, where a `for` makes a tick of a million balls
    // take 40% longer. All invocations leave it together, as lavapipe needs of such a loop.
    if sky.star_count > 0u {
        var star = 0u;
        loop {
            ball.velocity = gained(ball.velocity, pull(sky.stars[star], ball));
            star += 1u;
            if star >= sky.star_count {
                break;
            }
        }
    }
    return ball;
}
