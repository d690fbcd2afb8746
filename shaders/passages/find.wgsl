// Adds valves and pumps to the inventory of the changed tiles, which is not yet up to date.

#import gpu/activity
#import gpu/neighbours

@compute @workgroup_size(2u * TILE_BATCH)
fn find_passages(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) invocation: u32,
) {
    let square = listed_square(workgroup, invocation);
    if square_contains(square, PASSES) {
        atomicOr(&activity[tile_word(square.tile, CONTENTS)], PASSES);
    }
}
