// Describes each changed tile, as cells.wgsl reads it.

#import gpu/activity
#import gpu/planes
#import gpu/squares
#import gpu/traits
#import pressure/ledger
#import pressure/masks

// `PackedCells` for each word.
@resource var<storage, read_write> liquids: array<Quad>;

const COLUMNS_EACH: u32 = BLOCK_WIDTH / SHARING;

// Each row of the result speaks of the row above it. `first` is of the cell above the word.
fn traits_above(traits: Traits, first: TraitsRecord) -> Traits {
    var above: Traits;
    above.loose = (traits.loose << 1u) | u32((first.bits & LOOSE) != 0u);
    above.presses = (traits.presses << 1u) | u32((first.bits & PRESSES) != 0u);
#for n in range(RANK_LAYERS)
    above.rank[{{ n }}] = traits.rank[{{ n }}] << vec4(1u);
    above.rank[{{ n }}] |= planes_filled_with(first.rank, {{ 4 * n }}) & vec4(1u);
#endfor
    return above;
}

// `upper` is the word above, which matters only if the first cell is occupied. `left` is the word
// to the left, and `wet_left` its wet cells.
fn described(word: Word, upper: Word, left: Word, wet_left: u32, inside: u32) -> Cells {
    let own = traits_of(word);
    let above = traits_above(own, traits_record(slot_of(cell_at(upper, 31u))));
    let under_same = same_material(word, xor(shifted_down(word, 1u), shifted_up(upper, 31u)));
    let by_other = (above.presses & ~under_same) | (wet_left & ~same_material(word, left));
    var cells: Cells;
    cells.wet = own.presses;
    cells.covered = cells.wet & under_same;
    cells.border = cells.wet & by_other;
    cells.burdened = cells.wet & above.loose & ~above.presses & heavier(above, own);
    cells.empty = ~occupied(word) & inside;
    cells.fixed = ~cells.empty & ~own.loose;
    cells.falls = own.falls;
    return cells;
}

fn mark_wetted(tile: u32) {
    mark(tile, WETTED);
    stir_band(tile / tick.strips);
}

// `tile` may be outside the world.
fn mark_if_wet(tile: u32) {
    if tile < tick.tiles && may_contain(tile, PRESSES) {
        mark_wetted(tile);
    }
}

fn describe(tile: u32, invocation: u32) {
    let band = tile / tick.strips;
    let first = tile % tick.strips * BLOCK_WIDTH + invocation % SHARING * COLUMNS_EACH;
    if !has_word_at(first, band) {
        return;
    }
    let end = min(first + COLUMNS_EACH, tick.width);
    let inside = rows_inside(band);
    var wet_now_or_before = 0u;
    var has_changed = false;
    var left = load_if(first > 0u, word_index(first - 1u, band));
    var wet_left = rows_with(left, PRESSES);
    for (var x = first; x < end; x += 1u) {
        let word = load(word_index(x, band));
        let upper = load_if(band > 0u && (occupied(word) & 1u) != 0u, word_index(x, band - 1u));
        let cells = described(word, upper, left, wet_left, inside);
        let old_masks = from_quad(liquids[padded_index(x, band)]);
        let old = unpacked(old_masks);
        liquids[padded_index(x, band)] = to_quad(packed(cells));
        wet_now_or_before |= cells.wet | old.wet;
        has_changed |= any(packed(cells) != old_masks);
        if (tops_among(cells) == 0u) != (tops_among(old) == 0u) {
            atomicXor(&hydraulics[tops_word(x, band)], 1u << (band % 32u));
        }
        left = word;
        wet_left = cells.wet;
    }
    if wet_now_or_before != 0u {
        mark_wetted(tile);
    }
    // Pipes, burdens and splashes look less than a band up and down.
    if has_changed {
        mark_if_wet(tile - tick.strips);
        mark_if_wet(tile + tick.strips);
    }
}
