// Says what each tile contains, as the union of its materials' traits, so that a kernel can skip
// the tiles that have nothing for it.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import gpu/worklists

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<u32>;

var<workgroup> found: array<atomic<u32>, BATCH>;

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
    var column = first_column;
    loop {
        let index = word_index(left + column, band);
        traits |= traits_in(load_if(index < end, index));
        if index < min(end, arrayLength(&moved)) {
            moved[index] = 0u;
        }
        column += SHARING;
        if column >= BLOCK_WIDTH {
            break;
        }
    }
    return traits;
}

// Each of a tile's invocations asks one of its neighbours.
fn is_neighbour_laden(tile: u32, share: u32) -> bool {
    const_assert SHARING == 8u;
    return may_contain(tile_around(surroundings(tile), share + share / 4u), LADEN);
}

fn take_inventory(tile: u32, invocation: u32) {
    let nth = invocation / SHARING;
    let share = invocation % SHARING;
    atomicStore(&found[nth], 0u);
    workgroupBarrier();
    atomicOr(&found[nth], take_share(tile, share));
    workgroupBarrier();
    if tile == NO_ITEM {
        return;
    }
    // LADEN is not a trait of any material, and laden.wgsl keeps it.
    let laden = contents_of(tile) & LADEN;
    if laden != 0u || is_neighbour_laden(tile, share) {
        mark(tile, FIELDS_MOVED);
    }
    if share == 0u {
        atomicStore(&activity[tile_word(tile, CONTENTS)], atomicLoad(&found[nth]) | laden);
    }
}
