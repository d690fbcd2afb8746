// The 2×2 blocks of the checkerboard. An invocation takes a *pair* of column words, which is 16
// blocks with their upper rows in the even bits. On a shifted tick the first block reaches into the
// band above. So the kernels that write take even and odd bands in turn, and every word has one
// writer.
//
// The corners are   a b
//                   c d

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists
#import heat/planes
#import reactions/masks

struct Place {
    tile: u32,
    // The right column. Either column may be outside the world.
    x: u32,
    band: u32,
    // Where its layer starts, for a mover that has a bundle of them.
    first_word: u32,
}

fn place_of(tile: u32, index: u32) -> Place {
#if SHIFTS_DIAGONALLY
    let shift_x = tick.shift_y;
#else
    let shift_x = tick.shift_x;
#endif
    let left = tile % tick.strips * BLOCK_WIDTH + index % PAIRS_IN_TILE * 2u - shift_x;
    return Place(tile, left + 1u, tile / tick.strips, 0u);
}

// The world's row for bit 0 of the pair.
fn top_row(place: Place) -> u32 {
    return place.band * 32u - tick.shift_y;
}

// The draw of the one cell in `own`.
fn draw_for_cell(place: Place, own: PairMask, purpose: u32) -> u32 {
    let x = place.x - u32(own.x != 0u);
    return draw(tick.key, x, top_row(place) + firstTrailingBit(in_either(own)), purpose);
}

fn cells_in_world(place: Place) -> PairMask {
    let from_above = tick.shift_y & (rows_inside(place.band - 1u) >> 31u);
    let rows = (rows_inside(place.band) << tick.shift_y) | from_above;
    return select(NO_CELLS, PairMask(rows), vec2(place.x - 1u, place.x) < vec2(tick.width));
}

// One of the stored words that a pair's cells lie in.
struct PairWord {
    index: u32,
    is_inside: bool,
    is_right: bool,
    // Only its last row is the pair's.
    is_above: bool,
}

// Words 0 and 1 are the left and the right one of the pair's band, and 2 and 3 those above them.
fn pair_word(place: Place, n: u32) -> PairWord {
    let x = place.x - 1u + n % 2u;
    let band = place.band - n / 2u;
    let is_inside = x < tick.width && band < tick.bands;
    return PairWord(place.first_word + word_index(x, band), is_inside, n % 2u != 0u, n >= 2u);
}

fn word_count(place: Place) -> u32 {
    return select(2u, 4u, tick.shift_y != 0u && place.band > 0u);
}

// A bit for the number of each word that any of `cells` lie in.
fn words_with(cells: PairMask) -> u32 {
    let rows = vec4(cells >> vec2(tick.shift_y), cells & vec2(tick.shift_y));
    return any_of(select(vec4(0u), vec4(1u, 2u, 4u, 8u), rows != vec4(0u)));
}

// How to line a stored word up with the pair: shift it down, and then up.
struct Alignment {
    down: u32,
    up: u32,
}

fn alignment_of(word: PairWord) -> Alignment {
    return Alignment(select(tick.shift_y, 0u, word.is_above), select(0u, 31u, word.is_above));
}

fn column_of(word: PairWord) -> PairMask {
    return select(PairMask(ALL, 0u), PairMask(0u, ALL), word.is_right);
}

// What a stored word has of the pair. The rest of the result is blank.
fn as_part_of_pair(stored: Word, word: PairWord) -> Pair {
    let by = alignment_of(word);
    return in_cells(shifted_up(shifted_down(stored, by.down), by.up), column_of(word));
}

// The other way round.
fn as_stored(pair: Pair, word: PairWord) -> Word {
    let by = alignment_of(word);
    return shifted_down(shifted_up(merged(pair, column_of(word)), by.down), by.up);
}

// A crowded kernel has the temperatures too, and so also `fetch_heat`.
#for suffix in ["", "_heat"] if CROWDED or not suffix
fn fetch{{ suffix }}(place: Place) -> Pair {
    var pair: Pair;
    for (var n = 0u; n < word_count(place); n += 1u) {
        let word = pair_word(place, n);
        let stored = load{{ suffix }}_if(word.is_inside, word.index);
        pair = xor_pairs(pair, as_part_of_pair(stored, word));
    }
    return pair;
}
#endfor

fn mark_around_pair(which: u32, place: Place, rows: u32) {
    // The row that lies in the band above counts as this band's first, which marks both bands.
    let in_band = (rows >> tick.shift_y) | (rows & tick.shift_y);
    mark_around(which, max(place.x, 1u) - 1u, place.x, place.band, in_band);
}

#if CROWDED
// The temperatures, in steps.
fn fetch_steps(place: Place) -> Pair {
    let stored = fetch_heat(place);
    return Pair(flip_room(stored.left), flip_room(stored.right));
}
#endif
