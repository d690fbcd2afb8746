// What a hand or a game does to the body at a cell, between ticks. An invocation takes a body. The
// rule is in src/systems/collapse/handling.rs.

#import collapse/shapes
#import gpu/activity

// For `find_body`, the words of a `State`.
@resource var<storage, read_write> counts: Body;

fn cell_asked_for() -> vec2<i32> {
    return vec2(i32(call.x), i32(call.y));
}

fn handle_body(id: u32) {
    if id >= bodies.count {
        return;
    }
    var body = body_at(id);
    let cell = to_own(placement_of(body), cell_asked_for());
    let is_there = has(shape_of(id), cell);
    var is_gripped = has_flag(id, BODY_GRIPPED);
    if call.how == HANDLING_PUSH && is_there {
        let across = quotient(Wide(call.across_low, call.across_high), body.mass, 0);
        let down = quotient(Wide(call.down_low, call.down_high), body.mass, 0);
        add_kick(id, kick_from(body, cell, vec2(across, down)));
    }
    if call.how == HANDLING_GRAB || call.how == HANDLING_RELEASE {
        is_gripped = is_there && call.how == HANDLING_GRAB;
        body.grip = select(body.grip, to_pair(cell), is_gripped);
    }
    if is_gripped && call.how != HANDLING_PUSH {
        body.hand = to_pair(cell_asked_for());
    }
    set_body(id, body);
    set_flags(id, with_flag(flags_of(id), BODY_GRIPPED, is_gripped));
    if is_there || is_gripped {
        mark(tile_near(body), RESTLESS);
    }
}

fn find_body(id: u32) {
    if id < bodies.count && has(shape_of(id), to_own(placement_of(body_at(id)), cell_asked_for())) {
        counts = body_at(id);
    }
}
