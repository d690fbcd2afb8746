// Picking the column near a lake's source that an opening draws on, and the one near its sink that
// takes what grains displace. The same as src/systems/pressure/cpu/levels.rs.

#import flow/runs
#import pressure/bids
#import pressure/lakes

// The run that the base of a source or a sink is in, as far as SURFACE_REACH to either side.
struct Run {
    y: i32,
    start: i32,
    length: u32,
}

// The columns of the group that `x` is in whose cell is not in one run with its left neighbour.
fn breaks_around(x: i32, y: i32) -> u32 {
    return ~joined_cells(group_row(u32(x) / 32u, u32(y)));
}

fn run_start(at: vec2<i32>) -> i32 {
    let limit = max(at.x - i32(SURFACE_REACH), 0);
    var x = at.x;
    var breaks = 0u;
    while breaks == 0u && x > limit {
        breaks = breaks_around(x, at.y) & bits_from(u32(x) % 32u, true);
        // With no break, this is the last column of the group before.
        x = (x | 31) - i32(countLeadingZeros(breaks));
    }
    return max(x, limit);
}

// The column after its last.
fn run_stop(at: vec2<i32>) -> i32 {
    let limit = min(at.x + i32(SURFACE_REACH) + 1, i32(tick.width));
    var x = at.x + 1;
    var breaks = 0u;
    while breaks == 0u && x < limit {
        breaks = breaks_around(x, at.y) & bits_from(u32(x) % 32u, false);
        // With no break, this is the first column of the next group.
        x = (x & ~31) + i32(countTrailingZeros(breaks));
    }
    return min(x, limit);
}

fn run_under(height: Height) -> Run {
    let base = vec2(height.x, base_under(height));
    let start = run_start(base);
    return Run(base.y, start, u32(run_stop(base) - start));
}

// How many columns around the source and the sink take part. It is few for a ripple.
fn reach_of(head: i32) -> u32 {
    return select(MAX_SIDE, RIPPLE_REACH * u32(head), head < i32(RIPPLE_HEAD));
}

// Bids for a column of the source's `run`, on behalf of the opening `to`. Openings with consecutive
// numbers pick neighbouring columns. One whose pick is no higher than itself turns to the source's
// own column, so a lake that is not level always moves.
fn draw_on_source(lake: Lake, run: Run, to: vec2<i32>, number: i32, manner: u32) {
    let bore = min(lake.bore, WIDE_BORE);
    let passes = max(run.length * (bore + 3u * WIDE_BORE) / (4u * WIDE_BORE), bore * BORE_FLOW);
    let window = min(min(run.length, passes), reach_of(to.y - lake.source.level));
    // The window is centred on the source, and wraps round within the run.
    let offset = (u32(number) + lake.shift) % window + run.length - window / 2u;
    let pick = run.start + i32((u32(lake.source.x - run.start) + offset) % run.length);
    let x = select(lake.source.x, pick, column_on(pick, run.y).level < to.y);
    place_bid(vec2(x, top_of(x, run.y)), to, manner);
}

const NO_MOUTH: u32 = ALL;

// The width of the upright pipe whose mouth a wet cell is in. `way` is -1 for one that opens
// upward, and 1 for one that opens downward.
fn mouth_width(at: vec2<i32>, way: i32) -> u32 {
    let walls = vec2(run_start(at) - 1, run_stop(at));
    var has_walls = true;
    var has_brim = false;
    for (var out = -1; out <= 1 && has_walls; out += 2) {
        var wall = vec2(select(walls.y, walls.x, out < 0), at.y);
        has_walls = is_fixed(wall);
        for (var n = 0u; n < MOUTH_DEPTH && way < 0 && is_fixed(wall - vec2(0, 1)); n += 1u) {
            wall.y -= 1;
        }
        let leans = is_fixed(wall + vec2(out * i32(BRIM_WIDTH), 2 * way));
        has_brim |= !leans && !is_fixed(wall + vec2(0, way));
    }
    return select(NO_MOUTH, u32(walls.y - walls.x - 1), has_walls && has_brim);
}

// The cell above all the liquid that stands on a column of a run.
fn opening_on(run: Run, x: i32) -> vec2<i32> {
    return vec2(x, min(top_of(x, run.y), column_on(x, run.y).level) - 1);
}

// The row up to which a burden reaches. One that is massive outweighs any depth.
fn burden_level(base: i32, column: Column) -> i32 {
    let weightless = (column.above.empty | column.above.fixed) << 1u;
    let is_massive = countLeadingZeros(weightless | (column.above.wet << 1u)) >= PLUNGE_MASS;
    return select(base - i32(min(countLeadingZeros(weightless), PLUNGE_DEPTH)), -1, is_massive);
}

fn may_displace(lake: Lake, base: i32, column: Column) -> bool {
    return lake.has_sink && is_burdened(column) && burden_level(base, column) < lake.sink.level - 1;
}

// Sends a burdened `base` to the nearest part of the sink's `run`.
fn displace(lake: Lake, run: Run, base: vec2<i32>, column: Column) {
    let band = u32(base.y) / 32u;
    // Even if this pick fails, that of another tick may not.
    mark_bidden(u32(base.x), band);
    let width = min(PLUNGE_SPREAD, run.length);
    let first = clamp(base.x - i32(width / 2u), run.start, run.start + i32(run.length - width));
    let to = opening_on(run, first + i32((2u * u32(base.x) + band + lake.shift) % width));
    if is_empty(to) && burden_level(base.y, column) < to.y {
        place_bid(base, to, POUR);
    }
}
