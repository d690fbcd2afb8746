// Row flow, last part: serves the open ends.
//
// It decides from the survey alone, which nothing here changes, so every bundle gets the same
// swaps. No two runs share a cell, and the swaps are atomic because rows share words.

#import dice
#import flow/draws
#import flow/givers
#import flow/runs
#import gpu/activity
#import gpu/particles
#import gpu/tick

// Swaps a giver, picked at random, with the cell at the run's open end.
fn serve(run: OpenRun) {
    let end = vec2(end_at(run.edge), run.y);
    let picked = nth_giver(run, draw(tick.key, end.x, run.y, FLOW_PICK) % run.givers);
    // On a gentle slope the last grain rolls by itself, which leaves no hole in the heap.
    let rolls = ((moves[row_index(run.edge / 32u, run.y)].rolling >> (run.edge % 32u)) & 1u) != 0u;
    let giver = vec2(select(picked, front_at(run.edge), rolls), run.y);
    let contents = contents_of(tile_at(giver)) | contents_of(tile_at(end));
    let is_laden = (contents & LADEN) != 0u;
    let difference = particle_at(giver, is_laden) ^ particle_at(end, is_laden);
    toggle_and_wake(giver, difference);
    toggle_and_wake(end, difference);
    if tile_at(giver) != tile_at(end) {
        add_contents(tile_at(giver), contents);
        add_contents(tile_at(end), contents);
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
            // The first call also visits the ends that lost their draw, to keep them awake.
            walk.ends = select(drawn.flowing, drawn.open, has_first_layer());
        }
        if walk.ends != 0u {
            run = run_behind(take_next_end(walk), walk.y);
            let bit = 1u << (run.edge % 32u);
            let flows = (*flowing & bit) != 0u;
            if flows && run.givers == 0u {
                // The calls for other bundles need not ask again.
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
fn flow(segment: u32, row: u32) {
    var walk = start_of_row(segment, row);
    var flowing = 0u;
    while !is_over(walk) {
        let run = next_flowing_run(&walk, &flowing);
        if run.givers != 0u {
            serve(run);
        }
    }
}
