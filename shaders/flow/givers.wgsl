// The run behind an open end, and its *givers*: the cells that may leave it.

#import flow/layout
#import flow/runs
#import gpu/bits

struct OpenRun {
    y: u32,
    // Its open end.
    edge: u32,
    // Its columns, up to but not `stop`. A cell that another run may flow into is left out.
    start: u32,
    stop: u32,
    givers: u32,
}

fn run_behind(edge: u32, y: u32) -> OpenRun {
    var group = edge / 32u;
    var behind = select(~1u << (edge % 32u), ~(ALL << (edge % 32u)), flows_right());
    var far_edge = tick.width;
    var contested = 0u;
    var breaks = 0u;
    while breaks == 0u && group < groups_across() {
        let row = group_row(group, y);
        breaks = ~joined_cells(row) & behind;
        if breaks != 0u {
            let bit = select(firstTrailingBit(breaks), firstLeadingBit(breaks), flows_right());
            far_edge = group * 32u + bit;
            contested = (open_ends(row) >> bit) & 1u;
        }
        group = select(group + 1u, group - 1u, flows_right());
        behind = ALL;
    }
    let start = select(edge, far_edge + contested, flows_right());
    let stop = select(far_edge - contested, edge, flows_right());
    var run = OpenRun(y, edge, start, stop, 0u);
    for (group = start / 32u; group * 32u < stop; group += 1u) {
        run.givers += countOneBits(givers_in(run, group));
    }
    return run;
}

fn givers_in(run: OpenRun, group: u32) -> u32 {
    let first = group * 32u;
    let start = clamp(run.start, first, first + 32u) - first;
    let stop = clamp(run.stop, first, first + 32u) - first;
    let within = select(0u, (ALL >> (32u - (stop - start))) << start, start < stop);
    let index = support_index(group, run.y / 32u);
    let from_below = supports[index].from_below.backed;
    let from_above = supports[index].from_above.backed;
    return leavers(group_row(group, run.y), from_below, from_above) & within;
}

// Its column. They are counted from the left, and from 0.
fn nth_giver(run: OpenRun, nth: u32) -> u32 {
    var skip = nth;
    var group = run.start / 32u;
    var givers = givers_in(run, group);
    while skip >= countOneBits(givers) {
        skip -= countOneBits(givers);
        group += 1u;
        givers = givers_in(run, group);
    }
    return group * 32u + nth_set_bit(givers, skip);
}
