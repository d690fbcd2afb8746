// What chances.wgsl leaves for flow.wgsl.

// Of one row of a group.
struct DrawnEnds {
    // The open ends that row flow serves.
    open: u32,
    // Those of them that flow on this tick.
    flowing: u32,
    // Those at which the front of the run itself moves.
    rolling: u32,
}

// By `row_index`.
@resource var<storage, read_write> moves: array<DrawnEnds>;
