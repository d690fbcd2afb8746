// Counts over the whole world. One invocation counts one tile.

#import gpu/planes
#import gpu/tick

@resource var<storage, read_write> counts: array<atomic<u32>>;

// The cells of each slot but the empty one.
fn census(tile: u32) {
    let band = tile / tick.strips;
    if band >= tick.bands {
        return;
    }
    let left = tile % tick.strips * BLOCK_WIDTH;
    // Neighbouring words mostly have the same material, so the count is added only when it changes.
    var slot = 0u;
    var count = 0u;
    for (var x = left; x < min(left + BLOCK_WIDTH, tick.width); x += 1u) {
        let word = load(word_index(x, band));
        count += countOneBits(rows_of(word, slot) & occupied(word));
        var rest = occupied(word) & ~rows_of(word, slot);
        while rest != 0u {
            atomicAdd(&counts[slot], count);
            slot = first_slot(word, rest);
            count = countOneBits(rows_of(word, slot));
            rest &= ~rows_of(word, slot);
        }
    }
    atomicAdd(&counts[slot], count);
}
