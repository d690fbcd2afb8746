// Links each column to those beside it, and looks up its material. The same as
// src/systems/waves/cpu/links.rs, but the next kernel drops the links that are not mutual.

#import gpu/slots
#import records/pressure
#import records/thickness
#import waves/columns
#import waves/floors

// In place of a row.
const NO_TOP: i32 = -1;

fn is_clear_down(start: vec2<i32>, rows: i32) -> bool {
    var clear = 0;
    var more = 32u;
    while more == 32u && clear < rows {
        more = countTrailingZeros(cells_from(start.x, start.y + clear).fixed);
        clear += i32(more);
    }
    return clear >= rows;
}

// The top of the next column, if it is no higher and nothing fixed lies in between.
fn lower_neighbour(top: vec2<i32>, side: i32, is_end: bool) -> i32 {
    let most = select(32, i32(HIGHEST_CLIFF), is_end);
    let first = u32(top.y) / 32u;
    var last = first + 1u;
    var next = NO_TOP;
    for (var band = first; band <= last && next < top.y; band += 1u) {
        let shape = shape_at(Place(u32(top.x + side), band));
        next = select(NO_TOP, top_row(shape, band), shape != 0u);
        // It is seldom further down, so the whole depth is found only then.
        if band == first + 1u && next == NO_TOP {
            last = u32(top.y + depth_under(top, most) + i32(LEDGE_DROP)) / 32u;
        }
    }
    let fall = next - top.y;
    let is_beside = fall >= 0 && depth_under(top, min(most, fall)) + i32(LEDGE_DROP) >= fall;
    return select(NO_TOP, next, is_beside && is_clear_down(top + vec2(side, 0), fall));
}

// The next top that can be reached under a boat, a raft of grains or the like. At an end, liquid
// spills onto such a lid instead.
fn past_lid(top: vec2<i32>, side: i32, is_end: bool) -> vec2<i32> {
    let first = top.y - i32(LID_ROWS_ABOVE);
    var rows = runs_from(1u << LID_ROWS_ABOVE, cells_from(top.x, first).wet);
    var next = vec2(top.x, NO_TOP);
    while rows != 0u && abs(next.x - top.x) < i32(LONGEST_LID) {
        next += vec2(side, 0);
        let cells = cells_from(next.x, first);
        rows &= cells.wet;
        let dry_above = ~cells.wet & (rows - 1u) & ~rows;
        rows = select(rows, 0u, dry_above == 0u);
        let y = first + i32(firstLeadingBit(dry_above)) + 1;
        let is_free = has_row(cells.empty, firstLeadingBit(dry_above) % 32u);
        rows = select(rows, 0u, is_end && next.x == top.x + side && !is_free);
        if rows != 0u && is_free && !is_fixed(vec2(next.x, y - 2)) {
            // Another surface may have its turn in that word.
            let shape = shape_at(place_of(vec2(next.x, y)));
            if shape == 0u || top_row(shape, u32(y) / 32u) == y {
                next = vec2(next.x, y);
                rows = 0u;
            }
        }
    }
    return next;
}

fn offer(place: Place, side: i32, link: Link) {
    atomicMax(&moves[side_index(place, side)], packed_link(link));
}

fn link_columns(tile: u32, column: u32) {
    let place = place_in_tile(tile, column);
    let shape = shape_at(place);
    if shape == 0u {
        return;
    }
    let top = vec2(i32(place.x), top_row(shape, place.y));
    let slot = slot_at(top);
    let thickness = thickness_record(slot).thickness << THICKNESS_BIT;
    let jets = select(0u, JETS, pressure_record(slot).jets);
    atomicOr(&moves[column_word(place, SHAPE)], thickness | jets);
    for (var side = -1; side <= 1; side += 2) {
        let is_end = (shape & has_end_bit(side)) != 0u;
        var next = vec2(top.x + side, lower_neighbour(top, side, is_end));
        if next.y == NO_TOP {
            next = past_lid(top, side, is_end);
        }
        let distance = u32(abs(next.x - top.x));
        if next.y != NO_TOP && shape_at(place_of(next)) != 0u {
            offer(place, side, link_between(place, place_of(next)));
            offer(place_of(next), -side, link_between(place_of(next), place));
        } else if next.y != NO_TOP && life_of(shape) == i32(WAVE_LIFE) {
            offer(place, side, Link(RESTING, distance, u32(next.y - top.y + i32(LID_ROWS_ABOVE))));
        }
    }
}
