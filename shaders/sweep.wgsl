// A rise or fall sweep. One workgroup owns one tall block, and walks its awake bands in place
// from the leading edge. No other workgroup touches its columns.

#if TRACKS_MOVED
@resource var<storage, read_write> moved: array<u32>;
#end

const RESTLESS: u32 = RISE_RESTLESS + FALLS;
// A seam parts two columns on one tick of any two, so two looks miss no move.
const PATIENCE: u32 = 2u;
const STEPS_TOGETHER: u32 = 8u;

// One bit for each step of the walk, and a spare word past the end.
const AWAKE_WORDS: u32 = MAX_SIDE / 32u / 32u + 1u;
var<workgroup> awake: array<atomic<u32>, AWAKE_WORDS>;

// Clamped into the world; `inside` is all ones for the lanes that needed no clamping.
var<private> columns: Lanes;
var<private> inside: Lanes;

struct Band {
    cells: Strip,
    arrived: Lanes,
    vacated: Lanes,
}

// A step before the first or after the last gives a band past the end, which is all wall.
fn band_at(step: u32) -> u32 {
    return select(step, tick.bands - 1u - step, FALLS != 0u);
}

fn fetch(step: u32) -> Band {
    var band: Band;
    let start = min(band_at(step), tick.bands - 1u) * tick.width;
#for lane LANES
    let word$lane = load(start + columns[$lane]);
#for plane PLANES
    band.cells.p$plane[$lane] = word$lane.v$BUFFER_OF_$plane[$plane % 4] & inside[$lane];
#end
#end
    return band;
}

fn blocked(band: Band, step: u32) -> Lanes {
    var rows = ~(inside & Lanes(rows_inside(band_at(step))));
#for plane PLANES
    if $plane >= SHADE_BITS {
        rows |= band.cells.p$plane;
    }
#end
    return rows;
}

fn put_back(band: Band, step: u32) {
    let changed = band.arrived | band.vacated;
    let start = band_at(step) * tick.width;
    var changed_rows = 0u;
#for lane LANES
    if changed[$lane] != 0u {
        var word: Word;
#for plane PLANES
        word.v$BUFFER_OF_$plane[$plane % 4] = band.cells.p$plane[$lane];
#end
        store(start + columns[$lane], word);
#if TRACKS_MOVED
        moved[start + columns[$lane]] |= band.arrived[$lane];
#end
    }
    changed_rows |= changed[$lane];
#end
    stir(columns[0], columns[LAST_LANE], band_at(step), changed_rows);
}

// One plane of the three bands that a band's moves reach.
struct Spread {
    previous: Lanes,
    here: Lanes,
    next: Lanes,
}

// Where the bits of the particles that moved end up, given the plane here and on either side.
fn carried(own: Lanes, left: Lanes, right: Lanes, moves: Outcome) -> Spread {
    let ahead = (own & moves.went_ahead) | (left & moves.came_from_left.ahead) | (right & moves.came_from_right.ahead);
    let level = (left & moves.came_from_left.level) | (right & moves.came_from_right.level);
    let behind = (own & moves.went_behind) | (left & moves.came_from_left.behind) | (right & moves.came_from_right.behind);
    let here = row_behind(ahead, NONE) | level | row_ahead(behind, NONE);
    return Spread(row_behind(NONE, ahead), here, row_ahead(NONE, behind));
}

fn share(mailbox: u32, value: Lanes) {
    send_left(mailbox, value);
    send_right(mailbox, value);
}

fn neighbours(mailbox: u32, value: Lanes) -> Sides {
    return Sides(from_left(mailbox, value), from_right(mailbox, value));
}

fn find_awake_bands(first_column: i32) {
    for (var word = me; word < AWAKE_WORDS; word += INVOCATIONS) {
        atomicStore(&awake[word], 0u);
    }
    atomicStore(&ballot, 0u);
    workgroupBarrier();
    let ends = vec2<u32>(clamp(vec2(first_column, first_column + i32(BLOCK_WIDTH) - 1), vec2(0), vec2(i32(tick.width) - 1)));
    // Uniforms are read outside the loops: a software driver would fetch them lane by lane.
    let bands = tick.bands;
    let strips = tick.strips;
    let now = tick.now;
    for (var first = me * STEPS_TOGETHER; first < bands; first += INVOCATIONS * STEPS_TOGETHER) {
        var bits = 0u;
#for n 8
        let tiles$n = select(first + $n, bands - 1u - first - $n, FALLS != 0u) * strips + ends / BLOCK_WIDTH;
        var youngest$n = ALL;
#for side 2
        youngest$n = min(youngest$n, now - atomicLoad(&stamps[tiles$n[$side]][CHANGED]));
#if IDLE_DIRECTIONS
        youngest$n = min(youngest$n, now - atomicLoad(&stamps[tiles$n[$side]][RESTLESS]));
#end
#end
        bits |= u32(youngest$n <= PATIENCE && first + $n < bands) << $n;
#end
        atomicOr(&awake[first / 32u], bits << (first % 32u));
    }
    workgroupBarrier();
}

fn next_awake(start: u32) -> u32 {
    var step = start;
    loop {
        let bits = workgroupUniformLoad(&awake[step / 32u]) >> (step % 32u);
        step = select(step + firstTrailingBit(bits), (step | 31u) + 1u, bits == 0u);
        if bits != 0u || step >= tick.bands {
            break;
        }
    }
    return step;
}

// Walks from `start` for as long as bands are awake or disturbed. Returns the first step not taken.
fn walk(start: u32) -> u32 {
    var step = start;
    var previous = fetch(step - 1u);
    var here = fetch(step);
    loop {
        var next = fetch(step + 1u);
        let plan = plan_moves(here.cells, here.arrived, columns | Lanes(band_at(step) << 16u));
        var slips: Sides;
#if HAS_SLIPS
        share(SLIPS_BOX, plan.slips);
#end
#if IDLE_DIRECTIONS
        share(IDLE_BOX, plan.idle);
#end
        if HAS_SLIPS != 0u || IDLE_DIRECTIONS != 0u {
            workgroupBarrier();
        }
#if HAS_SLIPS
        slips = neighbours(SLIPS_BOX, plan.slips);
#end
#if IDLE_DIRECTIONS
        let idle = neighbours(IDLE_BOX, plan.idle);
#end
        let next_is_awake = ((atomicLoad(&awake[(step + 1u) / 32u]) >> ((step + 1u) % 32u)) & 1u) != 0u;
        let moves = settle(plan, slips, blocked(previous, step - 1u), blocked(here, step), blocked(next, step + 1u), next_is_awake);
#if IDLE_DIRECTIONS
        if could_move(moves, plan.idle, idle, slips) {
            stamp(tile_of(columns[0], band_at(step)), RESTLESS);
            stamp(tile_of(columns[LAST_LANE], band_at(step)), RESTLESS);
        }
#end

#for plane PLANES
        share(PLANE_BOX + $plane, here.cells.p$plane);
#end
        workgroupBarrier();
#for plane PLANES
        let beside$plane = neighbours(PLANE_BOX + $plane, here.cells.p$plane);
        let spread$plane = carried(here.cells.p$plane, beside$plane.left, beside$plane.right, moves);
        previous.cells.p$plane |= spread$plane.previous;
        here.cells.p$plane = (here.cells.p$plane & ~moves.gone) | spread$plane.here;
        next.cells.p$plane |= spread$plane.next;
#end
        let arrivals = carried(~NONE, ~NONE, ~NONE, moves);
        previous.arrived |= arrivals.previous;
        here.arrived |= arrivals.here;
        here.vacated = moves.gone;
        next.arrived = arrivals.next;

        put_back(previous, step - 1u);
        previous = here;
        here = next;
        step += 1u;
        if !moves.goes_on || step == tick.bands {
            break;
        }
    }
    put_back(previous, step - 1u);
    return step;
}

@compute @workgroup_size(INVOCATIONS)
fn sweep(@builtin(workgroup_id) block: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    me = index;
    let first_column = i32(block.x * BLOCK_WIDTH) - i32(tick.seam_offset);
#for lane LANES
    let x$lane = first_column + i32(me * LANES) + $lane;
    columns[$lane] = u32(clamp(x$lane, 0, i32(tick.width) - 1));
    inside[$lane] = select(0u, ALL, u32(x$lane) < tick.width);
#end
    find_awake_bands(first_column);
    var step = next_awake(0u);
    if step < tick.bands && first_column < i32(tick.width) {
        loop {
            step = next_awake(walk(step));
            if step >= tick.bands {
                break;
            }
        }
    }
}
