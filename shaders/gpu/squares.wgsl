// The world in squares of 32 by 32 cells, two to a tile. Buffers that go by squares have a word for each
// column of each band, with the bands padded to whole squares.

#import gpu/bits
#import gpu/passes/worklists
#import gpu/tick

// Copies, since a software driver fetches a uniform lane by lane inside a loop.
var<private> width: u32;
var<private> bands: u32;
var<private> squares_across: u32;
var<private> padded_words: u32;
var<private> now: u32;

fn enter_world() {
    width = tick.width;
    bands = tick.bands;
    squares_across = (tick.width + 31u) / 32u;
    padded_words = squares_across * 32u * tick.bands;
    now = tick.now;
}

fn padded_index(x: u32, band: u32) -> u32 {
    return band * squares_across * 32u + x;
}

fn has_word_at(x: u32, band: u32) -> bool {
    return x < width && band < bands;
}

struct Square {
    index: u32,
    tile: u32,
    // Its first column.
    x: u32,
    band: u32,
    is_inside: bool,
}

fn square_of(tile: u32, half: u32) -> Square {
    let x = tile % tick.strips * BLOCK_WIDTH + half * 32u;
    let band = tile / tick.strips;
    return Square(band * squares_across + x / 32u, tile, x, band, has_word_at(x, band));
}

#if not LISTING
// For a workgroup of 2 * CHANGED_TILES invocations, each of which takes a square.
fn listed_square(list: u32, workgroup: vec3<u32>, invocation: u32) -> Square {
    enter_world();
    return square_of(list_item(list, workgroup, CHANGED_TILES, invocation / 2u), invocation % 2u);
}
#endif
