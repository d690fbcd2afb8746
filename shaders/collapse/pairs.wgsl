// The pairs of blocks that may touch, with their contacts. src/systems/collapse/cpu/contacts.rs
// explains them. Their order varies, and no result depends on it.

#import collapse/bodies

// All but the first have a value along the normal, and one across it.
struct Contact {
    normal: vec2<i32>,
    first_levers: vec2<i32>,
    second_levers: vec2<i32>,
    impulses: vec2<i32>,
    // What those were after the passes of the latest round.
    solved: vec2<i32>,
    // The impulse that changes the speed between the bodies by one.
    hardness: vec2<i32>,
    goals: vec2<i32>,
}

struct Pair {
    // The second is GROUND for the ground.
    blocks: vec2<u32>,
    // The second is GROUND for a body that sleeps, too.
    ids: vec2<u32>,
    // One over the number of pairs that each body is in.
    parts: vec2<i32>,
    // A bit for each contact that it has.
    used: u32,
    yielding: i32,
    // One of the numbers that start with PAIR.
    kind: u32,
    // The limit of a joint's drive: at first a speed of the first body, and then an impulse.
    most: i32,
    // What the solver's latest round added to the velocity and the spin of either body.
    changes: array<array<i32, 3>, 2>,
    // For each way that a cell can face, one at either end.
    contacts: array<Contact, 8>,
}

@resource var<storage, read_write> moves: array<Pair>;

// The part of any change of speed between two bodies that falls to the first.
fn share_of_first(ids: vec2<u32>) -> i32 {
    let second = bodies.slots[ids.y].work.moving_mass;
    let share = quotient(second, plus(second, bodies.slots[ids.x].work.moving_mass), 16);
    return select(share, ONE, ids.y == GROUND);
}
