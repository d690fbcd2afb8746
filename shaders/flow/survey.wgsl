// Row flow, first part: describes each changed tile in words that run along rows.

#import flow/columns
#import flow/layout
#import gpu/planes
#import gpu/tick
#import gpu/worklists

// As layout.wgsl describes them. A `GroupRow` is written as a vector.
@resource var<storage, read_write> runs: array<vec4<u32>>;
@resource var<storage, read_write> supports: array<Support>;
@resource var<storage, read_write> outlets: array<atomic<u32>>;

// Columns become rows by way of bytes. This is a quarter of a group: byte k of entry n has its
// eight columns of row 8k + n.
alias Bytes = array<vec4<u32>, 8>;

fn add_column(bytes: ptr<function, Bytes>, masks: vec4<u32>, column: u32) {
#for n in range(8)
    bytes[{{ n }}] |= ((masks >> vec4({{ n }}u)) & vec4(0x01010101u)) << vec4(column);
#endfor
}

// Byte `k` of each of four quarters, side by side.
fn joined_bytes(entries: array<vec4<u32>, 4>, k: u32) -> vec4<u32> {
    var row = vec4(0u);
#for quarter in range(4)
    row |= ((entries[{{ quarter }}] >> vec4(8u * k)) & vec4(0xffu)) << vec4({{ 8 * quarter }}u);
#endfor
    return row;
}

// Stores the four rows that one entry of each quarter makes.
fn store_entries(first: u32, entries: array<vec4<u32>, 4>) {
    for (var k = 0u; k < 4u; k += 1u) {
        runs[first + 8u * k] = joined_bytes(entries, k);
    }
}

fn store_rows(first: u32, quarters: array<Bytes, 4>) {
#for n in range(8)
    store_entries(first + {{ n }}, array(
#for quarter in range(4)
        quarters[{{ quarter }}][{{ n }}],
#endfor
    ));
#endfor
}

// A column backs the band above by its top cell, and the band below by its bottom cell.
fn add_support(support: ptr<function, Support>, found: Surveyed, column: u32) {
    support.from_below.firm |= (found.supported.surely & 1u) << column;
    support.from_below.passing |= (found.supported.maybe & 1u) << column;
    support.from_above.firm |= (found.trapped.surely >> 31u) << column;
    support.from_above.passing |= (found.trapped.maybe >> 31u) << column;
    support.has_runs |= any_of(found.masks);
}

fn note_outlets(group: u32, band: u32, has_open_end: bool) {
    let segment = band * segments_across() + group / SEGMENT_GROUPS;
    if has_open_end {
        atomicOr(&outlets[segment], 1u << (group % SEGMENT_GROUPS));
    } else {
        atomicAnd(&outlets[segment], ~(1u << (group % SEGMENT_GROUPS)));
    }
    atomicStore(&outlets[surveyed_word(group)], tick.now);
}

// An invocation takes one of the two groups of a tile.
fn survey(tile: u32, invocation: u32) {
    let band = tile / tick.strips;
    let group = tile % tick.strips * 2u + invocation % 2u;
    if band >= tick.bands || group >= groups_across() {
        return;
    }

    var quarters: array<Bytes, 4>;
    var support: Support;
    var open_ends = 0u;
    var left = column_at(group * 32u - 1u, band);
    for (var quarter = 0u; quarter < 4u; quarter += 1u) {
        var bytes = Bytes();
        for (var n = 0u; n < 8u; n += 1u) {
            let x = group * 32u + quarter * 8u + n;
            let own = column_at(x, band);
            let found = surveyed(left, own, x, band);
            add_column(&bytes, found.masks, n);
            add_support(&support, found, x % 32u);
            open_ends |= found.open_ends;
            left = own;
        }
        // Indexed at run time, the quarters would leave the registers.
        quarters = array(quarters[1], quarters[2], quarters[3], bytes);
    }

    let index = support_index(group, band);
    if (support.has_runs | supports[index].has_runs) != 0u {
        store_rows(row_index(group, band * 32u), quarters);
    }
    supports[index] = support;
    note_outlets(group, band, open_ends != 0u);
}
