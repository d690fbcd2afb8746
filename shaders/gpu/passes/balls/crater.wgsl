// Empties the cells that a blast has thrown, or their temperatures.

#import gpu/activity
#import gpu/passes/turn
#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick

// As described in blast.wgsl.
@resource var<storage, read> moves: array<vec4<u32>>;

@compute @workgroup_size(BLOCK_WIDTH)
fn dig_craters(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let tile = list_item(turn.list, workgroup, 1u, 0u);
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    if x >= tick.width || band >= tick.bands {
        return;
    }
    let thrown = moves[word_index(x, band)].x;
    if thrown != 0u {
        store(word_index(x, band), masked(load(word_index(x, band)), ~thrown));
        wake_around(x, x, band, thrown);
    }
}
