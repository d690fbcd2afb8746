// Bidding for the top of a column.

#import dice
#import gpu/activity
#import gpu/bits
#import pressure/cells
#import pressure/manners

// How far the order of a word's tops is turned on this tick.
fn offer_turn() -> u32 {
    return draw(tick.key, 0u, 0u, OFFER) >> 16u;
}

// The place of the top in `row` among a word's `tops`. Only the first so many are on offer.
fn place_in_offer(tops: u32, row: u32) -> u32 {
    let above = countOneBits(tops & ~(ALL << row));
    return (above + offer_turn()) % countOneBits(tops);
}

// The reverse.
fn row_on_offer(tops: u32, place: u32) -> u32 {
    let count = countOneBits(tops);
    return nth_set_bit(tops, (place + count - offer_turn() % count) % count);
}

fn mark_bidden(x: u32, band: u32) {
    mark(tile_of(x, band), BIDDEN);
    stir_band(band);
}

// Even a bid that is not heard keeps its cluster awake.
fn place_bid(giver: vec2<i32>, to: vec2<i32>, manner: u32) {
    let x = u32(giver.x);
    let band = u32(giver.y) / 32u;
    mark_bidden(x, band);
    let bid = Bid(vec2<u32>(to), manner, place_in_offer(tops_at(x, band), u32(giver.y) % 32u));
    if bid.place < tick.tops_on_offer {
        atomicMax(&hydraulics[best_bid_word(x, band)], bid_number(bid));
    }
}

// A bid for the bottom of a column. Where that is follows from `to`.
fn place_drop(giver: vec2<i32>, to: vec2<i32>) {
    let word = vec2<u32>(giver) / vec2(1u, 32u);
    mark_bidden(word.x, word.y);
    atomicMax(&hydraulics[best_bid_word(word.x, word.y)], bid_number(Bid(vec2<u32>(to), DROP, 0u)));
}
