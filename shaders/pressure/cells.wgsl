// Asking about lakes and the tops of columns. A cell is *confined* if it is in a lake.
// The lakes are the components of that mask.

#import gpu/components/storage
#import pressure/ledger
#import pressure/liquids

// `joined_rows` for one mask.
fn joined_mask(upper: u32, lower: u32, first: u32) -> u32 {
    return joined_rows(vec4(upper), vec4(lower), first).x;
}

fn confined_from(x: i32, first: i32) -> u32 {
    let band = u32(first >> 5u);
    return joined_mask(mask_at(u32(x), band), mask_at(u32(x), band + 1u), u32(first) % 32u);
}

// The wet cells whose row is not closed.
fn leaking(cells: Cells, confined: u32) -> u32 {
    return cells.wet & ~cells.border & ~confined;
}

// The first row from `start` down that is in a lake or, if not `is_inside`, in none.
fn first_row_by_lake(start: vec2<i32>, is_inside: bool) -> i32 {
    var y = start.y;
    var skipped = 32u;
    while skipped == 32u && y < i32(tick.height) {
        skipped = countTrailingZeros(confined_from(start.x, y) ^ select(ALL, 0u, is_inside));
        y += i32(skipped);
    }
    return y;
}

fn exit_of(start: vec2<i32>) -> i32 {
    return first_row_by_lake(start, false);
}

// The rows whose gap between fixed cells is no more than PIPE_WIDTH. Only bits 8 to 23 are sure.
fn pipe_rows(fixed: u32) -> u32 {
    // Where nine open rows start, and then the rows that they cover.
    const_assert PIPE_WIDTH == 1u + 2u + 4u + 1u;
    var wide = ~fixed;
#for rows in [1, 2, 4, 1]
    wide &= wide >> {{ rows }};
#endfor
#for rows in [1, 2, 4, 1]
    wide |= wide << {{ rows }};
#endfor
    return ~wide;
}

fn tops_at(x: u32, band: u32) -> u32 {
    return tops_among(cells_at(x, band));
}

// The bits from `first` on toward the low end, which is upward, or else toward the high end.
fn bits_from(first: u32, upward: bool) -> u32 {
    return select(ALL << first, ALL >> (31u - first), upward);
}

fn nearest_bit(bits: u32, upward: bool) -> u32 {
    return select(firstTrailingBit(bits), firstLeadingBit(bits), upward);
}

// The first band from `first` on in which column `x` has a top. There must be one.
fn nearest_band_with_top(x: u32, first: u32, upward: bool) -> u32 {
    var band = first;
    var wanted = bits_from(first % 32u, upward);
    var found = 0u;
    // The first of the 32 bands that share a word.
    var start = first / 32u * 32u;
    while found == 0u && start < tick.bands {
        found = atomicLoad(&hydraulics[tops_word(x, start)]) & wanted;
        band = start + nearest_bit(found, upward);
        wanted = ALL;
        start = select(start + 32u, start - 32u, upward);
    }
    return band;
}

// The row of the first top from `y` on. There must be one.
fn nearest_top(x: i32, y: i32, upward: bool) -> i32 {
    var band = u32(y) / 32u;
    var tops = tops_at(u32(x), band) & bits_from(u32(y) % 32u, upward);
    if tops == 0u {
        band = nearest_band_with_top(u32(x), select(band + 1u, band - 1u, upward), upward);
        tops = tops_at(u32(x), band);
    }
    return i32(band * 32u + nearest_bit(tops, upward));
}

// The top of the column of liquid that a wet cell is in.
fn top_of(x: i32, y: i32) -> i32 {
    return nearest_top(x, y, true);
}

// Whether a top is the surface of a lake, and not the top of a stream.
fn is_surface(x: i32, top: i32) -> bool {
    return countTrailingZeros(confined_from(x, top)) < STREAM_HEIGHT;
}
