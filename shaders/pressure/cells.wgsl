// The world as liquids with weight see it, and the ledger that their passes share. A cell of such a liquid
// is *wet*. src/cpu/pressure.rs is the rule.

#import gpu/components/storage
#import gpu/quad
#import gpu/squares
#import pressure/ledger

// For each word: the wet cells, and three masks that mean one thing in those and another elsewhere.
@resource var<storage, read> liquids: array<Quad>;

struct Cells {
    wet: u32,
    // Wet, with more of itself on top.
    covered: u32,
    // Wet, with another such liquid to the left or on top.
    border: u32,
    // Wet, with a grain on top that will sink.
    loaded: u32,
    fixed: u32,
    empty: u32,
    falls: u32,
}

fn unpacked(masks: vec4<u32>) -> Cells {
    let wet = masks.x;
    return Cells(wet, masks.y & wet, masks.z & wet, masks.w & wet, masks.y & ~wet, masks.z & ~wet, masks.w | wet);
}

// Outside the world, all is fixed.
fn packed_at(x: u32, band: u32) -> vec4<u32> {
    if !has_word_at(x, band) {
        return vec4(0u, ALL, 0u, 0u);
    }
    return from_quad(liquids[padded_index(x, band)]);
}

fn cells_at(x: u32, band: u32) -> Cells {
    return unpacked(packed_at(x, band));
}

// The 32 rows from `first` down.
fn cells_from(x: i32, first: i32) -> Cells {
    let band = u32(first >> 5u);
    return unpacked(joined_rows(packed_at(u32(x), band), packed_at(u32(x), band + 1u), u32(first) % 32u));
}

fn confined_from(x: i32, first: i32) -> u32 {
    let band = u32(first >> 5u);
    return joined_rows(vec4(mask_at(u32(x), band)), vec4(mask_at(u32(x), band + 1u)), u32(first) % 32u).x;
}

fn has_row(rows: u32, row: u32) -> bool {
    return ((rows >> row) & 1u) != 0u;
}

// The rows whose gap between fixed cells is no more than PIPE_WIDTH. Only bits 8 to 23 are sure.
fn pipe_rows(fixed: u32) -> u32 {
    // Where nine open rows start, and then the rows that they cover.
    var wide = ~fixed;
#for rows in [1, 2, 4, 1]
    wide &= wide >> {{ rows }};
#endfor
#for rows in [1, 2, 4, 1]
    wide |= wide << {{ rows }};
#endfor
    return ~wide;
}

const_assert PIPE_WIDTH == 8u;

fn tops_at(x: u32, band: u32) -> u32 {
    let cells = cells_at(x, band);
    return cells.wet & ~cells.covered;
}

// The bits from `first` on toward the low end, or else toward the high end.
fn bits_from(first: u32, upward: bool) -> u32 {
    return select(ALL << first, ALL >> (31u - first), upward);
}

fn nearest_bit(bits: u32, upward: bool) -> u32 {
    return select(firstTrailingBit(bits), firstLeadingBit(bits), upward);
}

// The row of the first top of a liquid from `y` on, which must exist.
fn nearest_top(x: i32, y: i32, upward: bool) -> i32 {
    let step = select(1u, ALL, upward);
    var band = u32(y) / 32u;
    var tops = tops_at(u32(x), band) & bits_from(u32(y) % 32u, upward);
    if tops == 0u {
        var found = 0u;
        var wanted = bits_from((band + step) % 32u, upward);
        for (var entry = (band + step) / 32u; found == 0u && entry * 32u < tick.bands; entry += step) {
            found = atomicLoad(&hydraulics[tops_word(u32(x), entry * 32u)]) & wanted;
            wanted = ALL;
            band = entry * 32u + nearest_bit(found, upward);
        }
        tops = tops_at(u32(x), band);
    }
    return i32(band * 32u + nearest_bit(tops, upward));
}

fn top_of(x: i32, y: i32) -> i32 {
    return nearest_top(x, y, true);
}

fn is_surface(x: i32, top: i32) -> bool {
    return countTrailingZeros(confined_from(x, top)) < STREAM_HEIGHT;
}
