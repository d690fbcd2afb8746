// What the kernels of pressure keep between them.

#import gpu/squares

// In this order:
// - for each word of the grid, the best bid for a top in it, or 0
// - for each column, a bit for each band in which it has a top
// - for each square, LEAK_WORDS as below
// - for each band, the tick on which a tile of it was last WETTED or BIDDEN
@resource var<storage, read_write> hydraulics: array<atomic<u32>>;

fn best_bid_word(x: u32, band: u32) -> u32 {
    return padded_index(x, band);
}

// It serves 32 bands.
fn tops_word(x: u32, band: u32) -> u32 {
    return tick.padded_words + padded_index(x, band / 32u);
}

fn leak_word(square: u32, word: u32) -> u32 {
    return tops_word(0u, tick.bands + 31u) + square * LEAK_WORDS + word;
}

// A square's first words are masks of rows: those that a leak can pass from edge to edge,
const THROUGH: u32 = 0u;
// those that take a leak out of the square, for each way,
const OUTWARD: u32 = 1u;
// and those that bring one in, for each way.
const INWARD: u32 = 3u;
// The others are of columns: those that may have a cell on a lake's rim, those that have one
// unless a lake goes on under the square, and those in which a lake is over an empty cell.
const RIM_COLUMNS: u32 = 5u;
const OPEN_BELOW: u32 = 6u;
const EXIT_COLUMNS: u32 = 7u;
const_assert EXIT_COLUMNS + 1u == LEAK_WORDS;

fn leak_rows(square: u32, word: u32) -> u32 {
    return atomicLoad(&hydraulics[leak_word(square, word)]);
}

fn set_leak_rows(square: u32, word: u32, rows: u32) {
    atomicStore(&hydraulics[leak_word(square, word)], rows);
}

fn stirred_band_word(band: u32) -> u32 {
    return leak_word(tick.padded_words / 32u, 0u) + band;
}

fn stir_band(band: u32) {
    atomicStore(&hydraulics[stirred_band_word(band)], tick.now);
}
