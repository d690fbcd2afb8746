// The ends of joints. Between ticks each is a cell of a body, so that it moves with that.
// A tick may renumber the bodies, and so finds it afresh by its place in the world.

#import collapse/bodies

// In place of a joint's power: another has been fitted where it was.
const REPLACED: u32 = 2u;

// Where an end was as the tick began.
fn earlier_place(id: u32, cell: vec2<i32>) -> vec2<i32> {
    if id == GROUND {
        return cell;
    }
    return to_world(placement_of(bodies.slots[id].records[bodies.old_half].body), cell);
}
