// Lists the tall blocks that have a tile awake.

#import gpu/activity
#import gpu/listing
#import gpu/tick

// When each tall block was last listed.
@resource var<storage, read_write> listed_blocks: array<atomic<u32>>;

// No sweep reaches from one block into another, so one list serves all that a tick has.
fn list_blocks(invocation: u32) {
    let first = invocation * LISTED_TOGETHER;
    let end = min(first + LISTED_TOGETHER, tick.tiles);
    var fresh = 0u;
    for (var tile = first; tile < end; tile += 1u) {
        let youngest = min(age(tile, CHANGED), age(tile, REVISIT));
        fresh |= u32(youngest <= SWEEP_PATIENCE) << (tile - first);
    }
    let blocks = (tick.width + tick.seam_offset + BLOCK_WIDTH - 1u) / BLOCK_WIDTH;
    for (; fresh != 0u; fresh &= fresh - 1u) {
        // A strip overlaps two blocks.
        let strip = (first + firstTrailingBit(fresh)) % tick.strips;
        for (var block = strip; block < min(strip + 2u, blocks); block += 1u) {
            if atomicExchange(&listed_blocks[block], tick.now) != tick.now {
                enlist(FIRST_SIDE, block);
            }
        }
    }
}
