// Finds which bodies stand, in two steps that each have their own `components`.
//
// With RECHECKING, the mask is what stood before, and a body that has lost its hold falls0 out of that. It is
// stirred only where a hold has changed. Without, the mask is all other solids, for which what stands is as
// good as an anchor. So a piece that falls past a town does not wake the town.

#import collapse/masks
#import collapse/spans
#import gpu/activity
#import gpu/components/mask
#import gpu/components/pieces

// The notes on a word: its cells that touch a hold, and those that lie on powder or liquid. A body gathers
// a bit for each. The note on a square is its columns that have any; the other columns' notes are stale.
const TOUCHES: u32 = 0u;
const LIES: u32 = 1u;

fn masked_cells(own: Solids) -> u32 {
    return {{ "own.standing" if RECHECKING else "in_doubt(own)" }};
}

fn holds_of(own: Solids) -> u32 {
    return {{ "firm(own)" if RECHECKING else "held(own)" }};
}

// How the borne cells of a square have changed: in which rows, and by how many words.
var<private> reborne: u32;
var<private> borne_words: u32;

// What it replaces is looked at only if that `may_be_borne`.
fn set_loose(x: u32, band: u32, own: Loose, may_be_borne: bool) {
    var was_borne = 0u;
    if may_be_borne {
        was_borne = loose_at(x, band).borne;
    }
    loose[column_index(x, band)] = to_quad(vec4(own.free, own.borne, own.covered, own.top));
    reborne |= was_borne ^ own.borne;
    borne_words += u32(own.borne != 0u) - u32(was_borne != 0u);
}

fn report_borne(square: Square) {
    let strip = square.x / BLOCK_WIDTH;
    for (var other = max(strip, 1u) - 1u; other < min(strip + 2u, tick.strips) && reborne != 0u; other += 1u) {
        atomicAdd(&spans[strip_word(other, BORNE_NEAR)], borne_words);
        atomicStore(&spans[strip_word(other, REBORNE)], tick.now);
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn mask_solids(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if !square.is_inside {
        return;
    }
    var present = 0u;
    var noted = 0u;
    var left = holds_of(solids_at(square.x - 1u, square.band));
    var own = solids_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let x = square.x + column;
        let right = solids_at(x + 1u, square.band);
        let cells = masked_cells(own);
        var upper: Solids;
        var lower: Solids;
        if (cells & 1u) != 0u {
            upper = solids_at(x, square.band - 1u);
        }
        if (cells >> 31u) != 0u {
            lower = solids_at(x, square.band + 1u);
        }
        let around = left | holds_of(right) | right_under(holds_of(own), holds_of(upper)) | on_top_of(holds_of(own), holds_of(lower));
        let lying = lying_on_loose(own, lower);
        if (cells & (around | lying)) != 0u {
            set_note(square, column, TOUCHES, cells & around);
            set_note(square, column, LIES, lying);
            noted |= 1u << column;
        }
        new_mask[column] = cells;
        present |= cells;
        left = holds_of(own);
        own = right;
    }
#if not RECHECKING
    // A square that is left blank may not be judged.
    let is_emptied = present == 0u && atomicLoad(&components[square_word(square.index, PIECES)]) != 0u;
    for (var column = 0u; column < select(0u, 32u, is_emptied); column += 1u) {
        set_loose(square.x + column, square.band, Loose(), true);
    }
    report_borne(square);
#endif
    atomicStore(&components[square_word(square.index, SQUARE_NOTE)], noted);
    set_mask(square, present != 0u);
}

fn noted_columns(square: Square) -> u32 {
    return atomicLoad(&components[square_word(square.index, SQUARE_NOTE)]);
}

// The least is the top row. Only `columns` are searched for contacts.
fn piece_totals(columns: u32) -> Totals {
    var contacts = 0u;
    for (var rest = piece_columns & columns; rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        let rows = piece_rows(column);
        contacts |= (u32((rows & note(own_square, column, TOUCHES)) != 0u) << TOUCHES) | (u32((rows & note(own_square, column, LIES)) != 0u) << LIES);
    }
    return Totals(own_square.band * 32u + firstTrailingBit(rows_with_piece), 0u, contacts);
}

@compute @workgroup_size(2u * TILE_BATCH)
fn unite_solids(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let noted = noted_columns(square);
    unite_tiles(square, invocation);
    begin_pieces(square);
    while next_piece() {
        unite_piece();
        if !is_whole_component() {
            add_to_node(piece_totals(noted));
        }
    }
}

var<private> standing: array<u32, 32>;
var<private> judged: array<Loose, 32>;

@compute @workgroup_size(2u * TILE_BATCH)
fn judge_bodies(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    // The columns in which a body has come to stand, or has ceased to.
    var changed = 0u;
    let noted = noted_columns(square);
    begin_pieces(square);
    while next_piece() {
        var totals = piece_totals(select(0u, noted, is_whole_component()));
        if !is_whole_component() {
            totals = component_totals();
        }
        let stands = ((totals.gathered >> TOUCHES) & 1u) != 0u;
        for (var rest = select(0u, piece_columns, {{ "!" if RECHECKING else "" }}stands); rest != 0u; rest &= rest - 1u) {
            standing[firstTrailingBit(rest)] |= piece_rows(firstTrailingBit(rest));
            changed |= rest;
        }
#if not RECHECKING
        let is_borne = ((totals.gathered >> LIES) & 1u) != 0u;
        let under_top = rows_from(totals.least, square.band);
        for (var rest = select(piece_columns, 0u, stands); rest != 0u; rest &= rest - 1u) {
            let rows = piece_rows(firstTrailingBit(rest));
            var own = judged[firstTrailingBit(rest)];
            own.free |= select(rows, 0u, is_borne);
            own.borne |= select(0u, rows, is_borne);
            own.covered |= select(0u, under_top & (ALL >> countLeadingZeros(rows)), rows != 0u);
            own.top = max(own.top, select(0u, ~totals.least, rows != 0u));
            judged[firstTrailingBit(rest)] = own;
        }
#endif
    }
    if !square.is_inside {
        return;
    }
    for (var rest = changed; rest != 0u; rest &= rest - 1u) {
        let index = column_index(square.x + firstTrailingBit(rest), square.band);
        solids[index] = to_quad(from_quad(solids[index]) ^ vec4(0u, 0u, 0u, standing[firstTrailingBit(rest)]));
    }
    if changed != 0u {
        mark(square.tile, SUPPORT_CHANGED);
    }
#if not RECHECKING
    let may_be_borne = has_borne_near(square.x / BLOCK_WIDTH);
    for (var column = 0u; column < 32u; column += 1u) {
        set_loose(square.x + column, square.band, judged[column], may_be_borne);
    }
    report_borne(square);
    extend_span(square.x / BLOCK_WIDTH, CHANGES, square.band);
    extend_span(square.x / BLOCK_WIDTH, FALLERS, square.band);
#endif
}
