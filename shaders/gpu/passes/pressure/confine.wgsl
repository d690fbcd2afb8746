// Finds the cells of bodies: those whose row of wet cells is closed at both ends. A row that *leaks* at
// one end tells the squares along it.

#import gpu/activity
#import gpu/bodies/mask
#import gpu/passes/pressure/cells

// A square's words are masks of rows. The first has those that are wet from edge to edge. Then, for
// rightward and leftward, come those that take a leak out of the square, and those that bring one in.
const THROUGH: u32 = 0u;
const OUTWARD: u32 = 1u;
const INWARD: u32 = 3u;

fn rows_in_pipes(x: u32, band: u32) -> u32 {
    var rows = 0u;
    for (var half = 0u; half < 32u; half += 16u) {
        rows |= ((pipe_rows(cells_from(i32(x), i32(band * 32u + half) - 8).fixed) >> 8u) & 0xffffu) << half;
    }
    return rows;
}

// The wet cells of a column that leak to their left, and to their right.
fn leaks(x: u32, band: u32, wet: u32, empty_beside: vec2<u32>) -> vec2<u32> {
    var open = empty_beside & vec2(wet);
    if (open.x | open.y) != 0u {
        open &= vec2(~rows_in_pipes(x, band));
    }
    return open;
}

@compute @workgroup_size(2u * CHANGED_TILES)
fn find_leaks(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(WET_LIST, workgroup, invocation);
    if !square.is_inside {
        return;
    }
    var through = ALL;
    var outward = vec2(0u);
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var x = square.x; x < square.x + 32u; x += 1u) {
        let right = cells_at(x + 1u, square.band);
        let open = leaks(x, square.band, own.wet, vec2(empty_left, right.empty));
        through &= own.wet;
        outward = vec2((outward.x & own.wet) | open.x, outward.y | (open.y & through));
        empty_left = own.empty;
        own = right;
    }
    var differences = atomicExchange(&hydraulics[leak_word(square.index, THROUGH)], through) ^ through;
    differences |= atomicExchange(&hydraulics[leak_word(square.index, OUTWARD)], outward.x) ^ outward.x;
    differences |= atomicExchange(&hydraulics[leak_word(square.index, OUTWARD + 1u)], outward.y) ^ outward.y;
    if differences != 0u {
        atomicStore(&hydraulics[leak_stamp(square.band)], now);
    }
}

// An invocation takes one band in one direction.
@compute @workgroup_size(32)
fn carry_leaks(@builtin(global_invocation_id) id: vec3<u32>) {
    enter_world();
    let band = id.x / 2u;
    let way = id.x % 2u;
    let count = select(0u, squares_across, band < bands && atomicLoad(&hydraulics[leak_stamp(band)]) == now);
    var leaking = 0u;
    for (var n = 0u; n < count; n += 1u) {
        let across = select(n, count - 1u - n, way == 1u);
        let square = band * squares_across + across;
        if atomicExchange(&hydraulics[leak_word(square, INWARD + way)], leaking) != leaking {
            mark(tile_of(across * 32u, band), WETTED);
        }
        leaking &= atomicLoad(&hydraulics[leak_word(square, THROUGH)]);
        leaking |= atomicLoad(&hydraulics[leak_word(square, OUTWARD + way)]);
    }
}

@compute @workgroup_size(2u * CHANGED_TILES)
fn confine(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(CONFINING_LIST, workgroup, invocation);
    if !square.is_inside {
        return;
    }
    // For each column, its wet cells and those that leak to their right.
    var seen: array<vec2<u32>, 32>;
    var wet = 0u;
    var leaking = atomicLoad(&hydraulics[leak_word(square.index, INWARD)]);
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let right = cells_at(square.x + column + 1u, square.band);
        let open = leaks(square.x + column, square.band, own.wet, vec2(empty_left, right.empty));
        leaking = (leaking & own.wet) | open.x;
        new_mask[column] = own.wet & ~own.border & ~leaking;
        seen[column] = vec2(own.wet, open.y);
        wet |= own.wet;
        empty_left = own.empty;
        own = right;
    }
    leaking = atomicLoad(&hydraulics[leak_word(square.index, INWARD + 1u)]);
    for (var column = 31u; column < 32u; column -= 1u) {
        leaking = (leaking & seen[column].x) | seen[column].y;
        new_mask[column] &= ~leaking;
    }
    set_mask(square, wet != 0u);
}
