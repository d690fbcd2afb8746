// Describes each changed tile, as cells.wgsl reads it. An invocation takes a word.

#import gpu/activity
#import gpu/passes/pressure/ledger
#import gpu/planes
#import gpu/squares
#import gpu/traits

@resource var<storage, read_write> liquids: array<Quad>;

// The invocations that share a tile.
const SHARING: u32 = 8u;

struct Seen {
    cells: Word,
    traits: Traits,
}

fn seen(cells: Word) -> Seen {
    return Seen(cells, traits_of(cells));
}

// `above` has, in each row, the cell of the row above.
fn described(own: Seen, above: Seen, left: Seen, inside: u32) -> vec4<u32> {
    let wet = own.traits.presses;
    let covered = same_material(own.cells, above.cells);
    let border = (above.traits.presses & ~covered) | (left.traits.presses & ~same_material(own.cells, left.cells));
    let loaded = above.traits.loose & ~above.traits.presses & heavier(above.traits, own.traits);
    let empty = ~occupied(own.cells) & inside;
    let dry = vec3(~empty & ~own.traits.loose, empty, own.traits.falls);
    return vec4(wet, (vec3(covered, border, loaded) & vec3(wet)) | (dry & vec3(~wet)));
}

@compute @workgroup_size(CHANGED_TILES * SHARING)
fn describe(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    enter_world();
    let tile = list_item(CHANGED_LIST, workgroup, CHANGED_TILES, invocation / SHARING);
    let band = tile / tick.strips;
    let first = tile % tick.strips * BLOCK_WIDTH + invocation % SHARING * (BLOCK_WIDTH / SHARING);
    let inside = rows_inside(band);
    var wet = 0u;
    var has_changed = false;
    // The column before the first comes only to be a neighbour.
    var left: Seen;
    for (var x = first - 1u; x != first + BLOCK_WIDTH / SHARING && (x + 1u <= width) && band < bands; x += 1u) {
        let own = seen(load_if(x < width, band * width + x));
        let upper = load_if(band > 0u && (own.traits.presses & 1u) != 0u, (band - 1u) * width + x);
        let above = seen(xor(shifted_down(own.cells, 1u), shifted_up(upper, 31u)));
        let masks = described(own, above, left, inside);
        left = own;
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
        if other == tile || (other < tick.tiles && may_hold(other, HOLDS, PRESSES)) {
            mark(other, WETTED);
        }
    }
}
