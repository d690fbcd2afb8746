// Lakes find their level. The first kernel gauges them, and in the second their openings bid. An
// invocation takes a square on the rim of a lake. The same as src/systems/pressure/cpu/levels.rs.

#import pressure/bids
#import pressure/lakes
#import pressure/picks
#import pressure/splash

fn gauge_levels(tile: u32, invocation: u32) {
    let shift = surface_shift();
    var piece = before_first_piece(square_of(tile, invocation % 2u), invocation);
    while next_piece(&piece) {
        // A lake within one square is gauged when it bids.
        if !is_whole_component(piece) {
            let totals = piece_totals(piece, shift);
            if totals.least != NO_TOTALS.least {
                add_to_component(piece, totals, AS_BITS);
            }
        }
    }
}

// Whether the cell on top of a column is an opening that the lake presses on.
fn is_pressed(lake: Lake, x: i32, column: Column) -> bool {
    let head = column.level - 1 - lake.source.level;
    return column.is_open && head > 0 && u32(abs(x - lake.sink.x)) <= reach_of(head);
}

// Makes the bids of the column on `base`.
fn serve_column(lake: Lake, source_run: Run, sink_run: Run, base: vec2<i32>) {
    let column = column_on(base.x, base.y);
    let top = vec2(base.x, column.level);
    if is_pressed(lake, base.x, column) {
        let manner = select(POUR, FOUNTAIN, is_nozzle(base));
        draw_on_source(lake, source_run, top - vec2(0, 1), top.x, manner);
    }
    if column.is_open && is_hit(top) {
        place_bid(top, splash_start(top), POUR);
    }
    if lake.has_sink && is_burdened(column) {
        displace(lake, sink_run, base, column);
    }
}

// Makes the bid of the empty cell on one `side` of the lake's `cell`. Only in a pipe can a lake
// have such an *end*.
fn serve_end(lake: Lake, source_run: Run, cell: vec2<i32>, side: i32) {
    // The end's row among `cells`, far enough from both limits to see a pipe.
    const END_ROW = 16u;
    let end = cell + vec2(side, 0);
    let cells = cells_from(end.x, end.y - i32(END_ROW));
    // One that lies on liquid is an opening already, so it bids on every other tick only.
    let is_due = side == heading() || !has_row(cells.wet, END_ROW + 1u);
    if end.y > lake.source.level && is_due {
        let is_in_pipe = has_row(pipe_rows(cells.fixed), END_ROW);
        let is_mouth = !is_in_pipe && !has_row(cells_from(end.x + side, end.y).wet, 0u);
        draw_on_source(lake, source_run, end, cell.x + cell.y, select(POUR, JET, is_mouth));
    }
}

// The cells of a piece in its column `n` that have an empty cell on one `side`.
fn cells_with_end(piece: Piece, n: u32, side: i32) -> u32 {
    let beside = cells_at(piece.square.x + n + u32(side), piece.square.band);
    return beside.empty & piece_rows(piece, n);
}

// Whether `serve_column` may find anything to do on any of `bases`, which are in one word.
fn may_any_bid(lake: Lake, piece: Piece, x: u32, bases: u32) -> bool {
    let band = piece.square.band;
    let stack = stack_at(x, band);
    let cause_x = u32(splash_cause(vec2(i32(x), 0)).x);
    let upper_causes = packed_at(cause_x, band - 1u);
    let lower_causes = packed_at(cause_x, band);
    var may = false;
    for (var rest = bases; rest != 0u; rest &= rest - 1u) {
        let base = first_y(piece, rest);
        let column = bare_column(stack, base);
        let causes = unpacked(rows_up_to(upper_causes, lower_causes, base));
        let cause_row = BASE_ROW - u32(base - column.level) - SPLASH_REACH;
        let may_splash = column.is_open && has_row(causes.falls, cause_row);
        let may_displace = is_burdened(column) && base - i32(PLUNGE_DEPTH) < lake.sink.level;
        may |= column.has_more || may_splash || may_displace || is_pressed(lake, i32(x), column);
    }
    return may;
}

// Columns of a piece. A quiet surface has neither kind, and costs no more than finding that out.
struct BusyColumns {
    may_bid: u32,
    with_ends: u32,
}

fn busy_columns(lake: Lake, piece: Piece) -> BusyColumns {
    var busy: BusyColumns;
    for (var rest = outer_columns(piece); rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let bases = piece_bases(piece, n);
        let with_end = cells_with_end(piece, n, -1) | cells_with_end(piece, n, 1);
        busy.may_bid |= u32(may_any_bid(lake, piece, piece.square.x + n, bases)) << n;
        busy.with_ends |= u32(with_end != 0u) << n;
    }
    return busy;
}

// It has one loop for all, as `BaseWalk` does.
fn serve_ends(lake: Lake, run: Run, piece: Piece, columns: u32) {
    var rest = columns;
    var n = 0u;
    // The rows of column `n` that have an end on their left, and on their right.
    var ends = vec2(0u);
    while (rest | ends.x | ends.y) != 0u {
        if (ends.x | ends.y) == 0u {
            n = firstTrailingBit(rest);
            rest &= rest - 1u;
            ends = vec2(cells_with_end(piece, n, -1), cells_with_end(piece, n, 1));
        }
        let is_left = ends.x != 0u;
        let cell = vec2(i32(piece.square.x + n), first_y(piece, select(ends.y, ends.x, is_left)));
        serve_end(lake, run, cell, select(1, -1, is_left));
        ends &= ends - vec2(u32(is_left), u32(!is_left));
    }
}

fn serve_piece(lake: Lake, piece: Piece) {
    let busy = busy_columns(lake, piece);
    if (busy.may_bid | busy.with_ends) == 0u {
        return;
    }
    let source_run = run_under(lake.source);
    var sink_run = Run();
    if lake.has_sink {
        sink_run = run_under(lake.sink);
    }
    var walk = BaseWalk(busy.may_bid, 0u, 0u);
    while has_base_left(walk) {
        serve_column(lake, source_run, sink_run, next_base(&walk, piece));
    }
    serve_ends(lake, source_run, piece, busy.with_ends);
}

fn bid_for_levels(tile: u32, invocation: u32) {
    let shift = surface_shift();
    var piece = before_first_piece(square_of(tile, invocation % 2u), invocation);
    while next_piece(&piece) {
        var totals: Totals;
        if is_whole_component(piece) {
            totals = piece_totals(piece, shift);
        } else {
            totals = component_totals(piece);
        }
        serve_piece(lake_of(totals, shift), piece);
    }
}
