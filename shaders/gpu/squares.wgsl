// The world in squares of 32 by 32 cells, two to a tile. Buffers that go by squares have a word for
// each column of each band, with the bands padded to whole squares.

#import gpu/bits
#import gpu/tick

fn padded_index(x: u32, band: u32) -> u32 {
    return band * tick.squares_across * 32u + x;
}

fn has_word_at(x: u32, band: u32) -> bool {
    return x < tick.width && band < tick.bands;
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
    return Square(band * tick.squares_across + x / 32u, tile, x, band, has_word_at(x, band));
}
