// Turns each word's best bid into a transfer. The same as `winners` in src/cpu/pressure/transfers.rs.

#import gpu/bits
#import pressure/bids
#import pressure/transfers

@compute @workgroup_size(BLOCK_WIDTH)
fn take_bids(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = listed_transfer(workgroup, column);
    if !place.is_inside {
        return;
    }
    let bid = atomicExchange(&hydraulics[place.index / 4u], 0u);
    atomicStore(&moves[place.index], bid);
    if bid == 0u {
        return;
    }
    let x = place.giver.x;
    let band = place.giver.y / 32u;
    let tops = tops_at(x, band);
    let count = countOneBits(tops);
    let row = nth_set_bit(tops, ((bid - 1u) % tick.tops_on_offer + count - offer_turn() % count) % count);
    let to = target_of(bid);
    let has_head = is_surface(i32(x), i32(band * 32u + row));
    let is_rightward = has_row(cells_at(to.x - 1u, to.y / 32u).wet, to.y % 32u);
    atomicStore(&moves[place.index + 1u], row | (HAS_HEAD * u32(has_head)) | (RIGHTWARD * u32(is_rightward)));
    atomicStore(&moves[wanted_word(to, 1u)], 0u);
    atomicStore(&moves[wanted_word(to, 2u)], 0u);
}
