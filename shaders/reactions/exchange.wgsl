// Makes the exchanges of sinking.wgsl.

#import gpu/bundle
#import gpu/planes
#import reactions/changes
#import reactions/pair
#import reactions/swaps

@resource var<storage, read> moves: array<Quad>;

// What to XOR into both cells of the chosen blocks to swap them, at the upper row.
fn swapping(upper: Word, lower: Word, blocks: u32) -> Word {
    return masked(xor(upper, shifted_up(lower, 1u)), blocks);
}

fn exchange_in_layer(place: Place, swaps: Swaps) {
    let pair = fetch(place);
    let ac = swapping(pair.left, pair.left, swaps.ac);
    let bd = swapping(pair.right, pair.right, swaps.bd);
    let ad = swapping(pair.left, pair.right, swaps.ad);
    let bc = swapping(pair.right, pair.left, swaps.bc);
    let upper = Pair(xor(ac, ad), xor(bd, bc));
    let lower = Pair(shifted_down(xor(ac, bc), 1u), shifted_down(xor(bd, ad), 1u));
    let flipped = xor_pairs(upper, lower);
    let changed = PairMask(rows_with_any(flipped.left), rows_with_any(flipped.right));
    put(place, xor_pairs(pair, flipped), changed);
}

fn exchange(tile: u32, invocation: u32) {
    var place = place_of(tile, invocation);
    if !can_exchange(place) {
        return;
    }
    let swaps = unpacked_swaps(from_quad(moves[swaps_index(place)]));
    if blocks_with_any(swaps) == 0u {
        return;
    }
    let is_laden = age(tile, EXCHANGING_LADEN) == 0u;
    for (var rest = layers_to_move(is_laden); rest != 0u; rest &= rest - 1u) {
        place.first_word = start_of_first(rest);
        exchange_in_layer(place, swaps);
    }
}
