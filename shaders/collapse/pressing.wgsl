// What the air that presses on a body does to it. It is the same as `Pressing` in
// src/systems/collapse/cpu/air.rs.

#import collapse/bodies
#import dice

struct Pressing {
    x: Wide,
    y: Wide,
    moment: Wide,
}

fn clear_pressing(id: u32) {
#for n in range(6)
    atomicStore(&bodies.slots[id].work.speeds[{{ n }}], 0);
#endfor
}

fn add_pressing(id: u32, part: Pressing) {
#for sum in ["x", "y", "moment"]
    if any(part.{{ sum }} != Wide()) {
        let first = {{ 2 * loop.index0 }}u;
        let low = atomicAdd(&bodies.slots[id].work.speeds[first], i32(part.{{ sum }}.x));
        let high = plus(Wide(u32(low), 0u), part.{{ sum }}).y;
        atomicAdd(&bodies.slots[id].work.speeds[first + 1u], i32(high));
    }
#endfor
}

fn pressing_sum(id: u32, nth: u32) -> Wide {
    let low = atomicLoad(&bodies.slots[id].work.speeds[2u * nth]);
    return Wide(u32(low), u32(atomicLoad(&bodies.slots[id].work.speeds[2u * nth + 1u])));
}

fn pressing_on(id: u32) -> Pressing {
    return Pressing(pressing_sum(id, 0u), pressing_sum(id, 1u), pressing_sum(id, 2u));
}

fn air_gain(force: Wide, mass: Wide) -> i32 {
    return quotient(force, mass, i32(firstLeadingBit(AIR_IMPULSE * NODE_SIDE)));
}

fn air_gains(pressing: Pressing, mass: Wide) -> vec2<i32> {
    return vec2(air_gain(pressing.x, mass), air_gain(pressing.y, mass));
}

fn pressing_checksum(pressing: Pressing, mass: Wide) -> u32 {
    let steps = vec2<u32>(air_gains(pressing, mass) / i32(4u * LEAST_AIR_GAIN));
    return scramble(steps.x + scramble(steps.y));
}

fn pressed(before: Body, pressing: Pressing, mass: Wide) -> Body {
    let full = air_gains(pressing, mass);
    if longest(full) < i32(LEAST_AIR_GAIN) {
        return before;
    }
    var body = before;
    let room = i32(TOP_SAILING_SPEED) - body.velocity * sign(full);
    let most = clamp(room / 4, vec2(0), vec2(i32(MOST_AIR_GAIN)));
    body.velocity += clamp(full, -most, most);

    let centre = turned(rotation_by(body.placed_angle), body.centre - body.pivot * ONE);
    let gain = within(full, ONE);
    let about_place = clamp(air_gain(pressing.moment, mass), -(1 << 28), 1 << 28);
    let spin = ratio(about_place - inner(perp(centre), gain), body.gyration);
    let most_spin = select(0, min(longest(gain), i32(MOST_AIR_GAIN / 8u)), can_turn(body));
    body.spin += clamp(spin, -most_spin, most_spin);
    return body;
}
