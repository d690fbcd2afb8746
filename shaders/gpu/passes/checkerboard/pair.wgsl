// The 2×2 blocks of the checkerboard. A pair of column words holds 16, upper rows in the even bits,
// and an invocation takes one pair. On a shifted tick the first block reaches into the band above. So
// the passes that write take even and odd bands in turn, and every word has one writer.
//
// The corners are   a b
//                   c d

#import gpu/activity
#import gpu/passes/turn
#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick

// The upper row of each block.
const UPPER: u32 = 0x55555555u;

struct Place {
    tile: u32,
    // The right column. Either may be outside the world.
    x: u32,
    band: u32,
}

fn place_of(workgroup: vec3<u32>, index: u32) -> Place {
    let tile = list_item(turn.list, workgroup, WORKGROUP / PAIRS_IN_TILE, index / PAIRS_IN_TILE);
    return Place(tile, tile % tick.strips * BLOCK_WIDTH + index % PAIRS_IN_TILE * 2u + 1u - tick.shift_x, tile / tick.strips);
}

// Where `moves` has the pair's exchanges.
fn exchanges_index(place: Place) -> u32 {
    return word_index(place.x / 2u, place.band);
}

fn can_exchange(place: Place) -> bool {
    return place.x <= tick.width && place.band < tick.bands;
}

struct Column {
    // The rows of this band's blocks.
    cells: Word,
    inside: u32,
    // The two words as they are stored.
    own: Word,
    above: Word,
}

fn has_own(x: u32, band: u32) -> bool {
    return x < tick.width && band < tick.bands;
}

fn has_above(x: u32, band: u32) -> bool {
    return x < tick.width && band - 1u < tick.bands && tick.shift_y != 0u;
}

fn fetch(x: u32, band: u32) -> Column {
    let own = load_if(has_own(x, band), word_index(x, band));
    let above = load_if(has_above(x, band), word_index(x, band - 1u));
    let inside = select(0u, rows_inside(band) << tick.shift_y, x < tick.width) | u32(has_above(x, band));
    return Column(xor(shifted_down(own, tick.shift_y), shifted_up(above, 31u)), inside, own, above);
}

#if access == "read_write"
// XORs `difference` into the cells.
fn put_back(column: Column, difference: Word, x: u32, band: u32) -> u32 {
    let changed = occupied(difference) | difference.layers[0].x | difference.layers[0].y;
    if (changed >> tick.shift_y) != 0u {
        store(word_index(x, band), xor(column.own, shifted_up(difference, tick.shift_y)));
    }
    if (changed & tick.shift_y) != 0u {
        store(word_index(x, band - 1u), xor(column.above, shifted_down(difference, 31u)));
    }
    return changed;
}
#endif

fn wake_pair(place: Place, rows: u32) {
    wake_around(max(place.x, 1u) - 1u, place.x, place.band, rows >> tick.shift_y);
    wake_around(max(place.x, 1u) - 1u, place.x, place.band - 1u, (rows & tick.shift_y) << 31u);
}
