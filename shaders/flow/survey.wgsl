// Row flow, first part: describes each changed tile in words that run along rows. Four invocations
// share a group. Each first surveys eight of its columns, and then turns one of its masks.

#import flow/columns
#import flow/layout
#import gpu/planes
#import gpu/tick
#import gpu/worklists

// As layout.wgsl describes them. Until it is turned, a `GroupRow` has the masks of a column.
@resource var<storage, read_write> runs: array<array<u32, 4>>;
@resource var<storage, read_write> supports: array<Support>;
@resource var<storage, read_write> outlets: array<atomic<u32>>;

const_assert SHARING == 8u;

// What some columns of a group add up to.
struct Summary {
    // `firm` and `passing` of the backing from below, and then of that from above.
    backing: vec4<u32>,
    open_ends: u32,
    // The rows in which some run starts, and the flags of `Support.giving`.
    parted: u32,
    giving: u32,
}

var<workgroup> summaries: array<Summary, BATCH * SHARING>;

fn giving_flags(low: u32, high: u32) -> u32 {
    let has_any = vec3(low & ~high, high & ~low, low & high) != vec3(0u);
    let flags = select(vec3(0u), vec3(MAY_GIVE, GIVES_IF_SUPPORTED, GIVES_IF_TRAPPED), has_any);
    return flags.x | flags.y | flags.z;
}

fn survey_columns(first: u32, band: u32) -> Summary {
    var summary: Summary;
    var left = column_at(first - 1u, band);
    var x = first;
    // It tests at the bottom, as gpu/traits.wgsl explains.
    loop {
        let own = column_at(x, band);
        let found = surveyed(left, own, x, band);
        let masks = array(found.masks.x, found.masks.y, found.masks.z, found.masks.w);
        runs[row_index(x / 32u, band * 32u) + x % 32u] = masks;
        // A column backs the band above by its top cell, and the band below by its bottom cell.
        let tops = vec2(found.supported.surely, found.supported.maybe) & vec2(1u);
        let bottoms = vec2(found.trapped.surely, found.trapped.maybe) >> vec2(31u);
        summary.backing |= vec4(tops, bottoms) << vec4(x % 32u);
        summary.open_ends |= found.open_ends;
        summary.parted |= ~(found.masks.x & found.masks.y);
        summary.giving |= giving_flags(found.masks.z, found.masks.w);
        left = own;
        x += 1u;
        if x % 8u == 0u {
            break;
        }
    }
    return summary;
}

// Turns one mask of the 32 entries from `first` on, so that columns become rows. Each step swaps
// two quarters of every square of bits, with squares half as large as before:
//
//   a b      a c
//   c d      b d
fn turn_mask(first: u32, mask: u32) {
    var words = array(
#for n in range(32)
        runs[first + {{ n }}][mask],
#endfor
    );
#for side in [16, 8, 4, 2, 1]
    // So many ones and as many zeros, by turns.
    const LOW_{{ side }} = ALL / {{ 2 ** side + 1 }};
#for n in range(32) if n // side % 2 == 0
    {
        let differing = ((words[{{ n }}] >> {{ side }}) ^ words[{{ n + side }}]) & LOW_{{ side }};
        words[{{ n }}] ^= differing << {{ side }};
        words[{{ n + side }}] ^= differing;
    }
#endfor
#endfor
#for n in range(32)
    runs[first + {{ n }}][mask] = words[{{ n }}];
#endfor
}

// `first` is the first of the group's invocations.
fn sum_up_group(group: u32, band: u32, first: u32) {
    var all: Summary;
    for (var n = first; n < first + 4u; n += 1u) {
        all.backing |= summaries[n].backing;
        all.open_ends |= summaries[n].open_ends;
        all.parted |= summaries[n].parted;
        all.giving |= summaries[n].giving;
    }
    let from_below = Backing(all.backing.x, all.backing.y, 0u);
    let from_above = Backing(all.backing.z, all.backing.w, 0u);
    let giving = all.giving | select(MAY_GIVE, 0u, all.parted == ALL);
    supports[support_index(group, band)] = Support(from_below, from_above, giving);

    let segment = band * segments_across() + group / SEGMENT_GROUPS;
    if all.open_ends != 0u {
        atomicOr(&outlets[segment], 1u << (group % SEGMENT_GROUPS));
    } else {
        atomicAnd(&outlets[segment], ~(1u << (group % SEGMENT_GROUPS)));
    }
    atomicStore(&outlets[surveyed_word(group)], tick.now);
}

fn survey(tile: u32, invocation: u32) {
    let band = tile / tick.strips;
    let group = tile % tick.strips * 2u + invocation / 4u % 2u;
    let quarter = invocation % 4u;
    let is_inside = band < tick.bands && group < groups_across();
    if is_inside {
        summaries[invocation] = survey_columns(group * 32u + quarter * 8u, band);
    }
    storageBarrier();
    workgroupBarrier();
    if is_inside {
        turn_mask(row_index(group, band * 32u), quarter);
        if quarter == 0u {
            sum_up_group(group, band, invocation);
        }
    }
}
