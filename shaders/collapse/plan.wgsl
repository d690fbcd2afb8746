// Finds the rows of each word that shift by one, down with DOWNWARD and otherwise up: the cells
// that move, and the gaps within their bodies. That goes in `moves`. Going down, it also counts how
// far cells have fallen.

#import collapse/heaps
#import collapse/masks
#import collapse/spans
#import gpu/activity
#import gpu/bits
#import gpu/components/storage

// Has `height` rows shift as well, from the top of `first_band` down.
fn shift_gap(x: u32, first_band: u32, height: u32) {
    var band = first_band;
    for (var rest = height; rest > 0u; rest -= min(rest, 32u)) {
        atomicOr(&moves[column_index(x, band)], ALL >> (32u - min(rest, 32u)));
        band += 1u;
    }
}

fn plan_shifts(x: u32) {
    let span = widened_span(x, {{ "FALLERS" if DOWNWARD else "RISERS" }});
    let has_heaps = has_borne_near(x / BLOCK_WIDTH);
    // A heap at rest further down may cover a gap.
    let end = select(span.y, tick.bands, has_heaps && span.y > 0u);
    let notes = note_word(0u, {{ "IN_LIQUID" if DOWNWARD else "ASCENDING" }});
    var top = 0u;
    // The height of a gap that has a mover at its foot and reaches this word, or ALL for none.
    var gap = ALL;
    var lower_drops = vec4(0u);
    for (var band = end - 1u; band < end && band >= span.x; band -= 1u) {
        let index = padded_index(x, band);
        let solid = solids_at(x, band).solid;
        let own = loose_at(x, band);
        var members = 0u;
        if has_heaps {
            members = heaps[index][MEMBERS];
        }
        var descending = 0u;
        // Going down, the members that are in a liquid. Going up, those that rise.
        var noted = 0u;
        if members != 0u {
            descending = heaps[index][DESCENDING] & members;
            noted = atomicLoad(&components[notes + index]) & members;
        }
        let movers = {{ "own.free | descending" if DOWNWARD else "noted" }};

        let covered = own.covered | rows_from(~top, band);
        atomicStore(&moves[covered_index(x, band)], covered);
        let passable = covered & ~solid & ~members;
        let over = runs_up_from(passable & on_top_of(movers, u32(gap != ALL)), passable);
        let shifting = movers | (over & runs_from(passable & (movers << 1u), passable));
        atomicStore(&moves[column_index(x, band)], shifting);
        if gap != ALL && (shifting >> 31u) != 0u {
            shift_gap(x, band + 1u, gap);
        }
        let gap_at_top = select(countTrailingZeros(~over), gap + 32u, over == ALL);
        gap = select(ALL, gap_at_top, ((over | movers) & 1u) != 0u);
        top = max(top, own.top);

#if DOWNWARD
        // What has landed keeps its count until it has been looked at.
        let counts = from_quad(falls0[band * tick.width + x]);
        let dry = solid & ~noted;
        let landed = (counts.x | counts.y | counts.z | counts.w) & dry & ~movers;
        let falling = counted_up(counts, tick.counts_falls) & vec4(dry & movers);
        if landed != 0u {
            mark(band * tick.strips + x / BLOCK_WIDTH, LANDED);
        }
        // A word is stored a step late, when it is known what falls into it.
        if band + 1u < end {
            falls0[(band + 1u) * tick.width + x] = to_quad(lower_drops | (falling >> vec4(31u)));
        }
        lower_drops = (falling << vec4(1u)) | (counts & vec4(landed));
#endif
    }
#if DOWNWARD
    if end > 0u {
        falls0[span.x * tick.width + x] = to_quad(lower_drops);
    }
#endif
}
