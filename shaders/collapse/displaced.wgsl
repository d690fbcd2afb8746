// The list of the particles that bodies displace. Its order varies, and no result depends on it.

#import collapse/bodies

// A cell as a number that goes in row order, and is never 0.
fn key_of(at: vec2<i32>) -> u32 {
    return to_pair(at) + 1u;
}

// Of a table of the cells that particles want. It is open addressing.
struct Wish {
    cell: atomic<u32>,
    // The key of the first particle that wants it.
    taker: atomic<u32>,
}

struct Displaced {
    at: u32,
    body: u32,
    // The one that its block displaced before it, counted from 1.
    earlier: u32,
    // The cell that it wants, and then the one that it gets. It is NOWHERE for a flame.
    to: u32,
    // Each particle brings its share of the table, which is thus never more than half full.
    wishes: array<Wish, 2>,
}

const NOWHERE: u32 = ALL;

@resource var<storage, read_write> moves: array<Displaced>;
