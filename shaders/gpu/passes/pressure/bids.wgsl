// Bidding for the top of a column.

#import dice
#import gpu/activity
#import gpu/passes/pressure/cells
#import gpu/passes/pressure/manners

// The one top in a word that may leave on this tick.
fn offered_row(x: u32, band: u32) -> u32 {
    let first = draw(tick.key, 0u, 0u, OFFER) % 32u;
    let tops = tops_at(x, band);
    return firstTrailingBit(select(tops & (ALL << first), tops, (tops >> first) == 0u));
}

// Even a bid that is not heard keeps its cluster awake.
fn place_bid(giver: vec2<i32>, to: vec2<i32>, manner: u32) {
    let x = u32(giver.x);
    let band = u32(giver.y) / 32u;
    mark(tile_of(x, band), BIDDEN);
    if offered_row(x, band) == u32(giver.y) % 32u {
        atomicMax(&hydraulics[padded_index(x, band)], bid_for(to, manner));
    }
}
