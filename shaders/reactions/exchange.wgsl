// Makes the exchanges of sinking.wgsl in one layer.

#import gpu/planes
#import reactions/pair
#import reactions/swaps

@resource var<storage, read> moves: array<Quad>;

// What to XOR into both cells of the chosen blocks to swap them, at the upper row.
fn swapping(upper: Word, lower: Word, blocks: u32) -> Word {
    return masked(xor(upper, shifted_up(lower, 1u)), blocks);
}

@compute @workgroup_size(WORKGROUP)
fn exchange(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) index: u32,
) {
    let place = place_of(workgroup, index);
    if !can_exchange(place) {
        return;
    }
    let swaps = unpacked_swaps(from_quad(moves[swaps_index(place)]));
    if blocks_with_any(swaps) == 0u {
        return;
    }
    let pair = fetch(place);
    let ac = swapping(pair.left, pair.left, swaps.ac);
    let bd = swapping(pair.right, pair.right, swaps.bd);
    let ad = swapping(pair.left, pair.right, swaps.ad);
    let bc = swapping(pair.right, pair.left, swaps.bc);
    let upper = Pair(xor(ac, ad), xor(bd, bc));
    let lower = Pair(shifted_down(xor(ac, bc), 1u), shifted_down(xor(bd, ad), 1u));
    apply(place, xor_pairs(upper, lower));
}
