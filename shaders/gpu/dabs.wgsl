// The list that painting goes through. The dabs of one word stand together, oldest first, and the
// invocation of the first applies them all.

// What one edit does to one word.
struct Dab {
    x: u32,
    band: u32,
    // `paint` leaves only those that it has let through, for `paint_field`.
    rows: u32,
    // The slot to paint, or ANY_SLOT to change a field alone.
    slot: u32,
    // The slot that may be painted over, or ANY_SLOT.
    over: u32,
}

struct Dabs {
    count: u32,
    list: array<Dab>,
}

@resource var<storage, read_write> dabs: Dabs;

fn is_for_word(n: u32, word: Dab) -> bool {
    return n < dabs.count && dabs.list[n].x == word.x && dabs.list[n].band == word.band;
}

fn is_first_of_word(n: u32) -> bool {
    return n < dabs.count && (n == 0u || !is_for_word(n - 1u, dabs.list[n]));
}
