// Says what each tile contains, as the union of its materials' traits, so that a kernel can skip
// the tiles that have nothing for it.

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
    while rest != 0u {
        let slot = first_slot(cells, rest);
        traits |= trait_bits(slot);
        rest &= ~rows_of(cells, slot);
    }
    return traits;
}

// The traits in every SHARING-th column of a tile. Every tile that a particle has moved into comes
// here, so this also clears `moved`.
fn take_share(tile: u32, first_column: u32) -> u32 {
    let band = tile / tick.strips;
    if band >= tick.bands {
        return 0u;
    }
    let left = tile % tick.strips * BLOCK_WIDTH;
    let end = word_index(min(left + BLOCK_WIDTH, tick.width), band);
    var traits = 0u;
    for (var index = word_index(left + first_column, band); index < end; index += SHARING) {
        traits |= traits_in(load(index));
        if index < arrayLength(&moved) {
            moved[index] = 0u;
        }
    }
    return traits;
}

@compute @workgroup_size(TILE_BATCH * SHARING)
fn take_inventory(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) index: u32,
) {
    let nth = index / SHARING;
    let tile = list_item(workgroup, TILE_BATCH, nth);
    atomicStore(&found[nth], 0u);
    workgroupBarrier();
    atomicOr(&found[nth], take_share(tile, index % SHARING));
    workgroupBarrier();
    if tile != NO_ITEM && index % SHARING == 0u {
        // LADEN is not a trait of any material, and laden.wgsl keeps it.
        let laden = atomicLoad(&activity[tile_word(tile, CONTENTS)]) & LADEN;
        atomicStore(&activity[tile_word(tile, CONTENTS)], atomicLoad(&found[nth]) | laden);
    }
}
