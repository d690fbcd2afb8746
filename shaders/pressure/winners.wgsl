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
    let x = i32(own.x);
    let to = vec2<i32>(bid.to);
    let behind = to - select(vec2(0, 1), vec2(1, 0), bid.manner == JET);
    let is_forward = has_row(cells_from(behind.x, behind.y).wet, 0u);
    var row = i32(own.band * 32u + row_on_offer(tops_at(own.x, own.band), bid.place));
    var level = to.y;
    if bid.manner == DROP {
        row = select(exit_of(to + vec2(0, 1)), to.y, is_forward) - 1;
        level = top_of(x, row);
    } else if bid.manner != POUR {
        // Of a stream on the lake, only the foot counts.
        let base = first_row_by_lake(vec2(x, row), true);
        level = max(row, select(0, base - i32(STREAM_HEIGHT), base < i32(tick.height)));
    }
    let flags = select(0u, FORWARD, is_forward) | (u32(max(to.y - level, 0)) << HEAD_BIT);
    set_row_and_flags(vec2(own.x, u32(row)), flags);
    // Other kernels have used these words, and the next one counts in them.
    atomicStore(&moves[transfer_word_at(bid.to, WANTED_ONCE)], 0u);
    atomicStore(&moves[transfer_word_at(bid.to, WANTED_TWICE)], 0u);
}
