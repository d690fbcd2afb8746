// Describes each changed tile, as cells.wgsl reads it. An invocation takes a word.

#import gpu/activity
#import gpu/planes
#import gpu/squares
#import gpu/traits
#import pressure/ledger

@resource var<storage, read_write> liquids: array<Quad>;

// The invocations that share a tile.
const SHARING: u32 = 8u;

// Each row of the result speaks of the row above it. `first` is the record of the cell above the word.
fn traits_above(traits: Traits, first: TraitsRecord) -> Traits {
    var above: Traits;
    above.loose = (traits.loose << 1u) | u32((first.bits & LOOSE) != 0u);
    above.presses = (traits.presses << 1u) | u32((first.bits & PRESSES) != 0u);
#for n in range(RANK_LAYERS)
    above.rank[{{ n }}] = (traits.rank[{{ n }}] << vec4(1u)) | (planes_filled_with(first.rank, {{ 4 * n }}) & vec4(1u));
#endfor
    return above;
}

// `upper` is the word above, if the first cell is occupied. `left` is the word to the left, with its wet cells.
fn described(cells: Word, upper: Word, left: Word, wet_left: u32, inside: u32) -> vec4<u32> {
    let own = traits_of(cells);
    let above = traits_above(own, traits_record(slot_of(cell_at(upper, 31u))));
    let covered = same_material(cells, xor(shifted_down(cells, 1u), shifted_up(upper, 31u)));
    let border = (above.presses & ~covered) | (wet_left & ~same_material(cells, left));
    let loaded = above.loose & ~above.presses & heavier(above, own);
    let empty = ~occupied(cells) & inside;
    let dry = vec3(~empty & ~own.loose, empty, own.falls);
    return vec4(own.presses, (vec3(covered, border, loaded) & vec3(own.presses)) | (dry & vec3(~own.presses)));
}

@compute @workgroup_size(TILE_BATCH * SHARING)
fn describe(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let tile = list_item(workgroup, TILE_BATCH, invocation / SHARING);
    let band = tile / tick.strips;
    let first = tile % tick.strips * BLOCK_WIDTH + invocation % SHARING * (BLOCK_WIDTH / SHARING);
    let inside = rows_inside(band);
    var wet = 0u;
    var has_changed = false;
    // The column before the first comes only to be a neighbour.
    var left: Word;
    var wet_left = 0u;
    for (var x = first - 1u; x != first + BLOCK_WIDTH / SHARING && x + 1u <= tick.width && band < tick.bands; x += 1u) {
        let cells = load_if(x < tick.width, band * tick.width + x);
        let upper = load_if(band > 0u && (occupied(cells) & 1u) != 0u, (band - 1u) * tick.width + x);
        let masks = described(cells, upper, left, wet_left, inside);
        left = cells;
        wet_left = masks.x;
        if x + 1u != first {
            let old = from_quad(liquids[padded_index(x, band)]);
            liquids[padded_index(x, band)] = to_quad(masks);
            wet |= old.x | masks.x;
            has_changed = has_changed || any(old != masks);
            if ((old.x & ~old.y) == 0u) != ((masks.x & ~masks.y) == 0u) {
                atomicXor(&hydraulics[tops_word(x, band)], 1u << (band % 32u));
            }
        }
    }
    // Pipes, loads and splashes look less than a band up and down.
    for (var rest = (u32(has_changed) * 5u) | (u32(wet != 0u) << 1u); rest != 0u; rest &= rest - 1u) {
        let other = tile + (firstTrailingBit(rest) - 1u) * tick.strips;
        if other == tile || (other < tick.tiles && may_contain(other, CONTENTS, PRESSES)) {
            mark(other, WETTED);
        }
    }
}
