// What the walk and the carry of one sweep share. The walk only decides: it leaves each word's moves
// in `moves`, and the steps of the bands that have any in `journals`. The carry then makes them, in
// one layer after another. So further layers add nothing to the walk.

#import gpu/quad
#import sweeps/block

@resource var<storage, {{ "read_write" if WALKING else "read" }}> moves: array<Quad>;
// Each block has a list that ends in END, and then an entry for each invocation of its walk. An entry of
// the list is a step, and a bit for each two columns that may have moves. Only those are in `moves`.
@resource var<storage, {{ "read_write" if WALKING else "read" }}> journals: array<vec2<u32>>;

const END: u32 = 1u << 30u;

var<private> is_fall: u32;

fn falls() -> u32 {
    return is_fall;
}

fn journal_of(block: u32) -> u32 {
    return block * (tick.bands + 1u + BLOCK_WIDTH);
}

fn column_bit(lane: u32) -> u32 {
    return 1u << ((me * LANES + lane) / 2u);
}

fn is_among(columns: u32, lane: u32, band: u32) -> bool {
    return (columns & column_bit(lane)) != 0u && is_in_world(lane, band);
}
