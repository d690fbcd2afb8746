// The 2×2 blocks of the checkerboard. A pair of column words holds 16, upper rows in the even bits,
// and an invocation takes one pair. On a shifted tick the first block reaches into the band above. So
// the passes that write take even and odd bands in turn, and every word has one writer.
//
// The corners are   a b
//                   c d

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists
#import heat/planes

// The upper row of each block.
const UPPER: u32 = 0x55555555u;

struct Place {
    tile: u32,
    // The right column. Either may be outside the world.
    x: u32,
    band: u32,
}

fn place_of(workgroup: vec3<u32>, index: u32) -> Place {
    let tile = list_item(workgroup, WORKGROUP / PAIRS_IN_TILE, index / PAIRS_IN_TILE);
    return Place(tile, tile % tick.strips * BLOCK_WIDTH + index % PAIRS_IN_TILE * 2u + 1u - tick.{{ "shift_y" if SHIFTS_DIAGONALLY else "shift_x" }}, tile / tick.strips);
}

// Where `moves` has the pair's exchanges.
fn exchanges_index(place: Place) -> u32 {
    return word_index(place.x / 2u, place.band);
}

fn can_exchange(place: Place) -> bool {
    return place.x <= tick.width && place.band < tick.bands;
}

struct Pair {
    left: Word,
    right: Word,
}

// The words that a pair's cells lie in are numbered: the left and the right one of its band, then those
// of the band above.
fn word_count(place: Place) -> u32 {
    return select(2u, 4u, tick.shift_y != 0u && place.band > 0u);
}

fn has_pair_word(place: Place, n: u32) -> bool {
    return place.x - 1u + n % 2u < tick.width && place.band - n / 2u < tick.bands;
}

fn pair_word_index(place: Place, n: u32) -> u32 {
    return word_index(place.x - 1u + n % 2u, place.band - n / 2u);
}

// The rows of word `n` as rows of the pair, for the left and the right column.
fn in_pair(rows: u32, n: u32) -> vec2<u32> {
    let shifted = select(rows << tick.shift_y, rows >> 31u, n >= 2u);
    return select(vec2(shifted, 0u), vec2(0u, shifted), n % 2u != 0u);
}

fn rows_in_world(place: Place) -> vec2<u32> {
    let rows = (rows_inside(place.band) << tick.shift_y) | (tick.shift_y & (rows_inside(place.band - 1u) >> 31u));
    return select(vec2(0u), vec2(rows), vec2(place.x - 1u, place.x) < vec2(tick.width));
}

// With CROWDED, what follows comes once for the cells and once for their temperatures.
#for suffix in ["", "_heat"] if CROWDED or not suffix
fn fetch{{ suffix }}(place: Place) -> Pair {
    let shift = tick.shift_y;
    let count = word_count(place);
    var pair: Pair;
    var n = 0u;
    loop {
        let word = load{{ suffix }}_if(has_pair_word(place, n), pair_word_index(place, n));
        let rows = shifted_up(shifted_down(word, select(shift, 0u, n >= 2u)), select(0u, 31u, n >= 2u));
        // The columns take turns.
        pair = Pair(pair.right, xor(pair.left, rows));
        n += 1u;
        if n == count {
            break;
        }
    }
    return pair;
}

#if access == "read_write"
// XORs `changes` in, and wakes what they touch. Most pairs change one word or none.
fn apply{{ suffix }}(place: Place, changes: Pair) {
    let shift = tick.shift_y;
    let rows = vec2(rows_with_any(changes.left), rows_with_any(changes.right));
    var rest = any_of(select(vec4(0u), vec4(1u, 2u, 4u, 8u), vec4(rows >> vec2(shift), rows & vec2(shift)) != vec4(0u)));
    loop {
        let n = firstTrailingBit(rest);
        let change = xor(masked(changes.left, n % 2u - 1u), masked(changes.right, 0u - n % 2u));
        let stored = shifted_down(shifted_up(change, select(shift, 0u, n >= 2u)), select(0u, 31u, n >= 2u));
        if rest != 0u {
            store{{ suffix }}(pair_word_index(place, n), xor(load{{ suffix }}_if(true, pair_word_index(place, n)), stored));
        }
        rest &= rest - 1u;
        if rest == 0u {
            break;
        }
    }
    mark_around({{ "FIELDS_CHANGED" if suffix else "CHANGED" }}, max(place.x, 1u) - 1u, place.x, place.band, ((rows.x | rows.y) >> shift) | ((rows.x | rows.y) & shift));
}
#endif
#endfor

// From what is stored to steps.
fn in_steps(heat: Pair) -> Pair {
    return Pair(flip_room(heat.left), flip_room(heat.right));
}
