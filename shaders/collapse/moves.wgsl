// The placements that a body tries, and its move to the one that it takes. The rule is in
// src/systems/collapse/cpu/moving.rs and moves.rs.

#import collapse/matter

// The first so many are the aim with a nudge, and the others steps without a turn.
const NUDGED: u32 = 8u;
const OPTIONS: u32 = 12u;
const EVERY_OPTION: u32 = (1u << OPTIONS) - 1u;

struct Options {
    present: Placement,
    aim: Placement,
    // To the placement nearest to the pose, with the present angle.
    way: vec2<i32>,
}

fn nearest_at(body: Body, pivot: vec2<i32>, rotation: Rotation) -> vec2<i32> {
    return rounded(body.position + turned(rotation, pivot * ONE - body.centre));
}

fn options_at(body: Body, angle: i32) -> Options {
    let present = placement_of(body);
    let pivot = select(rounded(body.centre), body.pivot, angle == present.angle);
    var aim = placement(pivot, vec2(0), angle);
    aim.at = nearest_at(body, pivot, aim.rotation);
    return Options(present, aim, nearest_at(body, body.pivot, present.rotation) - body.at);
}

fn options_of(id: u32) -> Options {
    return options_at(body_at(id), bodies.slots[id].work.aim_angle);
}

// From the aim or from the present placement.
fn offset_of(options: Options, nth: u32) -> vec2<i32> {
    // NUDGES, as a hexadecimal digit for each, from the right. Each is 2 more than it stands for.
    let nudge = vec2<i32>((vec2(0x22313122u, 0x03112212u) >> vec2(4u * nth)) & vec2(15u)) - 2;
    let unit = sign(options.way) * select(vec2(0, 1), vec2(1, 0), nth == NUDGED + 3u);
    let step = select(select(options.way, options.way / 2, nth > NUDGED), unit, nth > NUDGED + 1u);
    return select(step, nudge, nth < NUDGED);
}

fn option_at(options: Options, nth: u32) -> Placement {
    var option = options.present;
    if nth < NUDGED {
        option = options.aim;
    }
    option.at += offset_of(options, nth);
    return option;
}

struct Move {
    // False if every placement has been ruled out.
    is_made: bool,
    shape: Shape,
    start: Placement,
    end: Placement,
}

// The strays that fall are the ground's move.
fn move_of(id: u32) -> Move {
    if id == GROUND {
        let present = placement(vec2(0), vec2(0), 0);
        return Move(true, ground_shape(), present, placement(vec2(0), vec2(0, 1), 0));
    }
    let nth = countTrailingZeros(~atomicLoad(&bodies.slots[id].work.ruled_out));
    let options = options_of(id);
    let is_made = nth < OPTIONS && has_flag(id, MOVING);
    return Move(is_made, shape_of(id), options.present, option_at(options, nth));
}

fn was_at(own: Move, at: vec2<i32>) -> bool {
    return has(own.shape, to_own(own.start, at));
}

fn covers(own: Move, at: vec2<i32>) -> bool {
    return has(own.shape, to_own(own.end, at));
}

fn carried(own: Move, at: vec2<i32>) -> vec2<i32> {
    return to_world(own.end, to_own(own.start, at));
}

const NO_CELL: vec2<i32> = vec2(-1);

fn first_on_way(shape: Shape, start: vec2<i32>, end: vec2<i32>) -> vec2<i32> {
    var found = NO_CELL;
    var way = way_between(start, end);
    let may_meet = all((max(start, end) >= vec2(0)) & (min(start, end) < shape.size));
    while may_meet && goes_on(way) && found.x < 0 {
        way = stepped(way);
        found = select(NO_CELL, way.at, has(shape, way.at));
    }
    return found;
}

fn first_over(own: Move, at: vec2<i32>) -> vec2<i32> {
    return first_on_way(own.shape, to_own(own.start, at), to_own(own.end, at));
}

fn area_of(own: Move, block: Bounds) -> Bounds {
    return both(bounds_of(own.start, block), bounds_of(own.end, block));
}
