// Open rows run out. The same as src/cpu/pressure/surge.rs.

#import flow/givers
#import flow/runs
#import gpu/bits
#import pressure/bids

const_assert countOneBits(MAX_SURGE) == 1u;

// The run at `edge` has `count` givers in `span`.
fn surge(edge: u32, span: vec2<u32>, count: u32) {
    let end = i32(end_at(edge));
    let way = heading();
    let drawn = draw(tick.key, u32(end), y, FLOW_PICK);
    let first = drawn / 4u % select(count, (count + 3u) / 4u, drawn % 4u == 0u);
    // How many of the last cells have had nothing under them.
    var overhang = OVERHANG;
    var reach = 1;
    for (var n = -i32(OVERHANG); n < reach; n += 1) {
        let cells = cells_from(end + way * n, i32(y));
        if n >= 0 {
            let nth = (first + u32(n)) % count;
            let x = nth_giver(span, select(nth, count - 1u - nth, flows_right));
            let top = top_of(i32(x), i32(y));
            let may_go = select((overhang < OVERHANG), n == 0 && !has_row(cells.empty, 1u), has_row(mask_at(x, y / 32u), y % 32u));
            reach = select(reach, i32(min(1u + square_root(y - u32(top), MAX_SURGE / 2u), count)), n == 0);
            if has_row(cells.empty, 0u) && may_go {
                place_bid(vec2(i32(x), top), vec2(end + way * n, i32(y)), select(RUSH, POUR, n == 0));
            } else {
                reach = 0;
                // Another pick might have gone.
                if n == 0 && has_row(cells.empty, 0u) && (overhang < OVERHANG || !has_row(cells.empty, 1u)) {
                    mark(tile_of(u32(end), y / 32u), RESTLESS);
                }
            }
        }
        overhang = select(0u, overhang + 1u, has_row(cells.empty, 1u));
    }
}

@compute @workgroup_size(32)
fn bid_for_surges(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) row: u32) {
    let segment = enter_segment(workgroup, row);
    var groups = segment.groups;
    var group = 0u;
    var ends = 0u;
    while ends != 0u || groups != 0u {
        // Most ends have nothing to give. Rows advance to one that has, so that they are served together.
        var edge = 0u;
        var span = vec2(0u);
        var count = 0u;
        while count == 0u && (ends != 0u || groups != 0u) {
            while ends == 0u && groups != 0u {
                group = segment.first_group + firstTrailingBit(groups);
                groups &= groups - 1u;
                ends = open_ends(edges_in(group));
            }
            if ends != 0u {
                edge = group * 32u + firstTrailingBit(ends);
                ends &= ends - 1u;
                let front = edge - u32(flows_right);
                if has_row(cells_at(front, y / 32u).wet & ~mask_at(front, y / 32u), row) {
                    span = run_at(edge);
                    count = count_givers(span);
                }
            }
        }
        if count != 0u {
            surge(edge, span, count);
        }
    }
}
