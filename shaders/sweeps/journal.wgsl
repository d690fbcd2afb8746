// What the walk and the carry of one sweep share. The walk only decides: it leaves each word's move
// in `moves`, and notes the bands that have any in its block's *journal*. The carry then makes the
// moves, in all layers at once. So further layers add nothing to the walk.

#import gpu/quad
#import gpu/tick
#import sweeps/block

#set journal_access = "read_write" if WALKING else "read"
// A `Move` for each word. It is stale unless the journal has its band and column.
@resource var<storage, {{ journal_access }}> moves: array<Quad>;
// Each block has, in this order:
// - the tick on which it was last walked
// - a bookmark for each invocation of the walk
// - a *page* for every 32 steps
@resource var<storage, {{ journal_access }}> journals: array<u32>;

const BOOKMARK_WORDS: u32 = 2u;
const_assert JOURNAL_HEAD_WORDS == 1u + BLOCK_WIDTH * BOOKMARK_WORDS;

// A page has a bit for each of its steps that has moves,
const MOVING_STEPS: u32 = 0u;
// one for each of those in which a particle may carry something,
const LADEN_STEPS: u32 = 1u;
// and a word for each step with moves, which has a bit for each two columns that may have any.
const MOVING_COLUMNS: u32 = 2u;
const_assert PAGE_WORDS == MOVING_COLUMNS + 32u;

fn falls() -> bool {
    return call.falls != 0u;
}

fn journal_of(block: u32) -> u32 {
    return block * (JOURNAL_HEAD_WORDS + (tick.bands + 31u) / 32u * PAGE_WORDS);
}

fn bookmark_of(me: Invocation, block: u32) -> u32 {
    return journal_of(block) + 1u + me.index * BOOKMARK_WORDS;
}

fn page_of(block: u32, step: u32) -> u32 {
    return journal_of(block) + JOURNAL_HEAD_WORDS + step / 32u * PAGE_WORDS;
}

fn columns_word(block: u32, step: u32) -> u32 {
    return page_of(block, step) + MOVING_COLUMNS + step % 32u;
}

// A lane's bit among MOVING_COLUMNS.
fn column_bit(me: Invocation, lane: u32) -> u32 {
    return 1u << ((me.index * LANES + lane) / 2u);
}

// Whether a lane is one of `columns`, and has a word in this band.
fn is_among(me: Invocation, lane: u32, band: u32, columns: u32) -> bool {
    return ((columns & column_bit(me, lane)) != 0u) & is_in_world(me, lane, band);
}
