// The bids that have won. A workgroup takes a tile that was bid on, and an invocation one of its words.

#import gpu/components/storage
#import gpu/squares
#import pressure/manners

// Once the bodies are done with `moves`, it has four words for each of the grid's. The first two are its
// transfer: the bid or 0, and its row with the flags below. The others are its cells that one transfer wants,
// and those that two want.
const HAS_HEAD: u32 = 32u;
const RIGHTWARD: u32 = 64u;
const THROWN: u32 = 128u;
const LAUNCHED: u32 = 256u;

struct Transfer {
    tile: u32,
    is_inside: bool,
    // In `moves`.
    index: u32,
    bid: u32,
    flags: u32,
    giver: vec2<u32>,
    to: vec2<u32>,
}

fn listed_transfer(workgroup: vec3<u32>, column: u32) -> Transfer {
    let tile = list_item(workgroup, 1u, 0u);
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    let index = 4u * padded_index(x, band);
    var words = vec2(0u);
    if has_word_at(x, band) {
        words = vec2(atomicLoad(&moves[index]), atomicLoad(&moves[index + 1u]));
    }
    return Transfer(tile, has_word_at(x, band), index, words.x, words.y, vec2(x, band * 32u + words.y % 32u), target_of(words.x));
}

fn wanted_word(to: vec2<u32>, times: u32) -> u32 {
    return 4u * padded_index(to.x, to.y / 32u) + 1u + times;
}

fn is_granted(transfer: Transfer) -> bool {
    return transfer.bid != 0u && ((atomicLoad(&moves[wanted_word(transfer.to, 2u)]) >> (transfer.to.y % 32u)) & 1u) == 0u;
}

fn is_splash(transfer: Transfer) -> bool {
    return all(transfer.to == transfer.giver - vec2(0u, 2u));
}
