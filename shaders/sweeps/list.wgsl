// Lists the tall blocks that have a tile awake.

#import gpu/activity
#import gpu/listing
#import gpu/tick

// When each tall block was last listed.
@resource var<storage, read_write> listed_blocks: array<atomic<u32>>;

// Brings NEAR up to date around a tile whose inventory may be new. A sleeping neighbour keeps what
// has left, which only costs it a look.
fn spread_inventory(tile: u32) {
    let contents = atomicLoad(&activity[tile_word(tile, CONTENTS)]);
    let own = surroundings(tile);
    var near = 0u;
    for (var n = 0u; n < 9u; n += 1u) {
        let other = tile_around(own, n);
        near |= atomicLoad(&activity[tile_word(other, CONTENTS)]);
        atomicOr(&activity[tile_word(other, NEAR)], contents);
    }
    atomicStore(&activity[tile_word(tile, NEAR)], near);
}

// Comes after row flow. From then on, no particle goes further than the next tile in this tick, and
// no sweep reaches from one block into another.
@compute @workgroup_size(WORKGROUP)
fn list_blocks(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let first = id.x * LISTED_TOGETHER;
    let fresh = fresh_tiles(first, vec2(CHANGED, REVISIT), SWEEP_PATIENCE);
    let blocks = (tick.width + tick.seam_offset + BLOCK_WIDTH - 1u) / BLOCK_WIDTH;
    for (var rest = fresh; rest != 0u; rest &= rest - 1u) {
        let tile = first + firstTrailingBit(rest);
        spread_inventory(tile);
        // A strip overlaps two blocks.
        let strip = tile % tick.strips;
        for (var block = strip; block < min(strip + 2u, blocks); block += 1u) {
            if atomicExchange(&listed_blocks[block], tick.now) != tick.now {
                enlist(call.list, block);
            }
        }
    }
}
