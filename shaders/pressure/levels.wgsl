// Bodies find their level. The same as src/cpu/pressure/levels.rs and splash.rs.

#import pressure/bids
#import pressure/columns

// As described in flow/survey.wgsl.
@resource var<storage, read> runs: array<Quad>;

@compute @workgroup_size(2u * TILE_BATCH)
fn gauge_levels(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    begin_pieces(listed_square(workgroup, invocation));
    let shift = surface_shift();
    while next_piece() {
        let totals = piece_totals(select(outer_columns(), 0u, is_whole_component()), shift);
        if totals.least != ALL {
            add_to_component(totals, false);
        }
    }
}

// A source or a sink, with the columns of its run.
struct Surface {
    base: vec2<i32>,
    level: i32,
    start: i32,
    length: u32,
}

// Where the run that holds `at` starts, or else the column after its end.
fn run_end(at: vec2<i32>, leftward: bool) -> i32 {
    let y = u32(at.y);
    let limit = at.x + select(i32(SURFACE_REACH) + 1, -i32(SURFACE_REACH), leftward);
    var x = u32(at.x) + u32(!leftward);
    var breaks = 0u;
    while breaks == 0u && x < tick.width && (i32(x) > limit) == leftward {
        let edges = from_quad(runs[padded_index(x / 32u * 32u, y / 32u) + y % 32u]);
        breaks = ~(edges.x & edges.y) & bits_from(x % 32u, leftward);
        x = x / 32u * 32u + select(nearest_bit(breaks, leftward), select(32u, ALL, leftward), breaks == 0u);
    }
    return select(min(i32(x), limit), max(i32(x), limit), leftward);
}

fn surface_of(key: u32, shift: u32) -> Surface {
    let base = base_of(key, shift);
    let start = run_end(base, true);
    return Surface(base, level_of(key), start, u32(run_end(base, false) - start));
}

var<private> source: Surface;
var<private> sink: Surface;
var<private> bore: u32;
var<private> pick_shift: u32;

// Only its column and its level.
fn outline(key: u32) -> Surface {
    return Surface(vec2(column_of(key, pick_shift), 0), level_of(key), 0, 0u);
}

fn reach(head: i32) -> u32 {
    return select(MAX_SIDE, RIPPLE_REACH * u32(head), head < i32(RIPPLE_HEAD));
}

fn draw_on_source(to: vec2<i32>, number: i32, manner: u32) {
    let passes = max(source.length * (bore + WIDE_BORE - 2u) / (2u * WIDE_BORE - 2u), bore * PASSAGE_FLOW);
    let window = min(min(source.length, passes), reach(to.y - source.level));
    let offset = (u32(number) + pick_shift) % window + source.length - window / 2u;
    let pick = source.start + i32((u32(source.base.x - source.start) + offset) % source.length);
    let x = select(source.base.x, pick, column_on(pick, source.base.y).level < to.y);
    place_bid(vec2(x, top_of(x, source.base.y)), to, manner);
}

// `above` are the rows above `base`.
fn displace(base: vec2<i32>, above: Cells) {
    let level = base.y - i32(min(countLeadingZeros((above.empty | above.fixed) << 1u), PLUNGE_DEPTH));
    if level >= sink.level - 1 {
        return;
    }
    mark(own_square.tile, BIDDEN);
    let x = sink.start + i32((u32(base.x + base.y / 32 * 37) + pick_shift) % sink.length);
    let pick = column_on(x, sink.base.y);
    if pick.is_open && level < pick.level - 1 {
        place_bid(base, vec2(x, pick.level - 1), POUR);
    }
}

fn is_nozzle(base: vec2<i32>) -> bool {
    // The open cells to the left are counted first, and then those to the right.
    var gap = 1u;
    var side = -1;
    var x = base.x - 1;
    var ends = false;
    while side < 2 && gap <= PIPE_WIDTH {
        let fixed = cells_from(x, base.y - 1).fixed;
        let is_wall = has_row(fixed, 1u);
        ends = ends || (is_wall && !has_row(fixed, 0u));
        gap += u32(!is_wall);
        x = select(x + side, base.x + 1, is_wall);
        side += 2 * i32(is_wall);
    }
    return ends && gap <= PIPE_WIDTH;
}

fn is_hit(at: vec2<i32>) -> bool {
    const ABOVE = (1u << SPLASH_REACH) - 1u;
    var hit = true;
    // It starts with the cause, which most cells lack.
    for (var away = i32(SPLASH_REACH); hit && away >= 0; away -= 1) {
        let cells = cells_from(at.x - away * heading(), at.y - i32(SPLASH_REACH));
        let is_drop = has_row(cells.falls, 0u) && has_row(cells.empty, 1u);
        let is_load = (cells.falls & ABOVE) == ABOVE && has_row(cells.loaded, SPLASH_REACH);
        let has_cause = is_drop || is_load || (cells.wet & ABOVE) == ABOVE;
        let has_room = has_row(cells.empty, SPLASH_REACH - 2u);
        hit = has_row(cells.wet, SPLASH_REACH) && (has_cause || away < i32(SPLASH_REACH)) && (has_room || away > 0);
    }
    return hit;
}

fn is_pressed(x: i32, column: Column) -> bool {
    let head = column.level - 1 - source.level;
    return column.is_open && head > 0 && u32(abs(x - sink.base.x)) <= reach(head);
}

fn serve_top(base: vec2<i32>) {
    let column = column_on(base.x, base.y);
    let top = vec2(base.x, column.level);
    if is_pressed(base.x, column) {
        draw_on_source(top - vec2(0, 1), top.x, select(POUR, FOUNTAIN, is_nozzle(base)));
    }
    if column.is_open && is_hit(top) {
        place_bid(top, top - vec2(0, 2), POUR);
    }
    if sink.length > 0u && has_row(column.above.loaded, 31u) {
        displace(base, column.above);
    }
}

fn serve_end(end: vec2<i32>, side: i32) {
    let cells = cells_from(end.x, end.y - 16);
    if end.y > source.level && (side == heading() || !has_row(cells.wet, 17u)) {
        let is_mouth = !has_row(pipe_rows(cells.fixed), 16u) && !has_row(cells_from(end.x + side, end.y).wet, 0u);
        draw_on_source(end, end.x - side + end.y, select(POUR, JET, is_mouth));
    }
}

// The rows of the piece's column that have an empty cell to the left, and to the right.
fn ends_beside(column: u32) -> vec2<u32> {
    let x = own_square.x + column;
    return vec2(cells_at(x - 1u, own_square.band).empty, cells_at(x + 1u, own_square.band).empty) & vec2(piece_rows(column));
}

// The piece's columns in which a top may bid, and those with an end. A quiet surface has neither.
fn busy_columns() -> vec2<u32> {
    var busy = vec2(0u);
    for (var rest = outer_columns(); rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let x = i32(own_square.x + n);
        let stack = stack_at(x, own_square.band);
        let beside = u32(x - i32(SPLASH_REACH) * heading());
        let causes = array(packed_at(beside, own_square.band - 1u), packed_at(beside, own_square.band));
        busy.y |= u32(any(ends_beside(n) != vec2(0u))) << n;
        for (var tops = piece_tops(n); tops != 0u; tops &= tops - 1u) {
            let base = first_top(tops);
            let column = bare_column(stack, base);
            let falling = unpacked(rows_up_to(causes[0], causes[1], base)).falls;
            let may_splash = column.is_open && has_row(falling, 31u - SPLASH_REACH - u32(base - column.level));
            let may_displace = has_row(column.above.loaded, 31u) && base - i32(PLUNGE_DEPTH) < sink.level;
            busy.x |= u32(column.has_more || may_splash || may_displace || is_pressed(x, column)) << n;
        }
    }
    return busy;
}

@compute @workgroup_size(2u * TILE_BATCH)
fn bid_for_levels(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    begin_pieces(square);
    pick_shift = surface_shift();
    while next_piece() {
        var totals = piece_totals(select(0u, piece_columns, is_whole_component()), pick_shift);
        if !is_whole_component() {
            totals = component_totals();
        }
        bore = select(firstLeadingBit(totals.gathered), WIDE_BORE, totals.gathered == 0u);
        sink = outline(totals.most);
        source = outline(totals.least);
        let busy = busy_columns();
        // They take turns, so that there is one copy of the code.
        var keys = vec2(totals.most, totals.least);
        for (var turn = select(0u, 2u, (busy.x | busy.y) == 0u); turn < 2u; turn += 1u) {
            var surface = outline(keys.x);
            if turn == 1u || keys.x != 0u {
                surface = surface_of(keys.x, pick_shift);
            }
            sink = source;
            source = surface;
            keys = keys.yx;
        }
        for (var rest = busy.x; rest != 0u; rest &= rest - 1u) {
            for (var tops = piece_tops(firstTrailingBit(rest)); tops != 0u; tops &= tops - 1u) {
                serve_top(vec2(i32(square.x + firstTrailingBit(rest)), first_top(tops)));
            }
        }
        for (var rest = busy.y; rest != 0u; rest &= rest - 1u) {
            let x = i32(square.x + firstTrailingBit(rest));
            var ends = ends_beside(firstTrailingBit(rest));
            while (ends.x | ends.y) != 0u {
                let side = select(-1, 1, ends.x == 0u);
                serve_end(vec2(x + side, first_top(select(ends.x, ends.y, side > 0))), side);
                ends &= ends - vec2(u32(side < 0), u32(side > 0));
            }
        }
    }
}
