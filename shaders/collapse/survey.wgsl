// Sorts the cells of changed tiles into solid, powder and liquid, and carries *grounded* up their
// columns.

#import collapse/masks
#import collapse/spans
#import gpu/activity
#import gpu/planes
#import gpu/traits

// The mark REVISIT is how `Grid::resurvey` asks.
fn span_changes(id: u32) {
    let first = id * LISTED_TOGETHER;
    let end = min(first + LISTED_TOGETHER, tick.strips * tick.bands);
    for (var tile = first; tile < end; tile += 1u) {
        if min(age(tile, CHANGED), age(tile, REVISIT)) <= 1u {
            extend_span(tile % tick.strips, CHANGES, tile / tick.strips);
        }
    }
}

fn sorted(cells: Word, outside: u32, lower: Solids, standing: u32) -> Solids {
    var own = Solids(outside, 0u, 0u, outside, 0u);
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let traits = trait_bits(slot);
        own.solid |= select(0u, rows, (traits & (LOOSE | FLASH)) == 0u);
        own.powder |= select(0u, rows, (traits & (FALLS | FLUID)) == FALLS);
        own.liquid |= select(rows, 0u, (traits & LIQUID) == 0u);
        own.grounded |= select(rows, 0u, (traits & ANCHORED) == 0u);
        rest ^= rows;
    }
    let stacks = own.solid | own.powder;
    own.grounded = runs_up_from(own.grounded | (stacks & (lower.grounded << 31u)), stacks);
    own.standing = standing & own.solid & ~own.grounded;
    return own;
}

// It goes on above the span for as long as the top cell of a word is not what it was.
fn survey_solids(x: u32) {
    let strip = x / BLOCK_WIDTH;
    if x % BLOCK_WIDTH < SPAN_WORDS {
        atomicStore(&spans[span_word(strip, 0u, tick.now + 1u) + x % BLOCK_WIDTH], 0u);
    }
    let is_first = atomicMax(&spans[strip_word(strip, FIRST_SURVEYED)], ~tick.now) <= ~tick.now;
    if x >= tick.width {
        return;
    }
    let span = span_of(strip, CHANGES);
    var lower = solids_at(x, span.y);
    lower.grounded |= u32(span.y == tick.bands);
    var old_lower = lower;
    var goes_on = false;
    // The highest band that may have something to move, and the one after the lowest.
    var fallers = vec2(0u);
    for (var band = span.y - 1u; band < tick.bands && (band >= span.x || goes_on); band -= 1u) {
        let old = solids_at(x, band);
        let outside = rows_from(tick.height, band);
        let own = sorted(load(band * tick.width + x), outside, lower, old.standing);
        solids[column_index(x, band)] = to_quad(to_solids(own));
        let support_changes = (firm(own) ^ firm(old)) | (own.standing ^ old.standing);
        mark_around(SUPPORT_CHANGED, x, x, band, support_changes & ~outside);
        let lies_otherwise = lying_on_loose(own, lower) != lying_on_loose(old, old_lower);
        if in_doubt(own) != in_doubt(old) || lies_otherwise {
            mark(band * tick.strips + strip, LOOSENED);
        }
        // What has moved has a count of its fall to be cleared. At first, any cell may have one.
        if (in_doubt(own) | in_doubt(old)) != 0u || is_first {
            fallers = vec2(band, max(fallers.y, band + 1u));
        }
        goes_on = (any_of(to_solids(own) ^ to_solids(old)) & 1u) != 0u;
        lower = own;
        old_lower = old;
    }
    if fallers.y > 0u {
        extend_span(strip, FALLERS, fallers.x);
        extend_span(strip, FALLERS, fallers.y - 1u);
    }
}
