// Says what each tile holds, as the union of its materials' traits, so that a pass can skip the
// tiles that have nothing for it.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import gpu/worklists

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<u32>;

// The invocations that share a tile.
const SHARING: u32 = 8u;

var<workgroup> found: array<atomic<u32>, TILE_BATCH>;

fn traits_in(cells: Word) -> u32 {
    var traits = 0u;
    var rest = occupied(cells);
    loop {
        let slot = first_slot(cells, rest);
        traits |= trait_bits(slot);
        rest &= ~rows_of(cells, slot);
        if rest == 0u {
            break;
        }
    }
    return traits;
}

// Every tile that a particle has moved into comes here, so this also clears `moved`.
@compute @workgroup_size(TILE_BATCH * SHARING)
fn take_inventory(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let tile = list_item(workgroup, TILE_BATCH, index / SHARING);
    let band = tile / tick.strips;
    var x = tile % tick.strips * BLOCK_WIDTH + index % SHARING;
    let end = select(0u, min(x + BLOCK_WIDTH - index % SHARING, tick.width), band < tick.bands);
    let start = word_index(0u, band);
    var traits = 0u;
    atomicStore(&found[index / SHARING], 0u);
    workgroupBarrier();
    loop {
        traits |= traits_in(load_if(x < end, start + x));
        if x < end && start + x < arrayLength(&moved) {
            moved[start + x] = 0u;
        }
        x += SHARING;
        if x >= end {
            break;
        }
    }
    atomicOr(&found[index / SHARING], traits);
    workgroupBarrier();
    if tile != NO_ITEM && index % SHARING == 0u {
        let warmth = atomicLoad(&activity[tile_word(tile, CONTENTS)]) & LADEN;
        atomicStore(&activity[tile_word(tile, CONTENTS)], atomicLoad(&found[index / SHARING]) | warmth);
    }
}
