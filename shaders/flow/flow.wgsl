// Row flow, last part: serves the open ends, in one layer.
//
// It decides from the survey alone, which nothing here changes, so every layer makes the same
// swaps. No two runs share a cell, and the swaps are atomic because rows share words.

#import dice
#import flow/draws
#import flow/givers
#import flow/runs
#import gpu/activity
#import gpu/shared_layer
#import gpu/tick

// After a swap, either tile may contain what the other did.
fn share_contents(one_tile: u32, other_tile: u32) {
    let one = tile_word(one_tile, CONTENTS);
    let other = tile_word(other_tile, CONTENTS);
    let both = atomicLoad(&activity[one]) | atomicLoad(&activity[other]);
    atomicOr(&activity[one], both);
    atomicOr(&activity[other], both);
}

// Swaps a giver, picked at random, with the cell at the run's open end.
fn serve(run: OpenRun) {
    let end = end_at(run.edge);
    let giver = nth_giver(run, draw(tick.key, end, run.y, FLOW_PICK) % run.givers);
    let band = run.y / 32u;
    let row = run.y % 32u;
    let difference = bits_at(word_index(giver, band), row) ^ bits_at(word_index(end, band), row);
    toggle(word_index(giver, band), row, difference);
    toggle(word_index(end, band), row, difference);
    if call.is_first_layer != 0u {
        wake_around(giver, giver, band, 1u << row);
        wake_around(end, end, band, 1u << row);
        if giver / BLOCK_WIDTH != end / BLOCK_WIDTH {
            share_contents(tile_of(giver, band), tile_of(end, band));
        }
    }
}

// The next run that flows on this tick, or one with no givers if there is none. `flowing` has the
// ends that flow in the walk's current group.
fn next_flowing_run(walk: ptr<function, RowWalk>, flowing: ptr<function, u32>) -> OpenRun {
    var run: OpenRun;
    while run.givers == 0u && !is_over(*walk) {
        while walk.ends == 0u && walk.groups != 0u {
            go_to_next_group(walk);
            let drawn = moves[row_index(walk.group, walk.y)];
            *flowing = drawn.flowing;
            // The first layer also visits the ends that lost their draw, to keep them awake.
            walk.ends = select(drawn.flowing, drawn.open, call.is_first_layer != 0u);
        }
        if walk.ends != 0u {
            run = run_behind(take_next_end(walk), walk.y);
            let bit = 1u << (run.edge % 32u);
            let flows = (*flowing & bit) != 0u;
            if flows && run.givers == 0u {
                // The other layers need not ask again.
                *flowing ^= bit;
                moves[row_index(walk.group, walk.y)].flowing = *flowing;
            } else if !flows && run.givers != 0u {
                mark(tile_of(end_at(run.edge), run.y / 32u), RESTLESS);
                run.givers = 0u;
            }
        }
    }
    return run;
}

// Most ends have nothing to give. Each row first finds one that has, so that the rows of a
// workgroup, which run in lockstep, serve theirs at the same time. Serving group by group instead
// makes a tick of a wide dam 7% slower on lavapipe.
@compute @workgroup_size(32)
fn flow(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) row: u32,
) {
    var walk = listed_row(workgroup, row);
    var flowing = 0u;
    while !is_over(walk) {
        let run = next_flowing_run(&walk, &flowing);
        if run.givers != 0u {
            serve(run);
        }
    }
}
