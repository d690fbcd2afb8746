// Lakes find their level. The first kernel gauges them, and in the second their openings bid. An
// invocation takes a square on the rim of a lake. The same as src/systems/pressure/cpu/levels.rs.

#import pressure/bids
#import pressure/lakes
#import pressure/picks
#import pressure/rims
#import pressure/splash
#import waves/field

fn gauge_levels(tile: u32, invocation: u32) {
    let shift = surface_shift();
    var piece = before_first_piece(square_of(tile, invocation % 2u), invocation);
    while next_piece(&piece) {
        // A lake within one square is gauged when it bids.
        if !is_whole_component(piece) {
            let totals = piece_totals(piece, shift);
            if totals.least != NO_TOTALS.least || totals.gathered != 0u {
                add_to_component(piece, totals, AS_BITS);
            }
        }
    }
}

// Whether the cell on top of a column is an opening that the lake presses on.
fn is_pressed(lake: Lake, x: i32, column: Column) -> bool {
    let head = column.level - 1 - lake.source.level;
    let is_near = lake.has_sink && u32(abs(x - lake.sink.x)) <= reach_of(head);
    return column.is_open && head > 0 && (is_near || !is_wet(column));
}

// Whether it would jet through its pile, if it were in a nozzle.
fn presses_through_pile(lake: Lake, base: i32, column: Column) -> bool {
    let head = base - i32(column.pile) - 1 - lake.source.level;
    return column.pile != 0u && lake.has_source && head >= i32(JET_HEAD);
}

// A crest is higher than the troughs of its own surface by all that counts of it. Levelling those
// would flatten every wave. So that is left to the waves, unless they do not reach so far, or the
// lake is running off.
fn is_left_to_waves(lake: Lake, source_run: Run, top: vec2<i32>) -> bool {
    const COUNTED = i32(STREAM_HEIGHT);
    let is_crest = lake.source.floating == 0u && source_run.y - lake.source.level == COUNTED;
    let is_apart = u32(lake.sink.x - source_run.start) >= source_run.length;
    let is_piped = lake.bore <= WIDE_BORE && is_apart;
    let runs_off = lake.has_sink && (lake.sink.level > source_run.y + COUNTED || is_piped);
    if !is_crest || top.y > source_run.y || runs_off || lake.has_exit {
        return false;
    }
    let place = vec2<u32>(top) / vec2(1u, 32u);
    // Its turn may yet come.
    mark_bidden(place.x, place.y);
    // With a branch on the tick alone, lavapipe compiles the kernel again for every tick.
    return (((tick.count + 1u) % TROUGH_TICKS) | u32(wave_place(place.x, place.y).life)) != 0u;
}

// Makes the bids of the column on `base`.
fn serve_column(lake: Lake, source_run: Run, sink_run: Run, base: vec2<i32>) {
    let column = column_on(base.x, base.y);
    let top = vec2(base.x, column.level);
    let is_open = column.is_open && !hangs(base, column);
    let is_fed =
        is_open && is_pressed(lake, base.x, column) && !is_left_to_waves(lake, source_run, top);
    if is_fed || presses_through_pile(lake, base.y, column) {
        let widest = max(WIDE_NOZZLE, source_run.length / 2u);
        let is_nozzle = is_wet(column) && mouth_width(base, -1) <= widest;
        let opening = vec2(top.x, select(base.y - i32(column.pile), top.y, is_fed) - 1);
        if is_fed || is_nozzle {
            draw_on_source(lake, source_run, opening, top.x, select(POUR, VERTICAL, is_nozzle));
        }
    }
    if is_open && is_wet(column) && is_hit(top) {
        place_bid(top, splash_start(top), POUR);
    }
    if may_displace(lake, base.y, column) {
        displace(lake, sink_run, base, column);
    }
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
        let may_move = may_displace(lake, base, column) || is_pressed(lake, i32(x), column);
        let may_jet = presses_through_pile(lake, base, column);
        may |= column.has_more || may_splash || may_move || may_jet;
    }
    return may;
}

// Columns of a piece. A quiet surface has neither kind, and costs no more than finding that out.
struct BusyColumns {
    may_bid: u32,
    with_rim: u32,
}

fn busy_columns(lake: Lake, piece: Piece) -> BusyColumns {
    var busy: BusyColumns;
    for (var rest = outer_columns(piece); rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let bases = piece_bases(piece, n);
        busy.may_bid |= u32(may_any_bid(lake, piece, piece.square.x + n, bases)) << n;
    }
    let open_below = leak_rows(piece.square.index, OPEN_BELOW) & ~piece.across_edges[BOTTOM_EDGE];
    busy.with_rim = (leak_rows(piece.square.index, RIM_COLUMNS) | open_below) & piece.columns;
    return busy;
}

// It has one loop for all, as `BaseWalk` does.
fn serve_rim(lake: Lake, source_run: Run, sink_run: Run, piece: Piece, columns: u32) {
    var rest = columns;
    var x = 0u;
    var rim = vec3(0u);
    while (rest | rim.x | rim.y | rim.z) != 0u {
        if all(rim == vec3(0u)) {
            let n = firstTrailingBit(rest);
            rest &= rest - 1u;
            x = piece.square.x + n;
            rim = rim_of(x, piece.square.band, piece_rows(piece, n));
        }
        let is_next = vec3(rim.x != 0u, rim.x == 0u && rim.y != 0u, (rim.x | rim.y) == 0u);
        let rows = dot(rim, vec3<u32>(is_next));
        let way = vec2(i32(is_next.y) - i32(is_next.x), i32(is_next.z));
        if rows != 0u {
            serve_rim_cell(lake, source_run, sink_run, vec2(i32(x), first_y(piece, rows)), way);
        }
        rim &= rim - vec3<u32>(is_next);
    }
}

fn serve_piece(lake: Lake, piece: Piece) {
    let busy = busy_columns(lake, piece);
    if (busy.may_bid | busy.with_rim) == 0u {
        return;
    }
    var source_run = Run();
    if lake.has_source {
        source_run = run_under(lake.source);
    }
    var sink_run = Run();
    if lake.has_sink {
        sink_run = run_under(lake.sink);
    }
    var walk = BaseWalk(busy.may_bid, 0u, 0u);
    while has_base_left(walk) {
        serve_column(lake, source_run, sink_run, next_base(&walk, piece));
    }
    serve_rim(lake, source_run, sink_run, piece, busy.with_rim);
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
