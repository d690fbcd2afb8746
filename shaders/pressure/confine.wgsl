// Finds the cells of components: those whose row of wet cells is closed at both ends. A row that *leaks* at
// one end tells the squares along it, as far as a pipe.

#import gpu/activity
#import gpu/components/mask
#import pressure/cells

// A square's words are masks of rows. The first has those that are passable from edge to edge. Then, for
// rightward and leftward, come those that take a leak out of the square, and those that bring one in.
const THROUGH: u32 = 0u;
const OUTWARD: u32 = 1u;
const INWARD: u32 = 3u;

// The cells of a column that a leak can pass: those that are wet and in no pipe.
fn passable(x: u32, band: u32, own: Cells) -> u32 {
    let above = cells_at(x, band - 1u).fixed;
    let below = cells_at(x, band + 1u).fixed;
    let upper_half = pipe_rows((above >> 24u) | (own.fixed << 8u)) >> 8u;
    let lower_half = pipe_rows((own.fixed >> 8u) | (below << 24u)) << 8u;
    return own.wet & ~((upper_half & 0xffffu) | (lower_half & 0xffff0000u));
}

@compute @workgroup_size(2u * TILE_BATCH)
fn find_leaks(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if !square.is_inside {
        return;
    }
    var through = ALL;
    var outward = vec2(0u);
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var x = square.x; x < square.x + 32u; x += 1u) {
        let right = cells_at(x + 1u, square.band);
        let open = passable(x, square.band, own);
        through &= open;
        outward = vec2((outward.x | empty_left) & open, outward.y | (right.empty & through));
        empty_left = own.empty;
        own = right;
    }
    var differences = atomicExchange(&hydraulics[leak_word(square.index, THROUGH)], through) ^ through;
    differences |= atomicExchange(&hydraulics[leak_word(square.index, OUTWARD)], outward.x) ^ outward.x;
    differences |= atomicExchange(&hydraulics[leak_word(square.index, OUTWARD + 1u)], outward.y) ^ outward.y;
    if differences != 0u {
        atomicStore(&hydraulics[leak_mark(square.band)], tick.now);
    }
}

// An invocation takes one band in one direction.
@compute @workgroup_size(32)
fn carry_leaks(@builtin(global_invocation_id) id: vec3<u32>) {
    let band = id.x / 2u;
    let way = id.x % 2u;
    let count = select(0u, tick.squares_across, band < tick.bands && atomicLoad(&hydraulics[leak_mark(band)]) == tick.now);
    var leaking = 0u;
    for (var n = 0u; n < count; n += 1u) {
        let across = select(n, count - 1u - n, way == 1u);
        let square = band * tick.squares_across + across;
        if atomicExchange(&hydraulics[leak_word(square, INWARD + way)], leaking) != leaking {
            mark(tile_of(across * 32u, band), WETTED);
        }
        leaking &= atomicLoad(&hydraulics[leak_word(square, THROUGH)]);
        leaking |= atomicLoad(&hydraulics[leak_word(square, OUTWARD + way)]);
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn confine(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if !square.is_inside {
        return;
    }
    // For each column, its passable cells and the empty ones to its right.
    var seen: array<vec2<u32>, 32>;
    var wet = 0u;
    var leaking = atomicLoad(&hydraulics[leak_word(square.index, INWARD)]);
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let right = cells_at(square.x + column + 1u, square.band);
        let open = passable(square.x + column, square.band, own);
        leaking = (leaking | empty_left) & open;
        new_mask[column] = own.wet & ~own.border & ~leaking;
        seen[column] = vec2(open, right.empty);
        wet |= own.wet;
        empty_left = own.empty;
        own = right;
    }
    leaking = atomicLoad(&hydraulics[leak_word(square.index, INWARD + 1u)]);
    for (var column = 31u; column < 32u; column -= 1u) {
        leaking = (leaking | seen[column].y) & seen[column].x;
        new_mask[column] &= ~leaking;
    }
    set_mask(square, wet != 0u);
}
