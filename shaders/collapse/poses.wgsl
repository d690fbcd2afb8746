// Moves each body's pose, and later keeps that near its cells. The rule is in
// src/systems/collapse/cpu/moving.rs.

#import collapse/moves
#import dice

fn turn_of(body: Body) -> i32 {
    return times(quotient(wide(body.spin), wide(body.gyration), 24), i32(ANGLE_STEPS));
}

// The placements that are not worth trying.
fn needless_options(id: u32, options: Options) -> u32 {
    var needless = 0u;
    if has_flag(id, BODY_REFUSED) {
        let drawn = draw(tick.key, id, 0u, BACK_OFF) % 4u;
        needless = select(0u, select(EVERY_OPTION, (1u << 10u) - 1u, drawn == 2u), drawn >= 2u);
    }
    let skipped = needless;
    for (var nth = 0u; nth < OPTIONS; nth += 1u) {
        let option = option_at(options, nth);
        if all(option.at == options.present.at) && option.angle == options.present.angle {
            // To stay is better than all that follows, unless it is a step of nothing.
            let is_choice = nth < NUDGED && !has_row(skipped, i32(nth));
            needless |= select(1u, ALL, is_choice) << nth;
        }
    }
    return needless & EVERY_OPTION;
}

fn advance_body(item: u32) {
    let id = body_starting_at(item);
    if id == GROUND || !has_flag(id, AWAKE) {
        return;
    }
    var body = body_at(id);
    let first = (SOLVER_ROUNDS - 1u) % 2u * 3u;
    body.velocity.x = atomicLoad(&bodies.slots[id].work.speeds[first]);
    body.velocity.y = atomicLoad(&bodies.slots[id].work.speeds[first + 1u]);
    body.spin = atomicLoad(&bodies.slots[id].work.speeds[first + 2u]);
    body.impact = atomicLoad(&bodies.slots[id].work.impact);
    let shares = atomicLoad(&bodies.slots[id].work.shares);
    if shares == 0 && abs(body.velocity.y) > ONE / 256 && !has_flag(id, BODY_LAGGING) {
        body.calm = min(body.calm, SETTLED_AFTER);
    }
    let is_crowded = shares > i32(blocks_for(body.size)) + 2 && !has_flag(id, BODY_JOINED);
    if is_crowded && max(longest(body.velocity), abs(body.spin)) < ONE / 4 {
        body.velocity -= body.velocity / 4;
        body.spin -= body.spin / 4;
    }
    body = limited(body);
    body.position = min(body.position, 0x7fffffff - max(body.velocity, vec2(0))) + body.velocity;
    body.angle += turn_of(body);
    let strayed = longest(body.position - body.rest_position);
    if strayed + arc(body, body.rest_angle, body.angle) > ONE / 2 {
        body.rest_position = body.position;
        body.rest_angle = body.angle;
        body.calm = select(0u, body.calm, has_flag(id, BODY_LAGGING));
    }
    set_body(id, body);

    var angle = body.angle;
    angle = select(angle, body.placed_angle, arc(body, body.placed_angle, body.angle) < ONE / 2);
    let square = nearest_quarter(body.angle);
    angle = select(angle, square, arc(body, square, body.angle) < ONE);
    let needless = needless_options(id, options_at(body, angle));
    bodies.slots[id].work.aim_angle = angle;
    atomicStore(&bodies.slots[id].work.ruled_out, needless);
    if needless != EVERY_OPTION && (body.calm < SETTLED_AFTER || has_flag(id, BODY_LAGGING)) {
        raise_flags(id, MOVING);
    }
}

fn settle_body(item: u32) {
    let id = body_starting_at(item);
    if id == GROUND {
        return;
    }
    var flags = flags_of(id);
    if (flags & AWAKE) != 0u {
        var body = body_at(id);
        let own = move_of(id);
        let is_refused = (flags & CALLED_OFF) != 0u;
        if own.is_made {
            flags = with_flag(flags, BODY_REFUSED, is_refused);
        }
        if own.is_made && !is_refused {
            body.pivot = own.end.pivot;
            body.at = own.end.at;
            body.placed_angle = own.end.angle;
            body.calm = select(body.calm, 0u, (flags & BODY_LAGGING) != 0u);
            flags &= ~BODY_LAGGING;
        }
        let held = held_back(body, select(1, 2, (flags & BODY_JOINED) != 0u));
        let lags = any(held.position != body.position) || held.angle != body.angle;
        flags |= select(0u, BODY_LAGGING, lags);
        set_body(id, calmed(held, atomicLoad(&bodies.slots[id].work.grains)));
    }
    set_flags(id, flags & (BODY_FLAGS | LOADED));
}

fn held_back(ahead: Body, leeway: i32) -> Body {
    var body = ahead;
    let earlier = body.angle - turn_of(body);
    let lag = arc(body, body.placed_angle, body.angle);
    if lag > leeway * i32(MOST_TURNING_LAG) && lag > arc(body, body.placed_angle, earlier) {
        body.angle = earlier;
        body.spin /= 2;
    }
    let arm = turned(rotation_by(body.placed_angle), body.pivot * ONE - body.centre);
    let placed = body.at * ONE - arm;
    body.position = placed + within(ahead.position - placed, leeway * i32(MOST_LAG));
    body.velocity -= select(vec2(0), body.velocity / 8, body.position != ahead.position);
    return body;
}

fn calmed(before: Body, grains: i32) -> Body {
    var body = before;
    let ploughed = product(grains, i32(GRAIN_DENSITY));
    let braking = ratio(min(grains, shortest(body.size)), 8 * shortest(body.size));
    let kept = ONE - max(quotient(ploughed, plus(body.mass, ploughed), 16), braking);
    body.velocity = scaled(body.velocity, kept);
    body.spin = times(body.spin, kept);
    body.calm += 1u;
    if !is_awake(body) {
        body.position = body.rest_position;
        body.angle = body.rest_angle;
        body.velocity = vec2(0);
        body.spin = 0;
    }
    return body;
}
