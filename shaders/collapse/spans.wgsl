// Collapse works up and down columns, with a workgroup for each strip of tiles. A strip's *spans*
// say which of its bands have work on this tick.

#import gpu/tick

// STRIP_WORDS for each strip. First come its spans, for even ticks and for odd ones.
@resource var<storage, read_write> spans: array<atomic<u32>>;

const CHANGES: u32 = 0u;
const FALLERS: u32 = 1u;
const RISERS: u32 = 2u;
const SPAN_WORDS: u32 = 6u;
// How many words in it and in its two neighbours have borne cells, and when those last changed.
const BORNE_NEAR: u32 = 2u * SPAN_WORDS;
const REBORNE: u32 = BORNE_NEAR + 1u;
const FIRST_SURVEYED: u32 = REBORNE + 1u;
const_assert FIRST_SURVEYED + 1u == STRIP_WORDS;

fn strip_word(strip: u32, word: u32) -> u32 {
    return strip * STRIP_WORDS + word;
}

fn span_word(strip: u32, span: u32, when: u32) -> u32 {
    return strip_word(strip, when % 2u * SPAN_WORDS + 2u * span);
}

// A blank span is empty.
fn extend_span(strip: u32, span: u32, band: u32) {
    let word = span_word(strip, span, tick.now);
    atomicMax(&spans[word], ~band);
    atomicMax(&spans[word + 1u], band + 1u);
}

// Its first band, and the one after its last. If it is empty, the first is ALL.
fn span_of(strip: u32, span: u32) -> vec2<u32> {
    let word = span_word(strip, span, tick.now);
    return vec2(~atomicLoad(&spans[word]), atomicLoad(&spans[word + 1u]));
}

// With a band more at either end. It is 0 to 0 if it is empty, or if column `x` is outside the
// world.
fn widened_span(x: u32, span: u32) -> vec2<u32> {
    let bands = span_of(x / BLOCK_WIDTH, span);
    let widened = vec2(max(bands.x, 1u) - 1u, min(bands.y + 1u, tick.bands));
    return select(vec2(0u), widened, bands.y > 0u && x < tick.width);
}

fn has_borne_near(strip: u32) -> bool {
    return atomicLoad(&spans[strip_word(strip, BORNE_NEAR)]) != 0u;
}
