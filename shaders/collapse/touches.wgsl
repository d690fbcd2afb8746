// What a cell of one body runs into. The rule is in src/systems/collapse/cpu/contacts.rs.

#import collapse/bearing
#import collapse/surfaces

// A body, as far as contacts concern it.
struct Party {
    id: u32,
    shape: Shape,
    own: Bounds,
    centre: vec2<i32>,
    rotation: Rotation,
    turning_speed: i32,
}

struct Meeting {
    first: Party,
    second: Party,
    // Of the first, as against the second.
    offset: vec2<i32>,
    velocity: vec2<i32>,
    has_powder: bool,
}

fn party_of(block: Block, body: Body) -> Party {
    let rotation = rotation_by(body.angle);
    return Party(block.id, block.shape, block.own, body.centre, rotation, turning_speed(body));
}

fn meeting_of(blocks: vec2<u32>) -> Meeting {
    let first = block_in(bodies.half, blocks.x);
    let second = block_in(bodies.half, blocks.y);
    let a = body_at(first.id);
    let b = body_or_ground(second.id);
    let has_powder = second.id == GROUND && meets_powder(first.id);
    let offset = a.position - b.position;
    let velocity = a.velocity - b.velocity;
    return Meeting(party_of(first, a), party_of(second, b), offset, velocity, has_powder);
}

struct Touch {
    is_found: bool,
    point: vec2<i32>,
    velocity: vec2<i32>,
    travel: vec2<i32>,
    cell: vec2<i32>,
    is_powder: bool,
    side: vec2<i32>,
    gap: i32,
}

// It has only its point and its velocity.
fn untouched(meeting: Meeting, own: vec2<i32>) -> Touch {
    let arm = turned(meeting.first.rotation, own * ONE - meeting.first.centre);
    let other_arm = meeting.offset + arm;
    let velocity = meeting.velocity + scaled(perp(arm), meeting.first.turning_speed)
        - scaled(perp(other_arm), meeting.second.turning_speed);
    var touch: Touch;
    touch.point = unturned(meeting.second.rotation, other_arm) + meeting.second.centre;
    touch.velocity = unturned(meeting.second.rotation, velocity);
    return touch;
}

// What is nearest to a point, as `nearest_of` gives it. The third part is 2 for a grain.
fn nearest_firm(meeting: Meeting, point: vec2<i32>) -> vec3<i32> {
    var full = vec2(0u);
    for (var column = 0u; column < 3u; column += 1u) {
        let top = rounded(point) + vec2(i32(column), 0) - 1;
        let rows = firm_cells(meeting.second.id, meeting.second.shape, top);
        full |= (rows & vec2(7u)) << vec2(3u * column);
    }
    var found = nearest_of(full.x, point);
    if (found.z == 0) & meeting.has_powder & (full.y != 0u) {
        found = nearest_of(full.y, point);
        let placed = placement_of(body_at(meeting.first.id));
        found.z *= select(0, 2, bears(meeting.first.shape, placed, found.xy));
    }
    return found;
}

fn touch_of(meeting: Meeting, own: vec2<i32>) -> Touch {
    var touch = untouched(meeting, own);
    touch.gap = ONE;
    let speed = longest(touch.velocity);
    let halvings = u32(speed > ONE) + u32(speed > 2 * ONE) + u32(speed > 4 * ONE);
    let is_in_reach = is_in(grown(meeting.second.own, 3 + speed / ONE), rounded(touch.point));
    let steps = select(0, 1 << halvings, is_in_reach | (meeting.second.id == GROUND));
    for (var step = 1; step <= steps && touch.gap >= 0; step += 1) {
        let travel = (touch.velocity >> vec2(halvings)) * step;
        let found = nearest_firm(meeting, touch.point + travel);
        let offset = touch.point + travel - found.xy * ONE;
        if (found.z != 0) & (longest(offset) - ONE < touch.gap) {
            touch.travel = travel;
            touch.cell = found.xy;
            touch.is_powder = found.z == 2;
            touch.side = main_step(offset);
            touch.gap = longest(offset) - ONE;
        }
    }
    let is_own = (meeting.second.id == GROUND) | is_in(meeting.second.own, touch.cell);
    touch.is_found = (touch.gap < ONE) & is_own;
    return touch;
}
