// A rise or fall sweep. One workgroup owns one tall block, and walks its awake bands in place
// from the leading edge. No other workgroup touches its columns.

#import gpu/activity
#import gpu/passes/sweep/lanes
#import gpu/passes/sweep/rounds
#import gpu/planes
#import gpu/tick

#if TRACKS_MOVED
@resource var<storage, read_write> moved: array<u32>;
#endif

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
    let start = min(band_at(step), tick.bands - 1u) * tick.width;
    let words = array(
#for lane in range(LANES)
        masked(load(start + columns[{{ lane }}]), inside[{{ lane }}]),
#endfor
    );
    return Band(strip_of(words), NONE, NONE);
}

fn blocked(band: Band, step: u32) -> Lanes {
    var rows = ~(inside & Lanes(rows_inside(band_at(step))));
#for plane in range(SHADE_BITS, PLANES)
    rows |= band.cells[{{ plane }}];
#endfor
    return rows;
}

fn put_back_word(index: u32, word: Word, changed: u32, arrived: u32) -> u32 {
    if changed != 0u {
        store(index, word);
#if TRACKS_MOVED
        moved[index] |= arrived;
#endif
    }
    return changed;
}

fn put_back(band: Band, step: u32) {
    let changed = band.arrived | band.vacated;
    let at = band_at(step) * tick.width + columns;
    let words = words_of(band.cells);
    var rows = 0u;
#for lane in range(LANES)
    rows |= put_back_word(at[{{ lane }}], words[{{ lane }}], changed[{{ lane }}], band.arrived[{{ lane }}]);
#endfor
    wake_around(columns[0], columns[LAST_LANE], band_at(step), rows);
}

// One plane of the three bands that a band's moves reach.
struct Spread {
    previous: Lanes,
    here: Lanes,
    next: Lanes,
}

// Where the bits of the particles that moved end up, given the plane here and on either side.
fn carried(own: Lanes, beside: Sides, moves: Outcome) -> Spread {
    let ahead = (own & moves.went_ahead) | (beside.left & moves.came_from_left.ahead) | (beside.right & moves.came_from_right.ahead);
    let level = (beside.left & moves.came_from_left.level) | (beside.right & moves.came_from_right.level);
    let behind = (own & moves.went_behind) | (beside.left & moves.came_from_left.behind) | (beside.right & moves.came_from_right.behind);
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

// Moves every plane of a band as `moves` says.
fn carry(previous: ptr<function, Band>, here: ptr<function, Band>, next: ptr<function, Band>, moves: Outcome) {
#for plane in range(PLANES)
    share(PLANE_BOX + {{ plane }}, here.cells[{{ plane }}]);
#endfor
    workgroupBarrier();
    var spread: Spread;
#for plane in range(PLANES)
    spread = carried(here.cells[{{ plane }}], neighbours(PLANE_BOX + {{ plane }}, here.cells[{{ plane }}]), moves);
    previous.cells[{{ plane }}] |= spread.previous;
    here.cells[{{ plane }}] = (here.cells[{{ plane }}] & ~moves.gone) | spread.here;
    next.cells[{{ plane }}] |= spread.next;
#endfor
    let arrivals = carried(~NONE, Sides(~NONE, ~NONE), moves);
    previous.arrived |= arrivals.previous;
    here.arrived |= arrivals.here;
    here.vacated = moves.gone;
    next.arrived = arrivals.next;
}

// The ticks since anything that this sweep cares about happened in a tile.
fn quiet_for(tile: u32, now: u32) -> u32 {
    var ticks = now - atomicLoad(&activity[tile][CHANGED]);
#if IDLE_DIRECTIONS
    ticks = min(ticks, now - atomicLoad(&activity[tile][RESTLESS]));
#endif
    return ticks;
}

// `ends` are the strips of the block's first and last column.
fn is_awake(step: u32, ends: vec2<u32>, bands: u32, strips: u32, now: u32) -> bool {
    let tiles = select(step, bands - 1u - step, FALLS != 0u) * strips + ends;
    return min(quiet_for(tiles.x, now), quiet_for(tiles.y, now)) <= PATIENCE && step < bands;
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
#for n in range(8)
        bits |= u32(is_awake(first + {{ n }}, ends / BLOCK_WIDTH, bands, strips, now)) << {{ n }};
#endfor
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
#endif
#if IDLE_DIRECTIONS
        share(IDLE_BOX, plan.idle);
#endif
        if HAS_SLIPS != 0u || IDLE_DIRECTIONS != 0u {
            workgroupBarrier();
        }
#if HAS_SLIPS
        slips = neighbours(SLIPS_BOX, plan.slips);
#endif
#if IDLE_DIRECTIONS
        let idle = neighbours(IDLE_BOX, plan.idle);
#endif
        let next_is_awake = ((atomicLoad(&awake[(step + 1u) / 32u]) >> ((step + 1u) % 32u)) & 1u) != 0u;
        var moves: Outcome;
        let goes_on = settle(&moves, plan, slips, blocked(previous, step - 1u), blocked(here, step), blocked(next, step + 1u), next_is_awake);
#if IDLE_DIRECTIONS
        if could_move(moves, plan.idle, idle, slips) {
            mark(tile_of(columns[0], band_at(step)), RESTLESS);
            mark(tile_of(columns[LAST_LANE], band_at(step)), RESTLESS);
        }
#endif

        carry(&previous, &here, &next, moves);
        put_back(previous, step - 1u);
        previous = here;
        here = next;
        step += 1u;
        if !goes_on || step == tick.bands {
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
    let unclamped = Lanes(u32(first_column) + me * LANES) + Lanes({{ range(LANES) | join(", ") }});
    inside = select(NONE, ~NONE, unclamped < Lanes(tick.width));
    columns = Lanes(clamp(SignedLanes(unclamped), SignedLanes(0), SignedLanes(i32(tick.width) - 1)));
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
