// The survey, as the kernels after it read it. A workgroup takes a segment, and an invocation the
// open ends in one row of it. An open end is named by the column whose left edge it is.

#import flow/layout
#import gpu/quad
#import gpu/tick
#import gpu/worklists

// As layout.wgsl describes them.
@resource var<storage, read> runs: array<Quad>;
@resource var<storage, read> supports: array<Support>;
@resource var<storage, read> outlets: array<u32>;

fn flows_right() -> bool {
    return tick.flows_right != 0u;
}

fn group_row(group: u32, y: u32) -> GroupRow {
    let masks = from_quad(runs[row_index(group, y)]);
    return GroupRow(masks[0], masks[1], masks[2], masks[3]);
}

// Those that face the way that rows flow on this tick.
fn open_ends(row: GroupRow) -> u32 {
    return select(row.leftward & ~row.rightward, row.rightward & ~row.leftward, flows_right());
}

// The last cell of the run that is open at `edge`.
fn front_at(edge: u32) -> u32 {
    return edge - u32(flows_right());
}

// The cell that it flows into.
fn end_at(edge: u32) -> u32 {
    return edge - u32(!flows_right());
}

// How far an invocation has come along its row of a segment.
struct RowWalk {
    y: u32,
    first_group: u32,
    // A bit for each group still to come that has an open end in any row of the band.
    groups: u32,
    // The current group, and its ends that are still to come.
    group: u32,
    ends: u32,
}

fn start_of_row(segment: u32, row: u32) -> RowWalk {
    var groups = 0u;
    if segment != NO_ITEM {
        groups = outlets[segment];
    }
    let band = segment / segments_across();
    return RowWalk(band * 32u + row, segment % segments_across() * SEGMENT_GROUPS, groups, 0u, 0u);
}

fn is_over(walk: RowWalk) -> bool {
    return (walk.ends | walk.groups) == 0u;
}

// There must be one. The caller says which of its ends to visit.
fn go_to_next_group(walk: ptr<function, RowWalk>) {
    walk.group = walk.first_group + firstTrailingBit(walk.groups);
    walk.groups &= walk.groups - 1u;
}

// The current group must have one left.
fn take_next_end(walk: ptr<function, RowWalk>) -> u32 {
    let edge = walk.group * 32u + firstTrailingBit(walk.ends);
    walk.ends &= walk.ends - 1u;
    return edge;
}
