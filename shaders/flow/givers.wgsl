// The run behind an open end, and the cells that may leave it.

#import flow/runs
#import flow/supports
#import gpu/bits

@resource var<storage, read> supports: array<Support>;

// The first and last column of the run that is open at the left edge of column `edge`. A cell that
// another run may flow into is left out.
fn run_at(edge: u32) -> vec2<u32> {
    var group = edge / 32u;
    var beyond = select(0xfffffffeu << (edge % 32u), ~(ALL << (edge % 32u)), flows_right);
    var far_edge = tick.width;
    var contested = 0u;
    var breaks = 0u;
    while breaks == 0u && group < group_count {
        let row = edges_in(group);
        breaks = ~(row.x & row.y) & beyond;
        if breaks != 0u {
            let bit = select(firstTrailingBit(breaks), firstLeadingBit(breaks), flows_right);
            far_edge = group * 32u + bit;
            contested = (open_ends(row) >> bit) & 1u;
        }
        group = select(group + 1u, group - 1u, flows_right);
        beyond = ALL;
    }
    return select(vec2(edge, far_edge - contested), vec2(far_edge + contested, edge), flows_right);
}

// The cells of a group that may leave, among the columns from `span.x` up to but not `span.y`.
fn givers(group: u32, span: vec2<u32>) -> u32 {
    let row = from_quad(runs[row_index(group)]).zw;
    let cut = clamp(span, vec2(group * 32u), vec2(group * 32u + 32u)) - group * 32u;
    let within = select(0u, (ALL >> (32u - cut.y + cut.x)) << cut.x, cut.x < cut.y);
    let held = supports[y / 32u * group_count + group].held;
    return ((row.x & ~row.y) | (row.y & ~row.x & held.x) | (row.x & row.y & held.y)) & within;
}

fn count_givers(span: vec2<u32>) -> u32 {
    var count = 0u;
    for (var group = span.x / 32u; group * 32u < span.y; group += 1u) {
        count += countOneBits(givers(group, span));
    }
    return count;
}

// Its column.
fn nth_giver(span: vec2<u32>, nth: u32) -> u32 {
    var skip = nth;
    var group = span.x / 32u;
    var bits = givers(group, span);
    while skip >= countOneBits(bits) {
        skip -= countOneBits(bits);
        group += 1u;
        bits = givers(group, span);
    }
    return group * 32u + nth_set_bit(bits, skip);
}
