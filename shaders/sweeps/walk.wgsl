// Decides a sweep for any move lists. One workgroup walks the awake bands of its block from the
// leading edge. A dispatch takes only WALKED_BANDS, since lavapipe ends an invocation's loops after
// 65,535 iterations in all, and a band can take about 650.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists
#import sweeps/block
#import sweeps/idle
#import sweeps/journal
#import sweeps/move
#import sweeps/plan
#import sweeps/rounds
#import sweeps/travel
#import sweeps/wind

// What a band leaves to the next. The grid cannot say it, since no move has been made yet.
struct Handover {
    // A bit for each lane whose last row ends up blocked.
    blocked_lanes: u32,
    // A bit for each lane that has pushed a particle back into the next band.
    pushing_lanes: u32,
    // The step that this is for.
    step: u32,
}

// How far an invocation has come.
struct Progress {
    handover: Handover,
    // The last band of 32 had moves, so the next must be walked even if it is asleep.
    is_disturbed: bool,
}

// In place of the step that a handover is for.
const NO_STEP: u32 = ALL;

// A bookmark keeps the progress from one dispatch to the next. Its first word has `blocked_lanes`
// in the low half, and `pushing_lanes` in the high half.
fn write_bookmark(index: u32, progress: Progress) {
    journals[index] = progress.handover.blocked_lanes | (progress.handover.pushing_lanes << 16u);
    journals[index + 1u] = u32(progress.is_disturbed);
}

fn progress_so_far(bookmark: u32) -> Progress {
    let lanes = journals[bookmark];
    let is_disturbed = (journals[bookmark + 1u] != 0u) & (call.first_step != 0u);
    // After a band without moves, the grid says all that there is to know.
    let step = select(NO_STEP, call.first_step, is_disturbed);
    return Progress(Handover(lanes & 0xffffu, lanes >> 16u, step), is_disturbed);
}

// The traits in a band of the block, and in that band or the two beside it. No particle has gone
// further than that since the inventory.
struct BandContents {
    own: u32,
    near: u32,
}

fn contents_of_band(strips: vec2<u32>, band: u32) -> BandContents {
    let bands = vec3(band, max(band, 1u) - 1u, min(band + 1u, tick.bands - 1u));
    var traits: vec3<u32>;
#for n in range(3)
    let tiles{{ n }} = bands[{{ n }}] * tick.strips + strips;
    traits[{{ n }}] = contents_of(tiles{{ n }}[0]) | contents_of(tiles{{ n }}[1]);
#endfor
    return BandContents(traits.x, traits.x | traits.y | traits.z);
}

fn is_fresh(tile: u32) -> bool {
    return min(age(tile, CHANGED), age(tile, REVISIT)) <= SWEEP_PATIENCE;
}

// A bit for each of 32 steps.
struct Steps {
    awake: u32,
    laden: u32,
}

// The invocations share the steps out, and pool what they find. The first step is awake if it
// `is_disturbed`.
fn look_at_steps(me: Invocation, block: u32, first_step: u32, is_disturbed: bool) -> Steps {
    let strips = strips_of(block);
    let has_columns = block * BLOCK_WIDTH < tick.width + tick.seam_offset;
    let count = select(0u, min(tick.bands - first_step, 32u), has_columns);
    var steps: Steps;
    for (var n = me.index; n < count; n += INVOCATIONS) {
        let band = band_at(first_step + n);
        let contents = contents_of_band(strips, band);
        // In later laps only fast particles take part, and one may have come from the next band.
        let first_lap = contents.own & select(RISES, FALLS, falls());
        let takes_part = select(contents.near & FAST, first_lap, call.lap == 0u) != 0u;
        let tiles = band * tick.strips + strips;
        steps.awake |= u32(takes_part & (is_fresh(tiles[0]) | is_fresh(tiles[1]))) << n;
        steps.laden |= u32((contents.near & LADEN) != 0u) << n;
    }
    return Steps(pooled(me, steps.awake | u32(is_disturbed)), pooled(me, steps.laden));
}

fn load_lane(me: Invocation, lane: u32, band: u32) -> Word {
    return load_if(is_in_world(me, lane, band), index_of(me, lane, band));
}

// It does not know the bands around it yet.
fn planned_column(me: Invocation, lane: u32, band: u32) -> Column {
    let x = column_of(me, lane);
    let cells = load_lane(me, lane, band);
    let wind = blows_right(x, band, tick.wind_height);
    let coins = coins_for(lap_key(tick.key, call.lap), x, band, wind);
    let plan = plan_moves(cells, coins, call.lap);
    return Column(plan, 0u, blocked(me, lane, band, occupied(cells)), 0u);
}

// This is `columns[lane] = planned_column(me, lane, band)` for each lane, written for lavapipe.
// With that index a tick is an eighth slower, and the kernel takes many times as long to compile.
// So each column enters at the end, and the others shift along. For the test at the bottom, see
// rounds.wgsl.
fn planned_columns(me: Invocation, band: u32) -> Columns {
    var columns: Columns;
    var lane = 0u;
    loop {
#for n in range(1, LANES)
        columns[{{ n - 1 }}] = columns[{{ n }}];
#endfor
        columns[LAST_LANE] = planned_column(me, lane, band);
        lane += 1u;
        if lane == LANES {
            break;
        }
    }
    return columns;
}

// A bit for each lane that is blocked in `row`, which is a mask. With a loop that counts the
// lanes, lavapipe pays for all of them even where this is not called, and walks a fifth slower.
fn lanes_blocked_in(me: Invocation, band: u32, row: u32) -> u32 {
    var lanes = 0u;
    for (var rest = (1u << LANES) - 1u; rest != 0u; rest &= rest - 1u) {
        let lane = firstTrailingBit(rest);
        let rows = blocked(me, lane, band, occupied(load_lane(me, lane, band)));
        lanes |= u32((rows & row) != 0u) << lane;
    }
    return lanes;
}

// The bands on either side are read only where that is needed, which is seldom.
fn columns_at(me: Invocation, step: u32, handover: Handover) -> Columns {
    var columns = planned_columns(me, band_at(step));

    var previous = handover.blocked_lanes;
    var pushed = handover.pushing_lanes;
    if handover.step != step {
        previous = lanes_blocked_in(me, band_at(step - 1u), last_row());
        pushed = 0u;
    }

    var looking_behind = 0u;
#for lane in range(LANES)
    looking_behind |= columns[{{ lane }}].plan.may_go_behind | columns[{{ lane }}].plan.coheres;
#endfor
    var next = 0u;
    if is_true_for_any(me, (looking_behind & last_row()) != 0u) {
        next = lanes_blocked_in(me, band_at(step + 1u), first_row());
    }

#for lane in range(LANES)
    columns[{{ lane }}].previous = filled_with_bit(previous, {{ lane }});
    columns[{{ lane }}].start |= filled_with_bit(pushed, {{ lane }}) & first_row();
    columns[{{ lane }}].next = filled_with_bit(next, {{ lane }});
#endfor
    return columns;
}

fn handover_after(step: u32, columns: Columns, states: Outcomes) -> Handover {
    var handover = Handover(0u, 0u, step + 1u);
#for lane in range(LANES)
    {
        let column = columns[{{ lane }}];
        let end = states[{{ lane }}];
        let pushing = end.behind & ~row_behind(column.start, column.next);
        handover.blocked_lanes |= u32((end.here & last_row()) != 0u) << {{ lane }};
        handover.pushing_lanes |= u32((pushing & last_row()) != 0u) << {{ lane }};
    }
#endfor
    return handover;
}

// For the journal. Knowing them exactly spares the carry many loads, but is not worth a barrier.
fn moving_columns(me: Invocation, states: Outcomes, has_moved: bool) -> u32 {
#if SUBGROUPS
    var columns = 0u;
#for lane in range(LANES)
    columns |= select(0u, column_bit(me, {{ lane }}), any_of(states[{{ lane }}].made) != 0u);
#endfor
    return pooled(me, columns);
#else
    return select(0u, ALL, has_moved);
#endif
}

fn write_moves(me: Invocation, band: u32, states: Outcomes, moving: u32) {
#for lane in range(LANES)
    if is_among(me, {{ lane }}, band, moving) {
        moves[index_of(me, {{ lane }}, band)] = to_quad(states[{{ lane }}].made);
    }
#endfor
}

fn keep_idle_awake(me: Invocation, band: u32, states: Outcomes, habits: Wide) {
    var restless = 0u;
#for lane in range(LANES)
    restless |= could_move(
        states[{{ lane }}],
        habits_from(habits[{{ lane }}]),
        habits_from(habits[{{ lane + 1 }}]),
        habits_from(habits[{{ lane + 2 }}]),
        call.idle_directions,
    );
#endfor
    if restless != 0u {
        mark(tile_of(nearest_column(me, 0u), band), REVISIT);
        mark(tile_of(nearest_column(me, LAST_LANE), band), REVISIT);
    }
}

// Returns the columns that may have moves, as in MOVING_COLUMNS. They are uniform, and 0 if the
// band has no move.
fn walk_band(me: Invocation, step: u32, handover: ptr<function, Handover>) -> u32 {
    let columns = columns_at(me, step, *handover);
    let habits = widened(me, 2u, Own(
#for lane in range(LANES)
        habits_mail(columns[{{ lane }}]),
#endfor
    ));
    var states: Outcomes;
    let has_moved = settle(me, &states, columns, habits, tick.leans_left);

    let moving = moving_columns(me, states, has_moved);
    write_moves(me, band_at(step), states, moving);
    keep_idle_awake(me, band_at(step), states, habits);
    *handover = handover_after(step, columns, states);
    return moving;
}

// Walks those of the 32 steps from `first_step` that are awake, or that come after one with moves.
fn walk_steps(me: Invocation, block: u32, first_step: u32, before: Progress) -> Progress {
    let in_world = ALL >> (32u - min(tick.bands - first_step, 32u));
    let steps = look_at_steps(me, block, first_step, before.is_disturbed);
    var handover = before.handover;
    var moving_steps = 0u;
    var awake = steps.awake;
    while awake != 0u {
        let n = firstTrailingBit(awake);
        let moving = walk_band(me, first_step + n, &handover);
        awake &= awake - 1u;
        if moving != 0u {
            if me.index == 0u {
                journals[columns_word(block, first_step + n)] = moving;
            }
            moving_steps |= 1u << n;
            awake |= (2u << n) & in_world;
        }
    }
    if me.index == 0u {
        journals[page_of(block, first_step) + MOVING_STEPS] = moving_steps;
        journals[page_of(block, first_step) + LADEN_STEPS] = moving_steps & steps.laden;
    }
    return Progress(handover, (moving_steps >> 31u) != 0u);
}

fn walk(block: u32, index: u32) {
    if block == NO_ITEM {
        return;
    }
    let me = invocation_in(block, index);
    var progress = progress_so_far(bookmark_of(me, block));
    let end = min(call.first_step + WALKED_BANDS, band_count());
    for (var first_step = call.first_step; first_step < end; first_step += 32u) {
        progress = walk_steps(me, block, first_step, progress);
    }
    write_bookmark(bookmark_of(me, block), progress);
    if me.index == 0u {
        journals[journal_of(block)] = tick.now;
    }
}
