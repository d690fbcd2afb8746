// Exchanges and reactions in 2×2 blocks. A pair of column words holds 16 blocks, upper rows in the
// even bits. On a shifted tick the first block reaches into the band above, so even and odd bands
// take turns, and every word has one writer.

#import dice
#import gpu/activity
#import gpu/passes/checkerboard/pair
#import gpu/passes/checkerboard/reactions
#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick
#import gpu/traits

#if TRACKS_MOVED
@resource var<storage, read_write> moved: array<u32>;
#endif

struct Turn {
    list: u32,
}

@resource var<uniform> turn: Turn;

const INVOCATIONS_PER_TILE: u32 = BLOCK_WIDTH / 2u / PAIRS;

struct Column {
    // The rows of this band's blocks.
    cells: Word,
    inside: u32,
    unmoved: u32,
    // The two words as they are stored.
    own: Word,
    above: Word,
}

// Also clears the moved bits that it reads, ready for the next tick.
fn fetch(x: u32, band: u32) -> Column {
    var column: Column;
    var has_moved = 0u;
    if x < tick.width && band < tick.bands {
        column.own = load(word_index(x, band));
        column.inside = rows_inside(band) << tick.shift_y;
        has_moved = take_moved(word_index(x, band), ALL >> tick.shift_y) << tick.shift_y;
    }
    if x < tick.width && band > 0u && tick.shift_y != 0u {
        column.above = load(word_index(x, band - 1u));
        column.inside |= 1u;
        has_moved |= take_moved(word_index(x, band - 1u), 1u << 31u) >> 31u;
    }
    column.cells = xor(shifted_down(column.own, tick.shift_y), shifted_up(column.above, 31u));
    column.unmoved = column.inside & ~has_moved;
    return column;
}

fn take_moved(index: u32, rows: u32) -> u32 {
    var taken = 0u;
#if TRACKS_MOVED
    let bits = moved[index];
    taken = bits & rows;
    if taken != 0u {
        moved[index] = bits & ~rows;
    }
#endif
    return taken;
}

// Returns the rows that changed.
fn put_back(column: Column, cells: Word, x: u32, band: u32) -> u32 {
    let difference = xor(column.cells, cells);
    let changed = occupied(difference) | difference.buffers[0].x | difference.buffers[0].y;
    if (changed >> tick.shift_y) != 0u {
        store(word_index(x, band), xor(column.own, shifted_up(difference, tick.shift_y)));
    }
    if (changed & tick.shift_y) != 0u {
        store(word_index(x, band - 1u), xor(column.above, shifted_down(difference, 31u)));
    }
    return changed;
}

fn sinks(upper: Traits, upper_unmoved: u32, lower: Traits, lower_unmoved: u32) -> u32 {
    let both = upper.loose & upper_unmoved & lower.loose & (lower_unmoved >> 1u);
    return both & (upper.fluid | lower.fluid) & heavier(upper, lower) & UPPER;
}

// What to XOR into both cells of the chosen blocks to swap them, at the upper row.
fn swapping(upper: Word, lower: Word, blocks: u32) -> Word {
    return masked(xor(upper, shifted_up(lower, 1u)), blocks);
}

// The corners are   a b
//                   c d
fn exchange(left: Column, right: Column, x: u32, band: u32) -> Pair {
    let a = traits_of(left.cells);
    let b = traits_of(right.cells);
    let c = traits_below(a, 1u);
    let d = traits_below(b, 1u);
    let left_yields = a.fluid | ~occupied(left.cells);
    let right_yields = b.fluid | ~occupied(right.cells);
    let can_ac = sinks(a, left.unmoved, c, left.unmoved);
    let can_bd = sinks(b, right.unmoved, d, right.unmoved);
    let can_ad = sinks(a, left.unmoved, d, right.unmoved) & (right_yields | (left_yields >> 1u));
    let can_bc = sinks(b, right.unmoved, c, left.unmoved) & (left_yields | (right_yields >> 1u));

    // A block's coins are those of its corner d.
    let straight = draw(tick.key, x, band, EXCHANGE) >> (1u - tick.shift_y);
    let acts = straight | (draw(tick.key, x, band, EXCHANGE + 1u) >> (1u - tick.shift_y));
    let diagonal = acts & ~((can_ac | can_bd) & straight);
    let ac = swapping(left.cells, left.cells, can_ac & straight);
    let bd = swapping(right.cells, right.cells, can_bd & straight);
    let ad = swapping(left.cells, right.cells, can_ad & diagonal);
    let bc = swapping(right.cells, left.cells, can_bc & diagonal);
    return Pair(
        xor(xor(left.cells, xor(ac, ad)), shifted_down(xor(ac, bc), 1u)),
        xor(xor(right.cells, xor(bd, bc)), shifted_down(xor(bd, ad), 1u)),
        (can_ac | can_bd | can_ad | can_bc) != 0u,
    );
}

@compute @workgroup_size(CHECKERBOARD_TILES * INVOCATIONS_PER_TILE)
fn checkerboard(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x / INVOCATIONS_PER_TILE >= list_length(turn.list) {
        return;
    }
    let tile = list_item(turn.list, id.x / INVOCATIONS_PER_TILE);
    let band = tile / tick.strips;
    // `x` is the right column of a pair; the left one may be outside the world.
    let first = tile % tick.strips * BLOCK_WIDTH + id.x % INVOCATIONS_PER_TILE * PAIRS * 2u + 1u - tick.shift_x;
    var x = first;
    var changed = 0u;
    var restless = false;
    loop {
        let left = fetch(x - 1u, band);
        let right = fetch(x, band);
        var pair = Pair(left.cells, right.cells, false);
#if TRACKS_MOVED
        pair = exchange(left, right, x, band);
#endif
#if HAS_REACTIONS
        react(&pair, vec2(left.inside, right.inside), x, band);
#endif
        restless |= pair.restless;
        changed |= put_back(left, pair.left, x - 1u, band) | put_back(right, pair.right, x, band);
        x += 2u;
        if x == first + PAIRS * 2u {
            break;
        }
    }
    wake_around(max(first, 1u) - 1u, x - 2u, band, changed >> tick.shift_y);
    wake_around(max(first, 1u) - 1u, x - 2u, band - 1u, (changed & tick.shift_y) << 31u);
    if restless {
        mark(tile, LOCAL_RESTLESS);
    }
}
