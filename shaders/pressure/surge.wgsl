// A row that is open at its end runs out, the further the more liquid stands on it. The same as
// src/systems/pressure/cpu/surge.rs.

#import flow/givers
#import flow/runs
#import gpu/bits
#import pressure/bids

// The `nth` giver, counted back from the open end and round again.
fn giver_from_front(run: OpenRun, nth: u32) -> u32 {
    let back = nth % run.givers;
    return nth_giver(run, select(back, run.givers - 1u - back, flows_right()));
}

// How many cells a row runs out in a tick.
fn surge_reach(run: OpenRun, head: u32) -> u32 {
    const_assert countOneBits(MAX_SURGE) == 1u;
    return min(1u + square_root(head, MAX_SURGE / 2u), run.givers);
}

// How many cells in a row before `end` have nothing under them, up to OVERHANG.
fn overhang_before(end: vec2<i32>) -> u32 {
    var overhang = 0u;
    var is_over_gap = true;
    while is_over_gap && overhang < OVERHANG {
        let x = end.x - heading() * i32(overhang + 1u);
        is_over_gap = has_row(cells_at(u32(x), u32(end.y + 1) / 32u).empty, u32(end.y + 1) % 32u);
        overhang += u32(is_over_gap);
    }
    return overhang;
}

// Each empty cell ahead of the run bids for the column of another giver.
fn surge(run: OpenRun) {
    let band = run.y / 32u;
    let end = vec2(i32(end_at(run.edge)), i32(run.y));
    // Some picks are among the nearest givers only, which rounds the shoulder of a dam.
    let drawn = draw(tick.key, u32(end.x), run.y, FLOW_PICK);
    let nearest = (run.givers + SHOULDER_PART - 1u) / SHOULDER_PART;
    let first = drawn / SHOULDER_PART % select(run.givers, nearest, drawn % SHOULDER_PART == 0u);
    var overhang = overhang_before(end);
    // The first giver's head sets it.
    var reach = 1u;
    var goes_on = true;
    for (var n = 0u; goes_on && n < reach; n += 1u) {
        let to = end + vec2(heading() * i32(n), 0);
        let empty = cells_from(to.x, to.y).empty;
        let is_empty = has_row(empty, 0u);
        let is_borne = !has_row(empty, 1u);
        let x = giver_from_front(run, first + n);
        let giver = vec2(i32(x), top_of(i32(x), to.y));
        if n == 0u {
            reach = surge_reach(run, u32(to.y - giver.y));
        }
        // A lake behind a pipe only feeds a puddle. If it fed a stream, its jet would never return.
        let lake_may_give = n == 0u && is_borne;
        let others_may_give = overhang < OVERHANG;
        let is_from_lake = has_row(mask_at(x, band), run.y % 32u);
        goes_on = is_empty && select(others_may_give, lake_may_give, is_from_lake);
        if goes_on {
            place_bid(giver, to, select(RUSH, POUR, n == 0u));
        } else if n == 0u && is_empty && (lake_may_give || others_may_give) {
            // Another pick might have gone.
            mark(tile_of(u32(end.x), band), RESTLESS);
        }
        overhang = select(overhang + 1u, 0u, is_borne);
    }
}

// The next run whose front is wet and in no lake, and that has givers. It has none if there is no
// such run.
fn next_surging_run(walk: ptr<function, RowWalk>) -> OpenRun {
    let band = walk.y / 32u;
    var run: OpenRun;
    while run.givers == 0u && !is_over(*walk) {
        while walk.ends == 0u && walk.groups != 0u {
            go_to_next_group(walk);
            walk.ends = open_ends(group_row(walk.group, walk.y));
        }
        if walk.ends != 0u {
            let edge = take_next_end(walk);
            let front = front_at(edge);
            if has_row(cells_at(front, band).wet & ~mask_at(front, band), walk.y % 32u) {
                run = run_behind(edge, walk.y);
            }
        }
    }
    return run;
}

// The rows keep in step as they do in flow/flow.wgsl.
fn bid_for_surges(segment: u32, row: u32) {
    var walk = start_of_row(segment, row);
    while !is_over(walk) {
        let run = next_surging_run(&walk);
        if run.givers != 0u {
            surge(run);
        }
    }
}
