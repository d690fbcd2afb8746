// The survey, as the passes after it read it. One invocation has the open ends in 1024 columns of one
// row: a *segment*.

#import gpu/quad
#import gpu/tick
#import gpu/worklists

// As described in survey.wgsl.
@resource var<storage, read> runs: array<Quad>;
@resource var<storage, read> outlets: array<u32>;

var<private> y: u32;
var<private> group_count: u32;
var<private> flows_right: bool;

struct Segment {
    first_group: u32,
    // A bit for each group with an open end in any row of the band.
    groups: u32,
}

fn enter_segment(workgroup: vec3<u32>, row: u32) -> Segment {
    group_count = (tick.width + 31u) / 32u;
    flows_right = tick.flows_right != 0u;
    let across = (group_count + 31u) / 32u;
    let item = list_item(workgroup, 1u, 0u);
    y = item / across * 32u + row;
    var groups = 0u;
    if item != NO_ITEM {
        groups = outlets[item];
    }
    return Segment(item % across * 32u, groups);
}

fn row_index(group: u32) -> u32 {
    return (y / 32u * group_count + group) * 32u + y % 32u;
}

// What lies between the cells of a group.
fn edges_in(group: u32) -> vec2<u32> {
    return from_quad(runs[row_index(group)]).xy;
}

fn open_ends(row: vec2<u32>) -> u32 {
    return select(row.y & ~row.x, row.x & ~row.y, flows_right);
}

// An open end is named by the column whose left edge it is. This is the cell that is flowed into.
fn end_at(edge: u32) -> u32 {
    return edge - u32(!flows_right);
}
