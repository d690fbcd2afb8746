// The bids at the sides and the bottom of a lake: of its ends, its exits and its pumps. The same as
// src/systems/pressure/cpu/rims.rs.

#import pressure/picks

// Those of a lake's `rows` that have anything to do on their left, on their right and below.
fn rim_of(x: u32, band: u32, rows: u32) -> vec3<u32> {
    let own = cells_at(x, band);
    let left = cells_at(x - 1u, band);
    let right = cells_at(x + 1u, band);
    let lower = cells_at(x, band + 1u);
    // Wet cells under `rows` are either among them or in no lake.
    let under = (own.empty | (own.wet & ~own.border & ~rows) | own.pumps.z) >> 1u;
    let in_lower = lower.empty | leaking(lower, mask_at(x, band + 1u)) | lower.pumps.z;
    let beside = vec2(left.empty | left.pumps.y, right.empty | right.pumps.x);
    return vec3(beside, under | (in_lower << 31u)) & vec3(rows & own.wet);
}

fn hangs_at(base: vec2<i32>) -> bool {
    return hangs(base, bare_column(stack_at(u32(base.x), u32(base.y) / 32u), base.y));
}

// Makes the bid of the empty cell on one `side` of the lake's `cell`.
fn serve_end(lake: Lake, source_run: Run, cell: vec2<i32>, side: i32) {
    // The end's row among `cells`, far enough from both limits to see a pipe.
    const END_ROW = 16u;
    let end = cell + vec2(side, 0);
    let cells = cells_from(end.x, end.y - i32(END_ROW));
    // One that lies on liquid is an opening already. It bids on every other tick only, and seldom
    // in a slit.
    let is_slit = cell_is_wet(end + vec2(side, 0));
    let has_turn = side == heading() && (!is_slit || tick.count % CHOOSY_TICKS < 2u);
    let is_due = has_turn || !has_row(cells.wet, END_ROW + 1u);
    if !is_due && is_slit && (end.y > lake.source.level || top_of(cell.x, cell.y) < cell.y) {
        // Its turn may yet come.
        mark_bidden(u32(cell.x), u32(cell.y) / 32u);
    }
    if !is_due || hangs_at(end + vec2(0, 1)) {
        return;
    }
    let is_in_pipe = has_row(pipe_rows(cells.fixed), END_ROW);
    let is_mouth = !is_in_pipe && !is_slit;
    let manner = select(POUR, JET, is_mouth);
    let top = vec2(cell.x, top_of(cell.x, cell.y));
    if end.y > lake.source.level {
        draw_on_source(lake, source_run, end, cell.x + cell.y, manner);
    } else if top.y < cell.y {
        // Air gets in here, and the liquid that hangs above it drops.
        place_bid(top, end, manner);
    }
}

// Makes the bids for a cell that is about to fall out of its lake.
fn serve_exit(lake: Lake, source_run: Run, cell: vec2<i32>, is_over_gap: bool) {
    let below = cell + vec2(0, 1);
    let top = vec2(cell.x, top_of(cell.x, cell.y));
    let is_mouth = mouth_width(cell, 1) != NO_MOUTH;
    if lake.source.level <= cell.y && hangs_at(top) && exit_of(top) == below.y {
        // Sent back up into the void, it holds its column still. What runs out is from the source.
        place_drop(cell, top - vec2(0, 1));
        if is_over_gap {
            draw_on_source(lake, source_run, below, cell.x, select(POUR, VERTICAL, is_mouth));
        }
    } else if is_over_gap && is_mouth && below.y - top.y >= i32(JET_HEAD) {
        place_drop(cell, below);
    }
}

fn cell_is_wet(at: vec2<i32>) -> bool {
    return has_row(cells_at(u32(at.x), u32(at.y >> 5u)).wet, u32(at.y) % 32u);
}

fn is_pump(at: vec2<i32>, toward: vec2<i32>) -> bool {
    let pumps = cells_at(u32(at.x), u32(at.y >> 5u)).pumps;
    let rows = select(select(pumps.y, pumps.x, toward.x < 0), pumps.z, toward.x == 0);
    return has_row(rows, u32(at.y) % 32u);
}

// A pump lies one `way` from `cell`. If its line is blocked, its liquid comes out at the sink.
fn serve_pump(lake: Lake, sink_run: Run, cell: vec2<i32>, way: vec2<i32>) {
    var length = 1;
    while length < i32(LONGEST_PUMP) && is_pump(cell + (length + 1) * way, -way) {
        length += 1;
    }
    let intake = cell + (length + 1) * way;
    // Whole words at a time would be faster, but pumps are few.
    var ahead = cell;
    while cell_is_wet(ahead) {
        ahead -= way;
    }
    if !lake.has_sink || !cell_is_wet(intake) || is_empty(ahead) {
        return;
    }
    var giver = intake;
    for (var n = 0; n < cell.y % i32(PUMP_LANES) && cell_is_wet(giver + vec2(way.x, 0)); n += 1) {
        giver += vec2(way.x, 0);
    }
    mark_bidden(u32(cell.x), u32(cell.y) / 32u);
    let offset = (u32(cell.x + cell.y) + lake.shift) % sink_run.length;
    let to = opening_on(sink_run, sink_run.start + i32(offset));
    if is_empty(to) {
        place_bid(vec2(giver.x, top_of(giver.x, giver.y)), to, POUR);
    }
}

fn serve_rim_cell(lake: Lake, source_run: Run, sink_run: Run, cell: vec2<i32>, way: vec2<i32>) {
    let next = cells_from(cell.x + way.x, cell.y + way.y);
    if has_row(next.fixed, 0u) {
#if PASSAGES
        serve_pump(lake, sink_run, cell, way);
#endif
    } else if way.y == 0 {
        serve_end(lake, source_run, cell, way.x);
    } else {
        serve_exit(lake, source_run, cell, has_row(next.empty, 0u));
    }
}
