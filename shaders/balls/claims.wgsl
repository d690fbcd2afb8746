// The claims of stopped balls on free cells.

#import balls/ledger

// An open-addressed table. Which place a cell gets varies from run to run; who wins it does not.
struct Claim {
    // The cell's number plus one, or 0 for a free place.
    cell: atomic<u32>,
    // The complement of the lowest id so far.
    winner: atomic<u32>,
}

@resource var<storage, read_write> claims: array<Claim, 2u * MAX_BALLS>;
// The last is the length of `ledger.stopped`.
@resource var<storage, read> landing: vec4<u32>;
