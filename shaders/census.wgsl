// Counts the cells of each slot but the empty one. One invocation counts one tile.

@resource var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(64)
fn census(@builtin(global_invocation_id) id: vec3<u32>) {
    let band = id.x / tick.strips;
    let left = id.x % tick.strips * BLOCK_WIDTH;
    var slot = 0u;
    var count = 0u;
    for (var x = left; x < min(left + BLOCK_WIDTH, tick.width) && band < tick.bands; x += 1u) {
        let word = load(word_index(x, band));
        count += countOneBits(rows_of(word, slot) & occupied(word));
        for (var rest = occupied(word) & ~rows_of(word, slot); rest != 0u; rest &= ~rows_of(word, slot)) {
            atomicAdd(&counts[slot], count);
            slot = slot_of(cell_at(word, firstTrailingBit(rest)));
            count = countOneBits(rows_of(word, slot));
        }
    }
    atomicAdd(&counts[slot], count);
}
