// What the passes of pressure keep between them.

#import gpu/squares

// The best bid for each word's cell, or 0. Then, for each column, a bit for each band in which a liquid
// has a top. Then LEAK_WORDS for each square, and for each band when those last changed.
@resource var<storage, read_write> hydraulics: array<atomic<u32>>;

fn tops_word(x: u32, band: u32) -> u32 {
    return tick.padded_words + padded_index(x, band / 32u);
}

fn leak_word(square: u32, word: u32) -> u32 {
    return tops_word(0u, tick.bands + 31u) + square * LEAK_WORDS + word;
}

fn leak_mark(band: u32) -> u32 {
    return leak_word(tick.padded_words / 32u, 0u) + band;
}
