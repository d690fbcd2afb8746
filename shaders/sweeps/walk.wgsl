// Decides a sweep for any move lists. One workgroup walks the awake bands of its block from the
// leading edge. A dispatch takes WALKED_BANDS, since lavapipe ends an invocation's loops after 65,535
// rounds, and a band can take 650.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists
#import sweeps/awake
#import sweeps/block
#import sweeps/lap
#import sweeps/plan
#import sweeps/rounds
#import sweeps/travel
#import sweeps/wind

const EVERY_LANE: u32 = (1u << LANES) - 1u;

// A copy, since a software driver fetches a uniform lane by lane inside a loop.
var<private> wind_height: u32;

// What a band leaves to the next, beyond what the grid says.
struct Handover {
    // For each lane, whether its last row is occupied. From bit 16, whether it has pushed a particle
    // into the next band.
    edges: u32,
    // The step that `edges` is for.
    step: u32,
}

fn is_awake(tile: u32) -> bool {
    // In later laps a fast particle may have come from the next tile.
    let takes_part = may_contain(tile, select(NEAR, CONTENTS, call.lap == 0u), select(FAST, select(RISES, FALLS, falls() != 0u), call.lap == 0u));
    return takes_part & (min(age(tile, CHANGED), age(tile, REVISIT)) <= SWEEP_PATIENCE);
}

fn load_column(lane: u32, step: u32) -> Word {
    return load_if(is_in_world(lane, band_at(step)), index_of(lane, band_at(step)));
}

fn blocked(cells: Word, lane: u32, step: u32) -> u32 {
    return select(ALL, occupied(cells) | ~rows_inside(band_at(step)), first_column + lane < width);
}

// They do not know the bands around them yet.
fn planned_columns(step: u32, key: u32) -> Columns {
    var columns: Columns;
    var lane = 0u;
    loop {
        // Shifting keeps them in registers, with one copy of the planning code.
#for lane in range(1, LANES)
        columns[{{ lane - 1 }}] = columns[{{ lane }}];
#endfor
        let cells = load_column(lane, step);
        let wind = blows_right(first_column + lane, band_at(step), wind_height);
        let plan = plan_moves(cells, coins_for(key, first_column + lane, band_at(step), wind), call.lap);
        columns[LAST_LANE] = Column(plan, 0u, blocked(cells, lane, step), 0u);
        lane += 1u;
        if lane == LANES {
            break;
        }
    }
    return columns;
}

// For each lane, whether the row that touches this band is occupied: in the previous band, and from bit
// 16 in the next. Only the bits of `wanted` are looked up.
fn look_around(step: u32, wanted: u32) -> u32 {
    var found = 0u;
    for (var rest = wanted; rest != 0u; rest &= rest - 1u) {
        let bit = firstTrailingBit(rest);
        let other = select(step - 1u, step + 1u, bit >= 16u);
        let rows = blocked(load_column(bit % 16u, other), bit % 16u, other);
        found |= u32(select(advance(rows, 31u), retreat(rows, 31u), bit >= 16u) != 0u) << bit;
    }
    return found;
}

fn columns_at(step: u32, handover: Handover, key: u32) -> Columns {
    var columns = planned_columns(step, key);
    var going_behind = 0u;
#for lane in range(LANES)
    going_behind |= columns[{{ lane }}].plan.going_behind | columns[{{ lane }}].plan.coheres;
#endfor
    let follows = handover.step == step;
    let edges = select(0u, handover.edges, follows);
    let looks_behind = vote(u32(advance(going_behind, 31u) != 0u)) != 0u;
    let around = look_around(step, select(EVERY_LANE, 0u, follows) | select(0u, EVERY_LANE << 16u, looks_behind));
#for lane in range(LANES)
    columns[{{ lane }}].previous = filled_with_bit(around | edges, {{ lane }});
    columns[{{ lane }}].start |= advance(filled_with_bit(edges, {{ lane + 16 }}), 31u);
    columns[{{ lane }}].next = filled_with_bit(around, {{ lane + 16 }});
#endfor
    return columns;
}

fn edges_of(column: Column, end: Outcome) -> u32 {
    let pushed = end.behind & ~row_behind(column.start, column.next);
    return u32(advance(end.here, 31u) != 0u) | (u32(advance(pushed, 31u) != 0u) << 16u);
}

// It spares the carry many loads, but is not worth a barrier.
fn moving_columns(states: Outcomes) -> u32 {
#if SUBGROUPS
    var columns = 0u;
#for lane in range(LANES)
    columns |= select(column_bit({{ lane }}), 0u, any_of(states[{{ lane }}].made) == 0u);
#endfor
    return pooled(columns);
#else
    return ALL;
#endif
}

// The cells that may not go sideways.
fn pinned(column: Column) -> u32 {
    return column.plan.coheres & row_behind(column.start, column.next);
}

// Returns STILL or MOVED, and the columns for the journal.
fn walk_band(step: u32, handover: ptr<function, Handover>, key: u32, lean: u32) -> vec2<u32> {
    let columns = columns_at(step, *handover, key);
    var own: Own;
#for lane in range(LANES)
    own[{{ lane }}] = vec4(columns[{{ lane }}].plan.slips, columns[{{ lane }}].plan.idle, pinned(columns[{{ lane }}]), 0u);
#endfor
    let slips_and_idle = widened(2u, own);
    var states: Outcomes;
    let verdict = settle(&states, columns, slips_and_idle, lean);

    let moving = select(0u, moving_columns(states), verdict == MOVED);
    let idle_directions = call.idle_directions;
    var restless = 0u;
    *handover = Handover(0u, step + 1u);
#for lane in range(LANES)
    restless |= could_move(states[{{ lane }}], slips_and_idle[{{ lane }}], own[{{ lane }}], slips_and_idle[{{ lane + 2 }}], idle_directions);
    handover.edges |= edges_of(columns[{{ lane }}], states[{{ lane }}]) << {{ lane }};
    if is_among(moving, {{ lane }}, band_at(step)) {
        moves[index_of({{ lane }}, band_at(step))] = to_quad(states[{{ lane }}].made);
    }
#endfor
    if restless != 0u {
        mark(tile_of(own_columns().x, band_at(step)), REVISIT);
        mark(tile_of(own_columns().y, band_at(step)), REVISIT);
    }
    return vec2(verdict, moving);
}

@compute @workgroup_size(INVOCATIONS)
fn walk(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let block = list_item(workgroup, 1u, 0u);
    if block == NO_ITEM {
        return;
    }
    enter_block(block, index);
    is_fall = call.falls;
    wind_height = tick.wind_height;
    let key = lap_key(tick.key, call.lap);
    let lean = tick.leans_left;
    let journal = journal_of(block);

    // The last dispatch's edges, and its count of steps with whether its last band moved.
    let kept = journal + bands + 1u + me;
    let resumed = select(journals[kept], vec2(0u), call.first_step == 0u);
    var count = resumed.y / 2u;
    var handover = Handover(resumed.x, select(END, call.first_step, resumed.y % 2u != 0u));
    var disturbed = resumed.y % 2u;

    // `awake` has a bit for each of 32 steps.
    for (var first_step = call.first_step; first_step < min(call.first_step + WALKED_BANDS, band_count()); first_step += 32u) {
        let in_world = ALL >> (32u - min(tick.bands - first_step, 32u));
        var awake = pooled(share_of_awake(block, first_step) | disturbed);
        disturbed = 0u;
        while awake != 0u {
            let n = firstTrailingBit(awake);
            let walked = walk_band(first_step + n, &handover, key, lean);
            let verdict = walked.x;
            if verdict == MOVED && me == 0u {
                journals[journal + count] = vec2(first_step + n, walked.y);
            }
            count += verdict;
            disturbed = select(0u, verdict, n == 31u);
            awake = (awake & (awake - 1u)) | (((2u * verdict) << n) & in_world);
        }
    }
    journals[kept] = vec2(handover.edges, 2u * count + disturbed);
    if me == 0u {
        journals[journal + count] = vec2(END, 0u);
    }
}
