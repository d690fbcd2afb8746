// Makes the exchanges of sinking.wgsl in one layer.

#import gpu/planes
#import reactions/pair

@resource var<storage, read> moves: array<Quad>;

// What to XOR into both cells of the chosen blocks to swap them, at the upper row.
fn swapping(upper: Word, lower: Word, blocks: u32) -> Word {
    return masked(xor(upper, shifted_up(lower, 1u)), blocks);
}

@compute @workgroup_size(WORKGROUP)
fn exchange(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let place = place_of(workgroup, index);
    var swaps = vec4(0u);
    if can_exchange(place) {
        swaps = from_quad(moves[exchanges_index(place)]);
    }
    if any_of(swaps) == 0u {
        return;
    }
    let pair = fetch(place);
    let ac = swapping(pair.left, pair.left, swaps.x);
    let bd = swapping(pair.right, pair.right, swaps.y);
    let ad = swapping(pair.left, pair.right, swaps.z);
    let bc = swapping(pair.right, pair.left, swaps.w);
    apply(place, Pair(xor(xor(ac, ad), shifted_down(xor(ac, bc), 1u)), xor(xor(bd, bc), shifted_down(xor(bd, ad), 1u))));
}
