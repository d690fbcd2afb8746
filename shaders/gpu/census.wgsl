// Counts over the whole world. One invocation counts one tile.

#import gpu/activity
#import gpu/planes
#import gpu/tick

@resource var<storage, read_write> counts: array<atomic<u32>>;

// The cells of each slot but the empty one.
@compute @workgroup_size(64)
fn census(@builtin(global_invocation_id) id: vec3<u32>) {
    let band = id.x / tick.strips;
    if band >= tick.bands {
        return;
    }
    let left = id.x % tick.strips * BLOCK_WIDTH;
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

// Makes the first count 1 if any tile is awake.
@compute @workgroup_size(64)
fn find_awake(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= tick.tiles {
        return;
    }
#for which in waking_marks
    if has_word({{ which }}) && age(id.x, {{ which }}) <= LONGEST_PATIENCE {
        atomicStore(&counts[0], 1u);
    }
#endfor
}
