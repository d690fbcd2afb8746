// The test of blocks, bodies, pairs and displaced particles. `Wanting` in
// src/systems/collapse/gpu.rs says what `call.wanting` can be.

#import collapse/bodies
#import gpu/worklists

fn wants_any() -> bool {
    return true;
}

fn is_raised(word: u32) -> bool {
    return word != 0u;
}

// A list that has overflowed counts as empty.
fn length_within(count: u32, room: u32) -> u32 {
    return select(0u, count, count <= room);
}

fn may_be_wanted(item: u32) -> bool {
    let has_ground_changed = is_raised(atomicLoad(&bodies.has_ground_changed));
    var count = bodies.blocks;
    var takes_ground = false;
    switch call.wanting {
        case WANTING_RESHAPED: {
            let may_reshape = has_ground_changed || is_raised(atomicLoad(&bodies.is_any_cut));
            count = select(0u, bodies.old_blocks, may_reshape);
            takes_ground = has_ground_changed;
        }
        case WANTING_MOVING: {
            takes_ground = is_raised(atomicLoad(&bodies.has_strays));
        }
        case WANTING_BODIES: {
            count = bodies.count;
        }
        case WANTING_PAIRS: {
            count = length_within(atomicLoad(&bodies.pairs), tick.room_for_pairs);
        }
        case WANTING_DISPLACED: {
            count = length_within(atomicLoad(&bodies.displaced), tick.room_for_displaced);
        }
        default: {}
    }
    return item < count || (takes_ground && item >= tick.room_for_blocks);
}

fn side_of(item: u32) -> u32 {
    var flags = select(0u, AWAKE | BREAKING, call.wanting == WANTING_AWAKE);
    flags |= select(0u, MOVING, call.wanting == WANTING_MOVING && item < tick.room_for_blocks);
    // After reshaping, every body is sensed, and its blocks do not know it yet.
    let asks_sensed = call.wanting == WANTING_SENSED || call.wanting == WANTING_BODIES;
    flags |= select(0u, SENSED, asks_sensed && bodies.is_reshaped == 0u);
    if flags == 0u {
        return FIRST_SIDE;
    }
    let id = select(body_of(item), item, call.wanting == WANTING_BODIES);
    return select(NO_SIDE, FIRST_SIDE, has_flag(id, flags));
}
