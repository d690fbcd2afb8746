// The exchanges of a pair, which sinking.wgsl leaves in `moves` for exchange.wgsl.

#import gpu/tick
#import reactions/pair

// For each two corners, the blocks in which they trade places, by their upper rows.
struct Swaps {
    ac: u32,
    bd: u32,
    ad: u32,
    bc: u32,
}

fn packed_swaps(swaps: Swaps) -> vec4<u32> {
    return vec4(swaps.ac, swaps.bd, swaps.ad, swaps.bc);
}

fn unpacked_swaps(words: vec4<u32>) -> Swaps {
    return Swaps(words.x, words.y, words.z, words.w);
}

fn common_swaps(a: Swaps, b: Swaps) -> Swaps {
    return Swaps(a.ac & b.ac, a.bd & b.bd, a.ad & b.ad, a.bc & b.bc);
}

fn blocks_with_any(swaps: Swaps) -> u32 {
    return swaps.ac | swaps.bd | swaps.ad | swaps.bc;
}

// Whether `moves` has an entry for the pair.
fn can_exchange(place: Place) -> bool {
    return place.x <= tick.width && place.band < tick.bands;
}

fn swaps_index(place: Place) -> u32 {
    return word_index(place.x / 2u, place.band);
}
