// What the walk and the carry of one sweep share. The walk only decides: it leaves each word's move
// in `moves`, and lists the bands that have any in its block's *journal*. The carry then makes the
// moves, in one layer after another. So further layers add nothing to the walk.

#import gpu/quad
#import gpu/tick
#import sweeps/block

#set journal_access = "read_write" if WALKING else "read"
// A `Move` for each word. It is stale unless the journal lists its band and column.
@resource var<storage, {{ journal_access }}> moves: array<Quad>;
// Each block has room for an `Entry` for each band and one for END. After those, each invocation of
// the walk has a bookmark.
@resource var<storage, {{ journal_access }}> journals: array<vec2<u32>>;

// A band that has moves.
struct Entry {
    step: u32,
    // A bit for each two columns that may have any.
    columns: u32,
}

// The step of the entry that ends a journal.
const END: u32 = 1u << 30u;

fn falls() -> bool {
    return call.falls != 0u;
}

// The index of a block's first entry.
fn journal_of(block: u32) -> u32 {
    return block * (tick.bands + JOURNAL_EXTRA_ENTRIES);
}

fn bookmark_of(me: Invocation, block: u32) -> u32 {
    return journal_of(block) + tick.bands + 1u + me.index;
}

fn entry_at(index: u32) -> Entry {
    let words = journals[index];
    return Entry(words.x, words.y);
}

#if WALKING
fn write_entry(index: u32, entry: Entry) {
    journals[index] = vec2(entry.step, entry.columns);
}
#endif

// A lane's bit in `Entry.columns`.
fn column_bit(me: Invocation, lane: u32) -> u32 {
    return 1u << ((me.index * LANES + lane) / 2u);
}

// Whether a lane is one of `columns`, and has a word in this band.
fn is_among(me: Invocation, lane: u32, band: u32, columns: u32) -> bool {
    return ((columns & column_bit(me, lane)) != 0u) & is_in_world(me, lane, band);
}
