// A *transfer* is a bid that has won. A workgroup takes a tile that was bid on, and an invocation
// one of its words.

#import gpu/components/storage
#import gpu/squares
#import pressure/manners

// Once the lakes are done with `moves`, it has four words for each of the grid's:
// the number of the bid that has won a top there, or NO_BID,
const WINNING_BID: u32 = 0u;
// that top's row in bits 0 to 4, with the flags below,
const ROW_AND_FLAGS: u32 = 1u;
// and the rows that at least one transfer wants to fill, and at least two.
const WANTED_ONCE: u32 = 2u;
const WANTED_TWICE: u32 = 3u;

// The way that a jet would go is right, or down.
const FORWARD: u32 = 1u << 5u;
// It is to become a ball.
const THROWN: u32 = 1u << 6u;
// The bits from this one on are its head.
const HEAD_BIT: u32 = 7u;

struct Transfer {
    tile: u32,
    // If not, the word has no transfer and all that follows is meaningless.
    exists: bool,
    giver: vec2<u32>,
    to: vec2<u32>,
    manner: u32,
    flags: u32,
}

fn transfer_word(x: u32, band: u32, word: u32) -> u32 {
    return 4u * padded_index(x, band) + word;
}

// The same for the word that a cell is in.
fn transfer_word_at(at: vec2<u32>, word: u32) -> u32 {
    return transfer_word(at.x, at.y / 32u, word);
}

// The word of the grid that an invocation takes. It may be outside the world.
struct TileWord {
    tile: u32,
    x: u32,
    band: u32,
}

fn word_in_tile(tile: u32, column: u32) -> TileWord {
    return TileWord(tile, tile % tick.strips * BLOCK_WIDTH + column, tile / tick.strips);
}

fn transfer_in(tile: u32, column: u32) -> Transfer {
    let own = word_in_tile(tile, column);
    var number = NO_BID;
    var row_and_flags = 0u;
    if has_word_at(own.x, own.band) {
        number = atomicLoad(&moves[transfer_word(own.x, own.band, WINNING_BID)]);
        row_and_flags = atomicLoad(&moves[transfer_word(own.x, own.band, ROW_AND_FLAGS)]);
    }
    let bid = bid_of(number);
    let giver = vec2(own.x, own.band * 32u + row_and_flags % 32u);
    return Transfer(own.tile, number != NO_BID, giver, bid.to, bid.manner, row_and_flags & ~31u);
}

fn has_flag(transfer: Transfer, flag: u32) -> bool {
    return (transfer.flags & flag) != 0u;
}

fn head_of(transfer: Transfer) -> u32 {
    return transfer.flags >> HEAD_BIT;
}

fn set_row_and_flags(giver: vec2<u32>, flags: u32) {
    atomicStore(&moves[transfer_word_at(giver, ROW_AND_FLAGS)], (giver.y % 32u) | flags);
}

// A cell that two transfers want goes to neither.
fn is_granted(transfer: Transfer) -> bool {
    if !transfer.exists {
        return false;
    }
    let contested = atomicLoad(&moves[transfer_word_at(transfer.to, WANTED_TWICE)]);
    return ((contested >> (transfer.to.y % 32u)) & 1u) == 0u;
}

fn is_splash(transfer: Transfer) -> bool {
    let is_above = all(vec2<i32>(transfer.to) == splash_start(vec2<i32>(transfer.giver)));
    return is_above && transfer.manner == POUR;
}
