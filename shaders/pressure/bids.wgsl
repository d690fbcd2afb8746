// Bidding for the top of a column.

#import dice
#import gpu/activity
#import pressure/cells
#import pressure/manners

// How far the order of a word's tops is turned on this tick.
fn offer_turn() -> u32 {
    return draw(tick.key, 0u, 0u, OFFER) >> 16u;
}

// Even a bid that is not heard keeps its cluster awake.
fn place_bid(giver: vec2<i32>, to: vec2<i32>, manner: u32) {
    let x = u32(giver.x);
    let band = u32(giver.y) / 32u;
    mark(tile_of(x, band), BIDDEN);
    let tops = tops_at(x, band);
    let place = (countOneBits(tops & ~(ALL << (u32(giver.y) % 32u))) + offer_turn()) % countOneBits(tops);
    if place < tick.tops_on_offer {
        atomicMax(&hydraulics[padded_index(x, band)], bid_for(to, manner, place));
    }
}
