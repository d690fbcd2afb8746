// Free flight in fixed point. The same as `advance` in src/cpu/flight.rs.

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
    let lower = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let upper = (a & 0xffffu) * (b >> 16u) + (lower & 0xffffu);
    let high = (a >> 16u) * (b >> 16u) + (lower >> 16u) + (upper >> 16u);
    let low = a * b;
    let half = (select(low, high, shift > 32u) >> ((shift - 1u) % 32u)) & 1u;
    if shift >= 32u {
        return (high >> (shift % 32u)) + half;
    }
    let whole = (high << (32u - shift)) | (low >> shift);
    return select(whole + half, ALL, (high >> shift) != 0u || whole == ALL);
}

fn pull(star: Star, ball: Ball) -> vec2<i32> {
    let parts = vec2<i32>(star.fraction) - vec2<i32>(ball.fraction);
    let backward = star.point - ball.point + (parts >> vec2(FRACTION_BITS)) < vec2(0);
    let signed_parts = select(parts, -parts, backward);
    let whole = vec2<u32>(select(star.point - ball.point, ball.point - star.point, backward) + (signed_parts >> vec2(FRACTION_BITS)));
    let fraction = vec2<u32>(signed_parts) & vec2(FRACTION);
    if all((whole | fraction) == vec2(0u)) {
        return vec2(0);
    }
    let top_bit = select(firstLeadingBit(whole.x | whole.y) + FRACTION_BITS, firstLeadingBit(fraction.x | fraction.y), all(whole == vec2(0u)));
    let exponent = i32(top_bit) - 30;
    let down = u32(max(exponent, 0));
    let legs = ((whole << vec2(FRACTION_BITS - down)) | (fraction >> vec2(down))) << vec2(u32(max(-exponent, 0)));
    let square = scale(legs.x, legs.x, 32u) + scale(legs.y, legs.y, 32u);
    var inverse = 1u << 30u;
    for (var newton = 0; newton < 7; newton += 1) {
        inverse = scale(inverse, (3u << 30u) - scale(scale(square, inverse, 30u), inverse, 30u), 31u);
    }
    let mass = u32(abs(star.mass));
    let shift = 90 + i32(MASS_FRACTION_BITS) - 3 * i32(FRACTION_BITS) + 2 * exponent;
    let cap = min(scale(mass, (1u << FRACTION_BITS) / (STAR_RADIUS * STAR_RADIUS), MASS_FRACTION_BITS), MAX_PULL);
    let strength = min(scale(mass, scale(inverse, inverse, 32u), u32(clamp(shift, 1, 63))), cap);
    let along = vec2<i32>(vec2(scale(strength, scale(legs.x, inverse, 31u), 30u), scale(strength, scale(legs.y, inverse, 31u), 30u)));
    return select(-along, along, backward == vec2(star.mass < 0));
}

fn gained(velocity: vec2<i32>, gain: vec2<i32>) -> vec2<i32> {
    return clamp(velocity + gain, vec2(-i32(MAX_SPEED)), vec2(i32(MAX_SPEED)));
}

fn advanced(before: Ball) -> Ball {
    var ball = before;
    let sum = vec2<i32>(ball.fraction) + ball.velocity;
    ball.point += sum >> vec2(FRACTION_BITS);
    ball.fraction = vec2<u32>(sum) & vec2(FRACTION);
    ball.velocity = gained(ball.velocity, vec2(0, sky.gravity));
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
