// What the kernels of pressure keep between them.

#import gpu/squares

// In this order:
// - for each word of the grid, the best bid for a top in it, or 0
// - for each column, a bit for each band in which it has a top
// - for each square, LEAK_WORDS that confine.wgsl describes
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

fn stirred_band_word(band: u32) -> u32 {
    return leak_word(tick.padded_words / 32u, 0u) + band;
}

fn stir_band(band: u32) {
    atomicStore(&hydraulics[stirred_band_word(band)], tick.now);
}
