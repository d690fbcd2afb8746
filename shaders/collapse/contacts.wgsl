// Finds the contacts of a pair. The rule is in src/systems/collapse/cpu/contacts.rs.

#import collapse/bearing
#import collapse/pairs
#import collapse/surfaces
#import gpu/edges
#import gpu/worklists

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

fn body_or_ground(id: u32) -> Body {
    if id == GROUND {
        return ground_body();
    }
    return body_at(id);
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
    let has_powder = second.id == GROUND && meets_powder(a);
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
    if found.z == 0 && meeting.has_powder && full.y != 0u {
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
    let steps = select(0, 1 << halvings, is_in_reach || meeting.second.id == GROUND);
    for (var step = 1; step <= steps && touch.gap >= 0; step += 1) {
        let travel = (touch.velocity >> vec2(halvings)) * step;
        let found = nearest_firm(meeting, touch.point + travel);
        let offset = touch.point + travel - found.xy * ONE;
        if found.z != 0 && longest(offset) - ONE < touch.gap {
            touch.travel = travel;
            touch.cell = found.xy;
            touch.is_powder = found.z == 2;
            touch.side = main_step(offset);
            touch.gap = longest(offset) - ONE;
        }
    }
    let is_own = meeting.second.id == GROUND || is_in(meeting.second.own, touch.cell);
    touch.is_found = touch.gap < ONE && is_own;
    return touch;
}

// For each pair of the workgroup, the score of each contact and, in the low bits, its cell.
var<workgroup> best_touches: array<array<atomic<u32>, 8>, BATCH>;
const CELL_IN_BLOCK: u32 = 1023u;

fn edge_of(side: vec2<i32>) -> u32 {
    return u32(side.x == 0) + 2u * u32(side.x + side.y > 0);
}

fn offer_touches(meeting: Meeting, nth: u32, lane: u32) {
    let first = meeting.first;
    let origin = untouched(meeting, first.own.low).point;
    for (var top = first_word(first.own, lane); top.x <= first.own.high.x; top.x += i32(SHARING)) {
        let rows = word_at(first.shape, top);
        var inner_rows = ALL;
        for (var edge = 0u; edge < 4u; edge += 1u) {
            let other = word_at(first.shape, top + vec2<i32>(step_across(edge)) * vec2(1, 32));
            inner_rows &= facing(rows, other, edge);
        }
        for (var rim = rows & ~inner_rows; rim != 0u; rim &= rim - 1u) {
            let own = first_of(rim, top);
            let touch = touch_of(meeting, own);
            if touch.is_found {
                let depth = -8 * (touch.gap - dot(touch.travel, touch.side));
                let along = dot(touch.point - origin, perp(touch.side));
                let scores = vec2<u32>(((vec2(-along, along) + depth) >> vec2(4u)) + (1 << 21));
                let place = u32(dot(own - first.own.low, vec2(32, 1)));
#for end in range(2)
                let contact{{ end }} = 2u * edge_of(touch.side) + {{ end }}u;
                atomicMax(&best_touches[nth][contact{{ end }}], (scores[{{ end }}] << 10u) | place);
#endfor
            }
        }
    }
}

// The cell that a contact has been given to, or ALL. One cell makes only one contact.
fn best_touch(nth: u32, contact: u32) -> u32 {
    let own = atomicLoad(&best_touches[nth][contact]);
    let is_alike = ((own ^ atomicLoad(&best_touches[nth][contact & ~1u])) & CELL_IN_BLOCK) == 0u;
    return select(own & CELL_IN_BLOCK, ALL, own == 0u || (contact % 2u == 1u && is_alike));
}

// Returns the speed at which the contact closes, if it does so within this tick.
fn make_contact(meeting: Meeting, pair: u32, contact: u32, own: vec2<i32>) -> i32 {
    let first = meeting.first;
    let second = meeting.second;
    let touch = touch_of(meeting, own);
    let side = main_step(unturned(first.rotation, turned(second.rotation, -touch.side * ONE)));
    let surface = surface_at(first.id, first.shape, own, side);
    let of_solid = surface_at(second.id, second.shape, touch.cell, touch.side).outward;
    let outward = select(of_solid, touch.side * 64 * ONE, touch.is_powder);
    let apart = turned(second.rotation, outward) - turned(first.rotation, surface.outward);
    let normal = normalized(apart);
    let to_corner = turned(first.rotation, surface.to_corner * (ONE / 2));
    let gap = touch.gap + inner(to_corner - turned(second.rotation, touch.travel), normal);
    let arm = turned(first.rotation, own * ONE - first.centre) + to_corner - normal / 2;
    moves[pair].contacts[contact] = Contact(
        normal,
        levers_of(body_at(first.id), arm, normal),
        levers_of(body_or_ground(second.id), meeting.offset + arm, normal),
        vec2(0),
        vec2(0),
        vec2(0),
        select(min(-gap / 4, select(ONE / 8, 0, touch.is_powder)), -gap, gap > 0),
    );
    let approach = -inner(turned(second.rotation, touch.velocity), normal);
    return select(0, approach, approach > gap);
}

fn levers_of(body: Body, arm: vec2<i32>, normal: vec2<i32>) -> vec2<i32> {
    return vec2(lever_of(body, arm, normal), lever_of(body, arm, perp(normal)));
}

fn keep_contacts(meeting: Meeting, pair: u32, nth: u32, contact: u32) {
    let second = meeting.second.id;
    let sleeps = second != GROUND && !has_flag(second, AWAKE);
    let ids = vec2(meeting.first.id, select(second, GROUND, sleeps));
    let place = best_touch(nth, contact);
    if place != ALL {
        let own = meeting.first.own.low + vec2<i32>(vec2(place / 32u, place % 32u));
        let approach = max(make_contact(meeting, pair, contact, own), 0);
        let share = share_of_first(ids);
        atomicMax(&bodies.slots[ids.x].work.impact, times(approach, share));
        if ids.y != GROUND {
            atomicMax(&bodies.slots[ids.y].work.impact, times(approach, ONE - share));
        } else if sleeps && approach > 4 * i32(BODY_GRAVITY) {
            raise_flags(second, BODY_PRODDED);
        }
    }
    if contact == 0u {
        var used = 0u;
        for (var each = 0u; each < 8u; each += 1u) {
            used |= u32(best_touch(nth, each) != ALL) << each;
        }
        moves[pair].used = used;
        moves[pair].ids = ids;
        atomicAdd(&bodies.slots[ids.x].work.shares, i32(used != 0u));
        if ids.y != GROUND {
            atomicAdd(&bodies.slots[ids.y].work.shares, i32(used != 0u));
        }
    }
}

fn find_contacts(pair: u32, invocation: u32) {
    let nth = invocation / SHARING;
    let lane = invocation % SHARING;
    for (var contact = lane; contact < 8u; contact += SHARING) {
        atomicStore(&best_touches[nth][contact], 0u);
    }
    workgroupBarrier();
    var meeting: Meeting;
    if pair != NO_ITEM {
        meeting = meeting_of(moves[pair].blocks);
        offer_touches(meeting, nth, lane);
    }
    workgroupBarrier();
    for (var contact = select(lane, 8u, pair == NO_ITEM); contact < 8u; contact += SHARING) {
        keep_contacts(meeting, pair, nth, contact);
    }
}
