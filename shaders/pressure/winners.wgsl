// Turns each word's best bid into a transfer. The same as `winners` in
// src/systems/pressure/cpu/transfers.rs.

#import pressure/bids
#import pressure/transfers

fn take_bids(tile: u32, column: u32) {
    let own = word_in_tile(tile, column);
    if !has_word_at(own.x, own.band) {
        return;
    }
    let number = atomicExchange(&hydraulics[best_bid_word(own.x, own.band)], NO_BID);
    atomicStore(&moves[transfer_word(own.x, own.band, WINNING_BID)], number);
    if number == NO_BID {
        return;
    }
    let bid = bid_of(number);
    let giver = vec2(own.x, own.band * 32u + row_on_offer(tops_at(own.x, own.band), bid.place));
    let has_head = is_surface(i32(giver.x), i32(giver.y));
    let is_rightward = has_row(cells_at(bid.to.x - 1u, bid.to.y / 32u).wet, bid.to.y % 32u);
    set_row_and_flags(giver, select(0u, HAS_HEAD, has_head) | select(0u, RIGHTWARD, is_rightward));
    // Other kernels have used these words, and the next one counts in them.
    atomicStore(&moves[transfer_word_at(bid.to, WANTED_ONCE)], 0u);
    atomicStore(&moves[transfer_word_at(bid.to, WANTED_TWICE)], 0u);
}
