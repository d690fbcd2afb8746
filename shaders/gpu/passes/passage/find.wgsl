// Adds valves and pumps to the inventory of the changed tiles, which is not yet up to date.

#import gpu/activity
#import gpu/neighbours
#import gpu/passes/turn

@compute @workgroup_size(2u * CHANGED_TILES)
fn find_passages(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(turn.list, workgroup, invocation);
    if square_holds(square, PASSES) {
        atomicOr(&activity[tile_word(square.tile, HOLDS)], PASSES);
    }
}
