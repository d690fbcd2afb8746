// Bodies find their level. The same as src/cpu/pressure/levels.rs and splash.rs.

#import gpu/passes/pressure/bids
#import gpu/passes/pressure/columns

// As described in flow/survey.wgsl.
@resource var<storage, read> runs: array<Quad>;

@compute @workgroup_size(2u * CHANGED_TILES)
fn gauge_levels(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    begin_pieces(listed_square(STIRRED_LIST, workgroup, invocation));
    let shift = surface_shift();
    while !is_interior() && next_piece() {
        let totals = piece_totals(select(piece_columns, 0u, is_whole_body()), shift);
        if totals.least != ALL {
            add_to_body(totals);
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
    while breaks == 0u && x < width && (i32(x) > limit) == leftward {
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

fn draw_on_source(to: vec2<i32>, manner: u32) {
    let passes = select(source.length, bore * (PASSAGE_FLOW + u32(to.y - source.level)), bore < WIDE_BORE);
    let offset = (u32(to.x + to.y) + pick_shift) % min(passes, source.length);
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

fn serve_top(base: vec2<i32>) {
    let column = column_on(base.x, base.y);
    let top = vec2(base.x, column.level);
    if column.is_open && top.y - 1 > source.level {
        draw_on_source(top - vec2(0, 1), select(POUR, FOUNTAIN, is_nozzle(base)));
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
        draw_on_source(end, select(POUR, JET, is_mouth));
    }
}

@compute @workgroup_size(2u * CHANGED_TILES)
fn bid_for_levels(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(STIRRED_LIST, workgroup, invocation);
    let first_row = i32(square.band * 32u);
    begin_pieces(square);
    pick_shift = surface_shift();
    while !is_interior() && next_piece() {
        var totals = piece_totals(select(0u, piece_columns, is_whole_body()), pick_shift);
        if !is_whole_body() {
            totals = body_totals();
        }
        bore = select(firstLeadingBit(totals.bits), WIDE_BORE, totals.bits == 0u);
        // The sink comes first, if there is one.
        source = Surface();
        for (var turn = u32(totals.most == 0u); turn < 2u; turn += 1u) {
            sink = source;
            source = surface_of(select(totals.most, totals.least, turn == 1u), pick_shift);
        }
        for (var rest = piece_columns; rest != 0u; rest &= rest - 1u) {
            let column = firstTrailingBit(rest);
            let x = i32(square.x + column);
            for (var tops = piece_tops(column); tops != 0u; tops &= tops - 1u) {
                serve_top(vec2(x, first_row + i32(firstTrailingBit(tops))));
            }
            var ends = vec2(cells_at(u32(x - 1), square.band).empty, cells_at(u32(x + 1), square.band).empty) & vec2(piece_rows(column));
            while (ends.x | ends.y) != 0u {
                let side = select(-1, 1, ends.x == 0u);
                serve_end(vec2(x + side, first_row + i32(firstTrailingBit(select(ends.x, ends.y, side > 0)))), side);
                ends &= ends - vec2(u32(side < 0), u32(side > 0));
            }
        }
    }
}
