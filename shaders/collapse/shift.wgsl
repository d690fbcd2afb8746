// Carries out the plan, in the cells or in one carried field.

#import collapse/holes
#import collapse/moved
#import gpu/activity
#import gpu/planes
#import gpu/traits
#import records/solid

fn shifting_rows(wanted: bool, x: u32, band: u32) -> u32 {
    return select(0u, moves[column_index(x, band)], wanted);
}

// The cells of a word once all have moved by one. `behind` is the next word that they come from.
fn stepped(word: Word, behind: Word) -> Word {
#if DOWNWARD
    return xor(shifted_down(word, 1u), shifted_up(behind, 31u));
#else
    return xor(shifted_up(word, 1u), shifted_down(behind, 31u));
#endif
}

fn stepped_rows(rows: u32, behind: u32) -> u32 {
    return {{ "right_under" if DOWNWARD else "on_top_of" }}(rows, behind);
}

// The one of `rows` that is furthest ahead, or none.
fn foremost(rows: u32) -> u32 {
#if DOWNWARD
    return rows & (0x80000000u >> countLeadingZeros(rows));
#else
    return rows & (0u - rows);
#endif
}

// Each run of shifting rows turns like a wheel: the cell ahead of it goes to its far end. So a
// column is walked against the movement.
fn shift_bodies(x: u32) {
    let span = shifting_span(x);
    let is_field = call.is_field != 0u;
    var band = {{ "span.y - 1u" if DOWNWARD else "span.x" }};
    // Nothing shifts in the first band, unless it is the world's last.
    var rows = shifting_rows(span.y > 0u, x, band);
    var word = load_if(span.y > 0u, band * tick.width + x);
    // The displaced cell that is on its way to the far end.
    var in_transit = 0u;
    var bands_with_lids = vec2(ALL, 0u);
    for (var left = span.y - span.x; left > 0u; left -= 1u) {
        let next = band {{ "-" if DOWNWARD else "+" }} 1u;
        let next_rows = shifting_rows(left > 1u, x, next);
        let next_word = load_if(left > 1u, next * tick.width + x);
        let arrived = stepped_rows(rows, next_rows);
        let staying = masked(word, ~(rows | arrived));
        var shifted = xor(staying, masked(stepped(word, next_word), arrived));
        // Displaced and vacated cells come by turns.
        var ends = rows ^ arrived;
        let smothered_at = smothered_index(x, band);
        var smothered = 0u;
        if is_field {
            smothered = moves[smothered_at];
        }
        while ends != 0u && (in_transit | (ends & arrived & rows_with_any(word))) != 0u {
            let end = foremost(ends);
            shifted = xor(shifted, masked(filled_with(in_transit), end & rows));
            let displaced = first_cell(word, end & arrived);
#if DOWNWARD
            let goes_out = !is_field && (trait_bits(slot_of(displaced)) & (FLAME | FLASH)) != 0u;
            smothered |= select(0u, end, goes_out);
#endif
            in_transit = select(displaced, 0u, (smothered & end) != 0u);
            ends ^= end;
        }
        if (rows | arrived) != 0u {
            store(band * tick.width + x, shifted);
            moves[smothered_at] = smothered;
            // A lid is in the band of the covered row under it, or at the foot of the band above.
            let under_runs = right_under(rows, {{ "next_rows" if DOWNWARD else "0u" }}) & ~rows;
            let foot = {{ "0u" if DOWNWARD else "(rows >> 31u) & ~next_rows" }};
            if ((under_runs & moves[covered_index(x, band)]) | foot) != 0u {
                let upper = max(band, span.x + 1u) - 1u;
                bands_with_lids.x = min(bands_with_lids.x, upper);
                bands_with_lids.y = max(bands_with_lids.y, band + 1u);
            }
            mark_around(CHANGED, x, x, band, rows | arrived);
            if is_field && rows_with_any(shifted) != 0u {
                note_fields(tile_of(x, band));
            }
        }
        band = next;
        rows = next_rows;
        word = next_word;
    }
    keep_contents(x, bands_with_lids, is_field);
}

// The cells whose fall is at least `least`.
fn fallen(counts: vec4<u32>, least: u32) -> u32 {
    return greater_with(ALL, counts, planes_filled_with(least, 0u));
}

fn shatter(tile: u32, column: u32) {
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    if !has_word_at(x, band) {
        return;
    }
    let counts = from_quad(falls0[band * tick.width + x]);
    let arrived = right_under(shifting_rows(true, x, band), shifting_rows(band > 0u, x, band - 1u));
    let landed = any_of(counts) & ~arrived;
    if landed == 0u {
        return;
    }
    falls0[band * tick.width + x] = to_quad(counts & vec4(~landed));
    var cells = load(band * tick.width + x);
    var broken = 0u;
    var rest = landed;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let solid = solid_record(slot);
        let is_brittle = solid.shatters_after != 0u;
        let breaks = select(0u, rows & fallen(counts, solid.shatters_after), is_brittle);
        cells = with_slot(cells, solid.debris, breaks);
        broken |= breaks;
        rest ^= rows;
    }
    if broken != 0u {
        store(band * tick.width + x, cells);
        wake_around(x, x, band, broken);
    }
}
