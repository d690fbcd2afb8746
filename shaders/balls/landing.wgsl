// The dispatch over the balls that have stopped, and their number. Flight counts them, and the
// tally starts the count again.

struct Landing {
    workgroups: vec3<u32>,
    // The length of `ledger.stopped`.
    count: u32,
}

// The same, for the kernel that counts.
struct AtomicLanding {
    @size(12) workgroups_across: atomic<u32>,
    count: atomic<u32>,
}

const NONE_STOPPED = Landing(vec3(0u, 1u, 1u), 0u);
