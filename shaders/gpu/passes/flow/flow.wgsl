// Row flow, second half. One invocation serves the open ends in 1024 columns of one row.
//
// It decides from the survey alone, which nothing here changes. No two runs share a cell, and the
// swaps are atomic because rows share words.

#import dice
#import gpu/activity
#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick
#import gpu/traits

// As described in survey.wgsl.
@resource var<storage, read> runs: array<vec4<u32>>;
@resource var<storage, read> supports: array<vec4<u32>>;
@resource var<storage, read> outlets: array<u32>;

var<private> y: u32;

fn group_count() -> u32 {
    return (tick.width + 31u) / 32u;
}

fn masks(group: u32) -> vec4<u32> {
    return runs[(y / 32u * group_count() + group) * 32u + y % 32u];
}

fn open_ends(row: vec4<u32>) -> u32 {
    return select(row.y & ~row.x, row.x & ~row.y, tick.flows_right != 0u);
}

// The first and last column of the run that is open at the left edge of column `edge`. A cell that
// another run may flow into is left out.
fn run_at(edge: u32) -> vec2<u32> {
    let rightward = tick.flows_right != 0u;
    var group = edge / 32u;
    var beyond = select(0xfffffffeu << (edge % 32u), ~(ALL << (edge % 32u)), rightward);
    var far_edge = tick.width;
    var contested = 0u;
    var breaks = 0u;
    while breaks == 0u && group < group_count() {
        let row = masks(group);
        breaks = ~(row.x & row.y) & beyond;
        if breaks != 0u {
            let bit = select(firstTrailingBit(breaks), firstLeadingBit(breaks), rightward);
            far_edge = group * 32u + bit;
            contested = (open_ends(row) >> bit) & 1u;
        }
        group = select(group + 1u, group - 1u, rightward);
        beyond = ALL;
    }
    return select(vec2(edge, far_edge - contested), vec2(far_edge + contested, edge), rightward);
}

// The cells of a group that may leave, among the columns from `span.x` up to but not `span.y`.
fn givers(group: u32, span: vec2<u32>) -> u32 {
    let row = masks(group);
    let cut = clamp(span, vec2(group * 32u), vec2(group * 32u + 32u)) - group * 32u;
    let within = select(0u, (ALL >> (32u - cut.y + cut.x)) << cut.x, cut.x < cut.y);
    return (row.z | (row.w & supports[y / 32u * group_count() + group].w)) & within;
}

fn nth_set_bit(bits: u32, n: u32) -> u32 {
    var position = 0u;
    for (var half = 16u; half > 0u; half >>= 1u) {
        position += select(0u, half, countOneBits(bits & ~(ALL << (position + half))) <= n);
    }
    return position;
}

fn serve(edge: u32) {
    let span = run_at(edge);
    var count = 0u;
    for (var group = span.x / 32u; group * 32u < span.y; group += 1u) {
        count += countOneBits(givers(group, span));
    }
    if count == 0u {
        return;
    }

    let end = edge - u32(tick.flows_right == 0u);
    var skip = draw(tick.key, end, y, FLOW_PICK) % count;
    var group = span.x / 32u;
    var bits = givers(group, span);
    while skip >= countOneBits(bits) {
        skip -= countOneBits(bits);
        group += 1u;
        bits = givers(group, span);
    }
    let giver = group * 32u + nth_set_bit(bits, skip);

    let band = y / 32u;
    let row = y % 32u;
    let cell = cell_at(load(word_index(giver, band)), row);
    if succeeds(draw(tick.key, end, y, FLOW_CHANCE), numbers[slot_of(cell)].flow_chance) {
        let difference = cell ^ cell_at(load(word_index(end, band)), row);
        toggle(word_index(giver, band), row, difference);
        toggle(word_index(end, band), row, difference);
        wake_around(giver, giver, band, 1u << row);
        wake_around(end, end, band, 1u << row);
    } else {
        mark(tile_of(end, band), LOCAL_RESTLESS);
    }
}

@compute @workgroup_size(32)
fn flow(@builtin(workgroup_id) entry: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let segments = (group_count() + 31u) / 32u;
    let segment = list_item(FLOW_LIST, entry.x);
    y = segment / segments * 32u + row;
    var groups = outlets[segment];
    var group = 0u;
    var ends = 0u;
    while ends != 0u || groups != 0u {
        // Rows advance to their next end together, so that they are served together.
        while ends == 0u && groups != 0u {
            group = segment % segments * 32u + firstTrailingBit(groups);
            groups &= groups - 1u;
            ends = open_ends(masks(group));
        }
        if ends != 0u {
            serve(group * 32u + firstTrailingBit(ends));
            ends &= ends - 1u;
        }
    }
}
