// What the pieces of a component add up to. The totals follow the component's root in `moves`.

#import gpu/components/storage

struct Totals {
    least: u32,
    most: u32,
    // A sum or a union of bits, as `is_sum` says wherever totals are combined.
    gathered: u32,
}

const NO_TOTALS: Totals = Totals(ALL, 0u, 0u);

// The values of `is_sum`.
const AS_SUM: bool = true;
const AS_BITS: bool = false;

// Where they are, from their node.
const LEAST_WORD: u32 = 1u;
const MOST_WORD: u32 = 2u;
const GATHERED_WORD: u32 = 3u;
const_assert GATHERED_WORD < NODE_WORDS;

fn combined(a: Totals, b: Totals, is_sum: bool) -> Totals {
    let gathered = select(a.gathered | b.gathered, a.gathered + b.gathered, is_sum);
    return Totals(min(a.least, b.least), max(a.most, b.most), gathered);
}

fn totals_at(node: u32) -> Totals {
    return Totals(
        atomicLoad(&moves[node + LEAST_WORD]),
        atomicLoad(&moves[node + MOST_WORD]),
        atomicLoad(&moves[node + GATHERED_WORD]),
    );
}

fn clear_totals_at(node: u32) {
    atomicStore(&moves[node + LEAST_WORD], NO_TOTALS.least);
    atomicStore(&moves[node + MOST_WORD], NO_TOTALS.most);
    atomicStore(&moves[node + GATHERED_WORD], NO_TOTALS.gathered);
}

fn add_totals_at(node: u32, totals: Totals, is_sum: bool) {
    atomicMin(&moves[node + LEAST_WORD], totals.least);
    atomicMax(&moves[node + MOST_WORD], totals.most);
    if is_sum {
        atomicAdd(&moves[node + GATHERED_WORD], totals.gathered);
    } else {
        atomicOr(&moves[node + GATHERED_WORD], totals.gathered);
    }
}
