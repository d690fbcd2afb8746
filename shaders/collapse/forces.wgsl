// Wakes a body if need be, and gives it its velocity before any contact. The rule is in
// src/systems/collapse/cpu/forces.rs.

#import collapse/pressing
#import collapse/shapes
#import collapse/sums
#import dice
#import gpu/activity

fn weighed(before: Body, mass: Wide, moment_x: Wide, moment_y: Wide, inertia: Wide) -> Body {
    var body = before;
    let offset = vec2(quotient(moment_x, mass, 15), quotient(moment_y, mass, 15));
    body.centre = (body.size - 1) * (ONE / 2) + offset;
    let shift = turned(rotation_by(body.angle), body.centre - before.centre);
    body.velocity += scaled(perp(shift), turning_speed(before));
    body.position += shift;
    body.rest_position += shift;
    body.mass = mass;
    let square = quotient(inertia, mass, 6) - dot(offset / 4096, offset / 4096) + 256 / 6;
    let gyration = root_of(select(0, max(square, 0), can_turn(body))) * 4096;
    body.gyration = max(gyration, max(radius_of(body) / 8, ONE));
    body.spin = times(clamp(turning_speed(before), -ONE, ONE), body.gyration);
    return body;
}

struct Burden {
    mass: Wide,
    total: Wide,
    load: Wide,
    lift: Wide,
    moment: Wide,
    instability: Wide,
    lift_step: Wide,
    moment_step: Wide,
    unfilled: Wide,
}

fn beyond(value: i32, least: i32, most: i32) -> i32 {
    return value - clamp(value, least, most);
}

// `centre` is where the cells have the centre, from the cell that they are placed at.
fn spin_gained(body: Body, burden: Burden, lift: i32, centre: vec2<i32>) -> i32 {
    let slack = quotient(burden.moment_step, burden.total, 15) + lift / 4;
    let net = quotient(minus(burden.load, burden.lift), burden.total, 16);
    let moment = quotient(burden.moment, burden.total, 15) - times(net, centre.x);
    let turning = beyond(moment, -slack, slack);
    let gain = times(i32(BODY_GRAVITY), ratio(turning, body.gyration));

    let instability = quotient(burden.instability, burden.total, 15) - times(lift, centre.y);
    let weight = plus(burden.mass, burden.load);
    let excess = minus(doubled(burden.lift, 2u), plus(weight, doubled(weight, 1u)));
    let is_afloat = !is_negative(excess);
    let coin = draw(tick.key, u32(body.at.x), 0u, CAPSIZE) % 2u == 1u;
    let nudge = i32(BODY_GRAVITY) / select(-16, 16, body.spin > 0 || (body.spin == 0 && coin));
    let is_upright = u32(abs(body.angle)) < QUARTER_TURN / 8u;
    return select(gain, nudge, instability > lift / 2 && is_upright && turning == 0 && is_afloat);
}

fn accelerated(before: Body, burden: Burden) -> Body {
    var body = before;
    let lift = quotient(burden.lift, burden.total, 16);
    let step = quotient(burden.lift_step, burden.total, 16);
    let weight = quotient(minus(plus(burden.mass, burden.load), burden.lift), burden.total, 16);
    let centre = turned(rotation_by(body.placed_angle), body.centre - body.pivot * ONE);
    let sunk = body.position.y - body.at.y * ONE - centre.y;
    let net =
        beyond(weight - times(step, sunk), -step / 2 - times(step, step) / 8, step / 2);
    body.velocity.y += times(i32(BODY_GRAVITY), net);
    body.spin += select(0, spin_gained(body, burden, lift, centre), can_turn(body));
    let filling = quotient(burden.unfilled, burden.total, 16) / 4;
    let drag = min(times(lift, ONE / 20 + longest(body.velocity) / 8) + step + filling, ONE / 2);
    let sideways = max(drag - step, min(lift, ONE) / 20) / 2;
    body.velocity -= vec2(times(body.velocity.x, sideways), times(body.velocity.y, drag));
    body.spin -= times(body.spin, drag / 2);
    if is_negative(minus(burden.mass, doubled(burden.load, 4u))) {
        body.velocity.y = min(body.velocity.y, ONE);
    }
    return body;
}

fn following_hand(before: Body) -> Body {
    var body = before;
    let arm = arm_of(body, from_pair(body.grip));
    let way = from_pair(body.hand) * (ONE / 4) - body.position / 4 - arm / 4;
    let wanted = within(way, i32(TOP_SPEED));
    body.spin -= body.spin / 8;
    for (var nth = 0; nth < 4; nth += 1) {
        let axis = select(vec2(ONE, 0), vec2(0, ONE), (nth & 1) == 1);
        let lever = lever_of(body, arm, axis);
        let lacking = inner(wanted - body.velocity, axis) - times(body.spin, lever);
        let impulse = ratio(lacking, ONE + times(lever, lever));
        body.velocity += scaled(axis, impulse);
        body.spin += times(impulse, lever);
    }
    return body;
}

fn prepare_body(item: u32) {
    let id = body_starting_at(item);
    if id == GROUND {
        return;
    }
    var body = body_at(id);
    var flags = flags_of(id);
    let mass = select(body.mass, take_sum(id, SUM_OF_MASS), is_weighing_due(id));
    let powder = take_sum(id, SUM_OF_POWDER_LOAD);
    let pressing = pressing_on(id);
    let felt = powder.x + pressing_checksum(pressing, body.mass);
    let checksum = atomicExchange(&bodies.slots[id].work.checksum, 0u) + felt;
    flags &= select(~BODY_GRIPPED, ALL, has(shape_of(id), from_pair(body.grip)));
    let kick = kick_of(id);
    add_kick(id, -kick);
    let is_stirred = any(kick != vec3(0))
        || (flags & (BODY_UNWEIGHED | BODY_PRODDED | BODY_GRIPPED)) != 0u
        || (!is_awake(body) && body.surroundings != checksum);
    body.surroundings = select(0u, checksum, may_sleep(body));
    let calmest = select(SETTLED_AFTER, 0u, (flags & BODY_SWITCHED) != 0u);
    body.calm = select(body.calm, min(body.calm, calmest), is_stirred);
    body.velocity += within(kick.xy, 64 * ONE);
    body.spin += clamp(kick.z, -64 * ONE, 64 * ONE);
    body.impact = 0;
    let moment_x = take_sum(id, SUM_OF_MOMENT_X);
    let moment_y = take_sum(id, SUM_OF_MOMENT_Y);
    let inertia = take_sum(id, SUM_OF_INERTIA);
    if (flags & BODY_UNWEIGHED) != 0u {
        body = weighed(body, mass, moment_x, moment_y, inertia);
    }

    var burden: Burden;
    burden.mass = mass;
    burden.load = plus(powder, take_sum(id, SUM_OF_LIQUID_LOAD));
    burden.lift = take_sum(id, SUM_OF_LIFT);
    burden.moment = take_sum(id, SUM_OF_TURNING);
    burden.instability = take_sum(id, SUM_OF_INSTABILITY);
    burden.lift_step = take_sum(id, SUM_OF_LIFT_STEP);
    burden.moment_step = take_sum(id, SUM_OF_TURNING_STEP);
    burden.unfilled = take_sum(id, SUM_OF_UNFILLED);
    let half_lift = Wide((burden.lift.x >> 1u) | (burden.lift.y << 31u), burden.lift.y >> 1u);
    burden.total = plus(plus(mass, burden.load), half_lift);
    // Liquid on a pivot may become a load when that under it drains, however far down.
    let is_wet_wheel = (~flags & (BODY_PIVOTED | NEAR_LIQUID)) == 0u;
    if is_awake(body) {
        let drag = body.velocity / i32(JOINED_DRAG);
        body.velocity -= select(vec2(0), drag, (flags & BODY_JOINED) != 0u);
        flags &= ~BODY_JOINT_FLAGS;
        body = pressed(accelerated(body, burden), pressing, burden.total);
        if (flags & BODY_GRIPPED) != 0u {
            body = following_hand(body);
        }
        body = limited(body);
    }

    flags &= ~(BODY_PRODDED | BODY_SWITCHED);
    flags = with_flag(flags, BODY_UNWEIGHED, any(mass != body.mass));
    flags = with_flag(flags, LOADED, any(powder != Wide()) || is_wet_wheel);
    flags = with_flag(flags, AWAKE, is_awake(body));
    if (flags & (AWAKE | BODY_UNWEIGHED)) != 0u {
        mark(tile_near(body), RESTLESS);
    }
    set_body(id, body);
    set_flags(id, flags);
    bodies.slots[id].work.moving_mass = burden.total;
    bodies.slots[id].work.rim_speed = times(abs(turning_speed(body)), radius_of(body));
    let speeds = vec3(body.velocity, body.spin);
#for n in range(6)
    atomicStore(&bodies.slots[id].work.speeds[{{ n }}], speeds[{{ n % 3 }}]);
#endfor
#for word in ["shares", "impact", "grains"]
    atomicStore(&bodies.slots[id].work.{{ word }}, 0);
#endfor
}
