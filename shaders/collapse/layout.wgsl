// Gives the children their ids, and then their blocks. One workgroup does each, by prefix sums over
// its invocations' stretches of a list.

#import collapse/pieces
#import gpu/scan

const SCANNED: u32 = SHARING;

// The first of an invocation's share of so many things, and the end of that share.
fn stretch_of(count: u32, invocation: u32) -> vec2<u32> {
    let each = (count + SHARING - 1u) / SHARING;
    return min(vec2(invocation, invocation + 1u) * each, vec2(count));
}

// The old blocks, and then those of the ground.
fn nth_parent_block(nth: u32) -> u32 {
    return select(nth, nth - bodies.old_blocks + tick.room_for_blocks, nth >= bodies.old_blocks);
}

fn number_children(item: u32, invocation: u32) {
    let is_any_loose = atomicLoad(&bodies.is_any_loose) != 0u;
    let is_reshaped = is_any_loose || atomicLoad(&bodies.is_any_cut) != 0u;
    let of_ground = select(0u, bin_count(), is_any_loose);
    let stretch = stretch_of(select(0u, bodies.old_blocks + of_ground, is_reshaped), invocation);
    var own = 0u;
    for (var nth = stretch.x; nth < stretch.y; nth += 1u) {
        own += block_note(nth_parent_block(nth), CHILDREN);
    }
    let end = running_total(vec2(own, 0u), invocation).x;
    var child = end - own;
    for (var nth = stretch.x; nth < stretch.y; nth += 1u) {
        child += atomicExchange(&moves[nth_parent_block(nth) * BLOCK_NOTES + CHILDREN], child);
    }
    if invocation == SHARING - 1u {
        child_count = min(end, tick.room_for_blocks);
        bodies.is_reshaped = u32(is_reshaped);
        bodies.count = select(bodies.count, child_count, is_reshaped);
    }
    workgroupBarrier();
    for (var id = invocation; id < child_count; id += SHARING) {
#for axis in range(2)
        atomicStore(&bodies.slots[id].work.low[{{ axis }}], 1 << 30);
        atomicStore(&bodies.slots[id].work.high[{{ axis }}], -1 << 30);
#endfor
        atomicStore(&bodies.slots[id].work.has_grown, 0u);
    }
}

var<workgroup> child_count: u32;
// How many children have room, and their blocks.
var<workgroup> admitted: array<atomic<u32>, 2>;

fn size_of_child(child: u32) -> vec2<i32> {
    let x = atomicLoad(&bodies.slots[child].work.high[0]);
    return vec2(x, atomicLoad(&bodies.slots[child].work.high[1])) - low_corner_of(child) + 1;
}

// Writes a child's record into the new half.
fn inherit(child: u32, first_block: u32) {
    let parent = bodies.slots[child].work.parent;
    let half = 1u - bodies.old_half;
    let low = low_corner_of(child);
    var body = ground_body();
    body.pivot = low;
    body.at = low;
#for place in ["centre", "position", "rest_position"]
    body.{{ place }} = low * ONE;
#endfor
    var kick = vec3(0);
    var flags = BODY_UNWEIGHED;
    if parent != GROUND {
        body = body_at(parent);
        kick = kick_of(parent);
        flags = flags_of(parent);
    }
    let has_grown = atomicLoad(&bodies.slots[child].work.has_grown) != 0u;
    flags |= select(0u, BODY_UNWEIGHED, has_grown || (flags & BODY_CUT) != 0u);
    flags &= select(~BODY_CUT, ALL, has_grown);
    flags |= select(0u, NEAR_LIQUID | NEAR_POWDER, (flags & BODY_UNWEIGHED) != 0u);
    if has_grown {
        body.angle = body.placed_angle;
        body.rest_angle = body.placed_angle;
    }
    body.size = size_of_child(child);
    body.pivot -= low;
    body.centre -= low * ONE;
    if (flags & BODY_GRIPPED) != 0u {
        body.grip = to_pair(from_pair(body.grip) - low);
    }
    bodies.slots[child].records[half].body = body;
    bodies.slots[child].records[half].first_block = first_block;
    atomicStore(&bodies.slots[child].records[half].flags, flags);
#for n in range(3)
    atomicStore(&bodies.slots[child].records[half].kick[{{ n }}], kick[{{ n }}]);
#endfor
}

fn lay_out_children(item: u32, invocation: u32) {
    let is_reshaped = bodies.is_reshaped != 0u;
    let stretch = stretch_of(select(0u, bodies.count, is_reshaped), invocation);
    atomicStore(&admitted[invocation % 2u], 0u);
    // Sums stop just past the room, so that they cannot wrap round.
    let too_many = tick.room_for_blocks + 1u;
    var own = 0u;
    for (var child = stretch.x; child < stretch.y; child += 1u) {
        own = min(own + blocks_for(size_of_child(child)), too_many);
    }
    var end = running_total(vec2(own, 0u), invocation).x - own;
    for (var child = stretch.x; child < stretch.y && end < too_many; child += 1u) {
        let first_block = end;
        end += blocks_for(size_of_child(child));
        if end < too_many {
            inherit(child, first_block);
            atomicMax(&admitted[0], child + 1u);
            atomicMax(&admitted[1], end);
        }
    }
    storageBarrier();
    workgroupBarrier();
    let half = 1u - bodies.old_half;
    let blocks = atomicLoad(&admitted[1]);
    for (var word = invocation * 8u; word < blocks * 32u; word += SHARING * 8u) {
#for n in range(8)
        atomicStore(&shapes[half * tick.room_for_blocks * 32u + word + {{ n }}u], 0u);
#endfor
    }
    if invocation == 0u && is_reshaped {
        bodies.half = half;
        bodies.count = atomicLoad(&admitted[0]);
        bodies.blocks = blocks;
    }
}
