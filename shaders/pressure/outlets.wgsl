// Finds the *outlets*: the faces of liquid at which a row counts as closed, although the next cell
// is empty. The same as `is_outlet` in src/systems/pressure/cpu/liquids.rs.

#import gpu/activity
#import pressure/cells

// The note on a word that has the rows of its outlets.
const OUTLET_ROWS: u32 = 0u;

fn faces_in(x: u32, band: u32, side: i32) -> u32 {
    return cells_at(x, band).wet & cells_at(x + u32(side), band).empty;
}

// The row past the face that reaches the edge of `band`, going up or down.
fn row_past_face(x: u32, band: u32, side: i32, step: i32) -> i32 {
    var at = band;
    var faces = ALL;
    while faces == ALL {
        at += u32(step);
        faces = faces_in(x, at, side);
    }
    return i32(at) * 32 + i32(nearest_bit(~faces, step < 0));
}

// Those of `rows` whose liquid ends at an empty cell, soon after column `x` on one `side`.
fn narrow_rows(x: u32, band: u32, side: i32, rows: u32) -> u32 {
    var wet = rows;
    var narrow = 0u;
    for (var n = 1; wet != 0u && n <= i32(WIDEST_STREAM); n += 1) {
        let cells = cells_at(x + u32(n * side), band);
        narrow |= wet & cells.empty;
        wet &= cells.wet;
    }
    return narrow;
}

// The outlets among the `rows` of one face.
fn outlets_of_face(x: u32, band: u32, side: i32, rows: u32) -> u32 {
    var above = i32(band * 32u + firstTrailingBit(rows)) - 1;
    var below = i32(band * 32u + firstLeadingBit(rows)) + 1;
    if has_row(rows, 0u) {
        above = row_past_face(x, band, side, -1);
    }
    if has_row(rows, 31u) {
        below = row_past_face(x, band, side, 1);
    }
    let height = below - above - 1;
    let under = cells_from(i32(x), below);
    if height > 1 {
        mark(tile_of(x, band), FACED);
    }
    // A tall face is never at rest, and depends on cells too far off to wake its tile.
    if height >= i32(TALL_FACE) {
        mark(tile_of(x, band), REVISIT);
    }
    // Such a face may disturb a surface near it, or make a stream.
    let beside = cells_from(i32(x) + side, above);
    let is_edge = !has_row(under.wet, 0u) && has_row(beside.empty, 2u);
    if height > 1 || is_edge || has_row(beside.wet, 0u) {
        // It may do so from as far as a stream is long.
        let near = 2u | u32((rows << STREAM_LENGTH) != 0u) | (u32(rows > 0xffffu) << 31u);
        mark_around(LEAKING, max(x, STREAM_SPAN) - STREAM_SPAN, x + STREAM_SPAN, band, near);
    }
    let over = cells_from(i32(x), above - 1);
    let is_capped = has_row((over.empty & (over.fixed << 1u)) | ~(over.empty | over.wet), 1u);
    let has_lintel = is_capped || has_row(beside.fixed, 0u);
    var slits = (faces_in(x, band, side) << 1u) | u32(above + 1 < i32(band * 32u));
    for (var n = 0; n < 4 && (slits & rows) != 0u; n += 1) {
        let bank = i32(x) + side * select(2, i32(SLIT_BANK), n >= 2);
        let cells = cells_from(bank, i32(band * 32u) - n % 2);
        slits &= select(~cells.empty, cells.wet, n == 2);
    }
    let outlets = select(rows & select(slits, ALL, has_lintel), 0u, has_row(under.empty, 0u));
    return outlets & ~narrow_rows(x, band, -side, select(0u, outlets, height >= i32(TALL_FACE)));
}

// An outlet to one side counts for both, so that one mask is enough.
fn note_outlets(square: Square) {
    // The columns that have a face to the left, and to the right.
    var faced = vec2(0u);
    var left = cells_at(square.x - 1u, square.band);
    var own = cells_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let right = cells_at(square.x + column + 1u, square.band);
        let faces = vec2(left.empty, right.empty) & vec2(own.wet);
        faced |= vec2<u32>(faces != vec2(0u)) << vec2(column);
        set_note(square, column, OUTLET_ROWS, 0u);
        left = own;
        own = right;
    }
    var column = 0u;
    var side = 0;
    var faces = 0u;
    while (faced.x | faced.y | faces) != 0u {
        if faces == 0u {
            side = select(1, -1, faced.x != 0u);
            column = firstTrailingBit(select(faced.y, faced.x, side < 0));
            faced &= faced - select(vec2(0u, 1u), vec2(1u, 0u), side < 0);
            faces = faces_in(square.x + column, square.band, side);
        }
        let rows = runs_from(faces & (0u - faces), faces);
        let outlets = outlets_of_face(square.x + column, square.band, side, rows);
        set_note(square, column, OUTLET_ROWS, note(square, column, OUTLET_ROWS) | outlets);
        faces ^= rows;
    }
}
