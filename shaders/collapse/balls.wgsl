// What a ball does to the body that it is about to hit, and what a moving body does to a ball. The
// rule is in src/systems/collapse/cpu/pushes.rs.

#import balls/ledger
#import collapse/passing
#import gpu/activity
#import records/solid

fn hit_body(ball: Ball) {
    let end = ball.point + ((vec2<i32>(ball.fraction) + ball.velocity) >> vec2(FRACTION_BITS));
    var way = way_between(ball.point, end);
    var is_hit = false;
    while goes_on(way) && !is_hit {
        way = stepped(way);
        is_hit = !has_row(empty_rows(way.at), way.at.y);
    }
    if !is_hit || !has_row(holds_at(way.at, OWNED_PLANE), way.at.y) {
        return;
    }
    let id = owner_of(bodies.half, bodies.is_reshaped, way.at);
    let body = body_at(id);
    let density = i32(solid_record((ball.cell & CELL_BITS) >> SHADE_BITS).density);
    let speed = ball.velocity / (1 << (FRACTION_BITS - 16u)) - body.velocity;
    let total = plus(body.mass, wide(density));
    let across = quotient(product(speed.x, density), total, 0);
    let gain = vec2(across, quotient(product(speed.y, density), total, 0));
    add_kick(id, kick_from(body, to_own(placement_of(body), way.at), gain));
    mark(tile_near(body), RESTLESS);
}

// Where a ball goes. If it cannot go along with one body, all that pass over it are called off.
fn carried_along(at: vec2<i32>) -> vec2<i32> {
    var only = GROUND;
    var near = before_first_passing(at);
    var is_stuck = false;
    while next_near(&near) {
        if passes(near.block, at) {
            if only != GROUND {
                raise_flags(only, CALLED_OFF);
                is_stuck = true;
            }
            only = body_of(near.block);
        }
    }
    if only == GROUND {
        return at;
    }
    let end = carried(move_of(only), at);
    is_stuck |= is_passed_by_other(only, end);
    var way = way_between(at, end);
    while goes_on(way) && !is_stuck {
        way = stepped(way);
        is_stuck = is_solid(way.at);
    }
    if is_stuck {
        raise_flags(only, CALLED_OFF);
    }
    return select(end, at, is_stuck);
}

fn meet_bodies(id: u32) {
    if id >= ledger.count || bodies.count == 0u {
        return;
    }
    var ball = from_stored(balls[ledger.start + id]);
    if ball.wait == 0u && (ball.cell & RISING) == 0u {
        hit_body(ball);
    }
    if !is_solid(ball.point) {
        ball.point = carried_along(ball.point);
        balls[ledger.start + id] = to_stored(ball);
    }
}
