// Finds the contacts of a pair. The rule is in src/systems/collapse/cpu/contacts.rs.

#import collapse/blows
#import collapse/pairs
#import collapse/touches
#import gpu/edges
#import gpu/worklists

// Where in the world a cell of a party is.
fn place_of(id: u32, cell: vec2<i32>) -> vec2<i32> {
    return to_world(placement_of(body_or_ground(id)), cell);
}

// For each pair of the workgroup, the score of each contact and, in the low bits, its cell.
var<workgroup> best_touches: array<array<atomic<u32>, 8>, BATCH>;
const CELL_IN_BLOCK: u32 = 1023u;

fn edge_of(side: vec2<i32>) -> u32 {
    return u32(side.x == 0) + 2u * u32(side.x + side.y > 0);
}

fn offer_touches(meeting: Meeting, nth: u32, lane: u32) {
    let first = meeting.first;
    let clash = clash_of(vec2(first.id, meeting.second.id));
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
            if touch.is_found && strike(meeting, clash, nth, own, touch) {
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
    return select(own & CELL_IN_BLOCK, ALL, (own == 0u) | ((contact % 2u == 1u) & is_alike));
}

// Returns the speed at which the contact closes, if it does so within this tick.
fn make_contact(meeting: Meeting, pair: u32, contact: u32, own: vec2<i32>, kept: i32) -> i32 {
    let first = meeting.first;
    let second = meeting.second;
    let touch = touch_of(meeting, own);
    let side = main_step(unturned(first.rotation, turned(second.rotation, -touch.side * ONE)));
    let surface = surface_at(first.id, first.shape, own, side);
    let of_solid = surface_at(second.id, second.shape, touch.cell, touch.side).outward;
    let outward = select(of_solid, touch.side * 64 * ONE, touch.is_powder);
    let apart = turned(second.rotation, outward) - turned(first.rotation, surface.outward);
    let under = part_of(place_of(second.id, touch.cell));
    let above = touch.cell - vec2(0, 1);
    let is_bare = !has_row(matter_at(above).solid & ~holds_at(above, OWNED_PLANE), above.y);
    let is_step = (under.kind == PART_BELT) & (touch.side.y == 0) & is_bare;
    let normal = normalized(select(apart, vec2(touch.side.x, -4), is_step));
    let to_corner = turned(first.rotation, surface.to_corner * (ONE / 2));
    let gap = touch.gap + inner(to_corner - turned(second.rotation, touch.travel), normal);
    let arm = turned(first.rotation, own * ONE - first.centre) + to_corner - normal / 2;
    let approach = -inner(turned(second.rotation, touch.velocity), normal);
    let rebound = times(approach, i32(max(under.bounce, part_of(place_of(first.id, own)).bounce)));
    let apart_by = select(min(-gap / 4, select(ONE / 8, 0, touch.is_powder)), -gap, gap > 0);
    let rebounds = (approach > gap) & (rebound >= i32(SLOWEST_REBOUND));
    let bounced = select(apart_by, rebound, rebounds);
    let goal = select(bounced, min(apart_by, -times(approach, kept)), kept != 0);
    let belt = heading_of(under) * select(0, i32(under.speed), under.kind == PART_BELT);
    moves[pair].contacts[contact] = Contact(
        normal,
        levers_of(body_at(first.id), arm, normal),
        levers_of(body_or_ground(second.id), meeting.offset + arm, normal),
        vec2(0),
        vec2(0),
        vec2(0),
        vec2(goal, inner(belt, perp(normal))),
    );
    return select(0, approach, approach > gap);
}

fn levers_of(body: Body, arm: vec2<i32>, normal: vec2<i32>) -> vec2<i32> {
    return vec2(lever_of(body, arm, normal), lever_of(body, arm, perp(normal)));
}

fn keep_contacts(meeting: Meeting, pair: u32, nth: u32, contact: u32) {
    let second = meeting.second.id;
    let sleeps = (second != GROUND) & !has_flag(second, AWAKE);
    let ids = vec2(meeting.first.id, select(second, GROUND, sleeps));
    let place = best_touch(nth, contact);
    if place != ALL {
        let own = meeting.first.own.low + vec2<i32>(vec2(place / 32u, place % 32u));
        let kept = atomicLoad(&speeds_kept[nth]);
        let approach = max(make_contact(meeting, pair, contact, own, kept), 0);
        let share = share_of_first(ids);
        atomicMax(&bodies.slots[ids.x].work.impact, times(approach, share));
        if ids.y != GROUND {
            atomicMax(&bodies.slots[ids.y].work.impact, times(approach, ONE - share));
        } else if sleeps & (approach > 4 * i32(BODY_GRAVITY)) {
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
        count_shares(pair);
        if (used != 0u) & (second != GROUND) {
            keep_awake(meeting.first.id, second);
            keep_awake(second, meeting.first.id);
        }
    }
}

fn keep_awake(machine: u32, load: u32) {
    if has_flag(machine, BODY_JOINED) & (body_at(machine).calm < SETTLED_AFTER) {
        raise_flags(load, BODY_PRODDED);
    }
}

fn count_shares(pair: u32) {
    let ids = moves[pair].ids;
    let share = i32(moves[pair].used != 0u);
    atomicAdd(&bodies.slots[ids.x].work.shares, share);
    if ids.y != GROUND {
        atomicAdd(&bodies.slots[ids.y].work.shares, share);
    }
}

fn find_contacts(pair: u32, invocation: u32) {
    let nth = invocation / SHARING;
    let lane = invocation % SHARING;
    for (var contact = lane; contact < 8u; contact += SHARING) {
        atomicStore(&best_touches[nth][contact], 0u);
    }
    atomicStore(&speeds_kept[nth], 0);
    workgroupBarrier();
    var meeting: Meeting;
    let touches = (pair != NO_ITEM) & (moves[pair].kind == PAIR_TOUCHING);
    if touches {
        meeting = meeting_of(moves[pair].blocks);
        offer_touches(meeting, nth, lane);
    } else if (pair != NO_ITEM) & (lane == 0u) {
        count_shares(pair);
    }
    workgroupBarrier();
    for (var contact = select(8u, lane, touches); contact < 8u; contact += SHARING) {
        keep_contacts(meeting, pair, nth, contact);
    }
}
