// Describes each changed tile, as cells.wgsl reads it.

#import gpu/activity
#import gpu/planes
#import gpu/squares
#import gpu/traits
#import pressure/ledger
#import pressure/masks
#import records/pressure

// `PackedCells` for each word.
@resource var<storage, read_write> liquids: array<Quad>;

const COLUMNS_EACH: u32 = BLOCK_WIDTH / SHARING;

// Each row of the result speaks of the row above it. `first` is of the cell above the word.
fn traits_above(traits: Traits, first: TraitsRecord) -> Traits {
    var above: Traits;
    above.loose = (traits.loose << 1u) | u32((first.bits & LOOSE) != 0u);
    above.holds_vacuum = (traits.holds_vacuum << 1u) | u32((first.bits & HOLDS_VACUUM) != 0u);
    above.presses = (traits.presses << 1u) | u32((first.bits & PRESSES) != 0u);
#for n in range(RANK_LAYERS)
    above.rank[{{ n }}] = traits.rank[{{ n }}] << vec4(1u);
    above.rank[{{ n }}] |= planes_filled_with(first.rank, {{ 4 * n }}) & vec4(1u);
#endfor
    return above;
}

// Adds the valves and the pumps.
fn with_passages(plain: Cells, word: Word) -> Cells {
    var cells = plain;
    var rest = cells.fixed & occupied(word);
    while rest != 0u {
        let slot = first_slot(word, rest);
        let rows = rows_of(word, slot) & rest;
        let own = pressure_record(slot);
        cells.valves |= select(0u, rows, own.is_valve);
        let pumps = vec3(own.pumps_left, own.pumps_right, own.pumps_up);
        cells.pumps |= select(vec3(0u), vec3(rows), pumps);
        rest ^= rows;
    }
    return cells;
}

// `first` is of the cell above the word, which matters only if the word's first is occupied.
fn described(word: Word, own: Traits, first: TraitsRecord, left: Traits, band: u32) -> Cells {
    let above = traits_above(own, first);
    let under_same = above.presses & as_heavy(own, above);
    let by_other = (above.presses & ~under_same) | (left.presses & ~as_heavy(own, left));
    var cells: Cells;
    cells.wet = own.presses;
    cells.covered = cells.wet & under_same;
    cells.border = cells.wet & by_other;
    cells.burdened = cells.wet & above.loose & ~above.presses & heavier(above, own);
    cells.empty = ~occupied(word) & rows_inside(band);
    cells.fixed = ~cells.empty & ~own.loose;
    cells.falls = own.falls;
    let under_empty = (cells.empty << 1u) | u32(band > 0u && first.bits == 0u);
    let under_seal = above.holds_vacuum & ~above.loose;
    cells.clings = cells.wet & own.holds_vacuum & (under_empty | under_seal);
#if PASSAGES
    cells = with_passages(cells, word);
#endif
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

fn mark_faces_beside(tile: u32) {
    const_assert SLIT_BANK <= BLOCK_WIDTH;
    for (var n = 0u; n < 6u; n += 1u) {
        // At an edge of the world this wraps round, which does no harm.
        let near = tile + (n / 2u - 1u) * tick.strips + n % 2u * 2u - 1u;
        if near < tick.tiles && atomicLoad(&activity[tile_word(near, FACED)]) != 0u {
            mark_wetted(near);
        }
    }
}

fn describe(tile: u32, invocation: u32) {
    let band = tile / tick.strips;
    let first = tile % tick.strips * BLOCK_WIDTH + invocation % SHARING * COLUMNS_EACH;
    if !has_word_at(first, band) {
        return;
    }
    let end = min(first + COLUMNS_EACH, tick.width);
    var wet_now_or_before = 0u;
    var has_changed = false;
    var left = traits_of(load_if(first > 0u, word_index(first - 1u, band)));
    for (var x = first; x < end; x += 1u) {
        let word = load(word_index(x, band));
        let upper = load_if(band > 0u && (occupied(word) & 1u) != 0u, word_index(x, band - 1u));
        let own = traits_of(word);
        let cells = described(word, own, traits_record(slot_of(cell_at(upper, 31u))), left, band);
        let old_masks = from_quad(liquids[padded_index(x, band)]);
        let old = unpacked(old_masks);
        liquids[padded_index(x, band)] = to_quad(packed(cells));
        wet_now_or_before |= cells.wet | cells.valves | old.wet | old.valves;
        has_changed |= any(packed(cells) != old_masks);
        if (tops_among(cells) == 0u) != (tops_among(old) == 0u) {
            atomicXor(&hydraulics[tops_word(x, band)], 1u << (band % 32u));
        }
        left = own;
    }
    if wet_now_or_before != 0u {
        mark_wetted(tile);
    }
    // Any tile of a new world may have waves.
    if atomicLoad(&activity[tile_word(tile, LEAKING)]) == 0u {
        mark(tile, LEAKING);
    }
    // Pipes, burdens and splashes look less than a band up and down.
    if has_changed {
        mark_if_wet(tile - tick.strips);
        mark_if_wet(tile + tick.strips);
        mark_faces_beside(tile);
    }
}
