// Keeps a box tight that has a solid inside which does not move with it. The same as
// src/systems/collapse/cpu/holes.rs, which has a picture.

#import collapse/moved
#import gpu/activity
#import gpu/planes

const UP: vec2<i32> = vec2(0, -1);
const NO_FLOOR: i32 = 0x7fffffff;

// The rows of a word that shift, right over one that is covered and does not.
fn lids_in(x: u32, band: u32, span: vec2<u32>) -> u32 {
    let lower = min(band + 1u, span.y - 1u);
    let rows = vec2(moves[column_index(x, band)], moves[column_index(x, lower)]);
    let gaps = vec2(moves[covered_index(x, band)], moves[covered_index(x, lower)]) & ~rows;
    return rows.x & on_top_of(gaps.x, select(gaps.y, 0u, lower == band));
}

// `steps_taken` counts for all the lids of a column.
fn floor_of_hole(lid: vec2<i32>, steps_taken: ptr<function, u32>) -> i32 {
    var edge = Edge(lid, -UP, 0);
    var nearest = NO_FLOOR;
    var is_back = false;
    while *steps_taken < LONGEST_OUTLINES && !is_back {
        *steps_taken += 1u;
        edge = next_edge(edge);
        if all(edge.outward == UP) && edge.cell.x == lid.x && edge.cell.y > lid.y {
            nearest = min(nearest, edge.cell.y);
        }
        is_back = all(edge.cell == lid) && all(edge.outward == -UP);
    }
    return select(NO_FLOOR, nearest, is_back && edge.turns < 0);
}

// Both cells are in column `x`, and have been marked as changed.
fn trade(x: u32, rows: vec2<u32>, is_field: bool) {
    var difference = 0u;
    for (var n = 0u; n < 2u; n += 1u) {
        difference ^= cell_at(load(rows[n] / 32u * tick.width + x), rows[n] % 32u);
    }
    for (var n = 0u; n < 2u; n += 1u) {
        let index = rows[n] / 32u * tick.width + x;
        store(index, xor(load(index), masked(filled_with(difference), 1u << (rows[n] % 32u))));
        if is_field && difference != 0u {
            note_fields(tile_of(x, rows[n] / 32u));
        }
    }
}

// `bands_with_lids` are the first band that may have any, and the one after the last.
fn keep_contents(x: u32, bands_with_lids: vec2<u32>, is_field: bool) {
    let span = shifting_span(x);
    var steps_taken = 0u;
    for (var n = bands_with_lids.x; n < bands_with_lids.y; n += 1u) {
        let band = {{ "bands_with_lids.x + bands_with_lids.y - 1u - n" if DOWNWARD else "n" }};
        var lids = lids_in(x, band, span);
        while lids != 0u {
            let row = {{ "firstLeadingBit" if DOWNWARD else "firstTrailingBit" }}(lids);
            lids ^= 1u << row;
            let lid = vec2<i32>(vec2(x, band * 32u + row));
            let under = floor_of_hole(lid, &steps_taken);
            if under != NO_FLOOR {
                let rows = vec2(far_end(lid).y, far_end(vec2(lid.x, under)).y);
                trade(x, vec2<u32>(rows), is_field);
            }
        }
    }
}
