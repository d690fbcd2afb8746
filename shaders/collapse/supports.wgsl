// Finds which bodies stand, in two steps that each have their own `components`.
//
// With RECHECKING, the mask is what stood before, and a body that has lost its support drops out of
// that. It is stirred only where a support has changed. Without, the mask is all other solids, for
// which what stands is as good as an anchor. So a piece that falls past a town does not wake it.

#import collapse/masks
#import collapse/spans
#import gpu/activity
#import gpu/components/mask
#import gpu/components/pieces

// The notes on a word: its cells that touch a support, and those that lie on powder or liquid. A
// body gathers a bit for each. The note on a square is its columns that have any; the other
// columns' notes are stale.
const TOUCHES: u32 = 0u;
const LIES: u32 = 1u;

fn masked_cells(own: Solids) -> u32 {
    return {{ "own.standing" if RECHECKING else "in_doubt(own)" }};
}

fn supports_of(own: Solids) -> u32 {
    return {{ "firm(own)" if RECHECKING else "supported(own)" }};
}

// How the borne cells of a square have changed.
struct BorneChange {
    rows: u32,
    // How many more words have any. It wraps round for fewer.
    words: u32,
}

// What it replaces is looked at only if that `may_be_borne`.
fn set_loose(
    x: u32,
    band: u32,
    own: Loose,
    may_be_borne: bool,
    change: ptr<function, BorneChange>,
) {
    var was_borne = 0u;
    if may_be_borne {
        was_borne = loose_at(x, band).borne;
    }
    loose[column_index(x, band)] = to_quad(vec4(own.free, own.borne, own.covered, own.top));
    change.rows |= was_borne ^ own.borne;
    change.words += u32(own.borne != 0u) - u32(was_borne != 0u);
}

fn report_borne(square: Square, change: BorneChange) {
    if change.rows == 0u {
        return;
    }
    let strip = square.x / BLOCK_WIDTH;
    for (var other = max(strip, 1u) - 1u; other < min(strip + 2u, tick.strips); other += 1u) {
        atomicAdd(&spans[strip_word(other, BORNE_NEAR)], change.words);
        atomicStore(&spans[strip_word(other, REBORNE)], tick.now);
    }
}

fn mask_solids(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    var mask: SquareMask;
    var present = 0u;
    var noted = 0u;
    var left = supports_of(solids_at(square.x - 1u, square.band));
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
        let under = right_under(supports_of(own), supports_of(upper));
        let over = on_top_of(supports_of(own), supports_of(lower));
        let around = left | supports_of(right) | under | over;
        let lying = lying_on_loose(own, lower);
        if (cells & (around | lying)) != 0u {
            set_note(square, column, TOUCHES, cells & around);
            set_note(square, column, LIES, lying);
            noted |= 1u << column;
        }
        mask[column] = cells;
        present |= cells;
        left = supports_of(own);
        own = right;
    }
#if not RECHECKING
    // A square that is left blank may not be judged.
    if present == 0u && atomicLoad(&components[square_word(square.index, PIECES)]) != 0u {
        var change: BorneChange;
        for (var column = 0u; column < 32u; column += 1u) {
            set_loose(square.x + column, square.band, Loose(), true, &change);
        }
        report_borne(square, change);
    }
#endif
    atomicStore(&components[square_word(square.index, SQUARE_NOTE)], noted);
    set_mask(square, &mask, present != 0u);
}

fn noted_columns(square: Square) -> u32 {
    return atomicLoad(&components[square_word(square.index, SQUARE_NOTE)]);
}

// The least is the top row. Only the `noted` columns can have contacts.
fn piece_totals(piece: Piece, noted: u32) -> Totals {
    var contacts = 0u;
    for (var rest = piece.columns & noted; rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        let rows = piece_rows(piece, column);
        contacts |= u32((rows & note(piece.square, column, TOUCHES)) != 0u) << TOUCHES;
        contacts |= u32((rows & note(piece.square, column, LIES)) != 0u) << LIES;
    }
    return Totals(piece.square.band * 32u + firstTrailingBit(piece.rows), 0u, contacts);
}

fn has_contact(body: Totals, contact: u32) -> bool {
    return ((body.gathered >> contact) & 1u) != 0u;
}

fn unite_solids(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    let noted = noted_columns(square);
    unite_tiles(square, invocation);
    var piece = before_first_piece(square, invocation);
    while next_piece(&piece) {
        unite_nodes_around(piece);
        if !is_whole_component(piece) {
            add_to_node(piece, piece_totals(piece, noted));
        }
    }
}

// Adds to a word `rows` of a body that does not stand.
fn with_loose_rows(so_far: Loose, rows: u32, band: u32, body: Totals) -> Loose {
    let is_borne = has_contact(body, LIES);
    var own = so_far;
    if rows != 0u {
        own.free |= select(rows, 0u, is_borne);
        own.borne |= select(0u, rows, is_borne);
        own.covered |= rows_from(body.least, band) & (ALL >> countLeadingZeros(rows));
        own.top = max(own.top, ~body.least);
    }
    return own;
}

fn judge_bodies(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    // The cells that have come to stand, or have ceased to, and the columns that may have any.
    var flipped: SquareMask;
    var changed = 0u;
#if not RECHECKING
    var judged: array<Loose, 32>;
#endif
    let noted = noted_columns(square);
    var piece = before_first_piece(square, invocation);
    while next_piece(&piece) {
        var body: Totals;
        if is_whole_component(piece) {
            body = piece_totals(piece, noted);
        } else {
            body = component_totals(piece);
        }
        let stands = has_contact(body, TOUCHES);
        if {{ "!" if RECHECKING else "" }}stands {
            changed |= piece.columns;
            for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
                let column = firstTrailingBit(rest);
                flipped[column] |= piece_rows(piece, column);
            }
        }
#if not RECHECKING
        if !stands {
            for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
                let column = firstTrailingBit(rest);
                let rows = piece_rows(piece, column);
                judged[column] = with_loose_rows(judged[column], rows, square.band, body);
            }
        }
#endif
    }
    for (var rest = changed; rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        let index = column_index(square.x + column, square.band);
        var own = from_solids(from_quad(solids[index]));
        own.standing ^= flipped[column];
        solids[index] = to_quad(to_solids(own));
    }
    if changed != 0u {
        mark(square.tile, SUPPORT_CHANGED);
    }
#if not RECHECKING
    let may_be_borne = has_borne_near(square.x / BLOCK_WIDTH);
    var change: BorneChange;
    for (var column = 0u; column < 32u; column += 1u) {
        set_loose(square.x + column, square.band, judged[column], may_be_borne, &change);
    }
    report_borne(square, change);
    extend_span(square.x / BLOCK_WIDTH, CHANGES, square.band);
    extend_span(square.x / BLOCK_WIDTH, FALLERS, square.band);
#endif
}
