// The test of blocks, pairs and displaced particles. src/systems/collapse/numbers.rs
// says what `call.wanting` can be.

#import collapse/bodies
#import gpu/worklists

fn is_raised(word: u32) -> bool {
    return word != 0u;
}

// A list that has overflowed counts as empty.
fn length_within(count: u32, room: u32) -> u32 {
    return select(0u, count, count <= room);
}

// The first `count` candidates, and perhaps the squares of the ground, which come after the room
// for blocks.
struct Likely {
    count: u32,
    takes_ground: bool,
}

fn likely_items() -> Likely {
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
            takes_ground = is_raised(atomicLoad(&bodies.has_strays)) && bodies.parts_wait == 0u;
        }
        case WANTING_PAIRS: {
            count = length_within(atomicLoad(&bodies.pairs), tick.room_for_pairs);
        }
        case WANTING_DISPLACED: {
            count = length_within(atomicLoad(&bodies.displaced), tick.room_for_displaced);
        }
        default: {}
    }
    return Likely(count, takes_ground);
}

fn wants_any_from(item: u32) -> bool {
    let likely = likely_items();
    return item < likely.count || likely.takes_ground;
}

fn may_be_wanted(item: u32) -> bool {
    let likely = likely_items();
    return item < likely.count || (likely.takes_ground && item >= tick.room_for_blocks);
}

// After reshaping, every body is sensed, and its blocks do not know it yet.
fn side_of(item: u32) -> u32 {
    var flag = select(0u, SENSED, call.wanting == WANTING_SENSED && bodies.is_reshaped == 0u);
    flag |= select(0u, MOVING, call.wanting == WANTING_MOVING && item < tick.room_for_blocks);
    return select(NO_SIDE, FIRST_SIDE, (flags_of(body_of(item)) & flag) == flag);
}
