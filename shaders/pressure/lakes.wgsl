// Gauging a lake. Its highest column is its *source*, and its lowest open column its *sink*. Its
// *bore* is the height of its largest stretch under a roof. Its totals as a component name these:
//
//   least      the height key of the source, or ALL if it has none
//   most       the height key of the sink, or 0 if it has none
//   gathered   bit n is set if a stretch under a roof is n cells high, up to WIDE_BORE + 1. The
//              next is HAS_EXIT: some of the lake is falling out of its bottom

#import dice
#import gpu/components/pieces
#import pressure/columns

const HAS_EXIT: u32 = 4u << WIDE_BORE;

// A draw that all of this tick's picks share.
fn surface_shift() -> u32 {
    return draw(tick.key, 0u, 0u, SURFACE) >> 16u;
}

// A *height key* orders columns from high to low, and those at one level in a shuffled order:
//
//   bits   31 to 17   16 to 2      1 and 0
//          level      shuffled x   floating
const KEY_LEVEL_BIT: u32 = 17u;
const KEY_X_BIT: u32 = 2u;
const_assert MAX_FLOATING < (1u << KEY_X_BIT);
const_assert MAX_SIDE == 1u << (KEY_LEVEL_BIT - KEY_X_BIT);

const UNSHUFFLE: u32 = 29459u;
const_assert SHUFFLE * UNSHUFFLE % MAX_SIDE == 1u;

// What a height key says of its column.
struct Height {
    x: i32,
    level: i32,
    floating: u32,
}

fn height_key(x: u32, column: Column, shift: u32) -> u32 {
    let shuffled = (x * SHUFFLE + shift) % MAX_SIDE;
    return (u32(column.level) << KEY_LEVEL_BIT) | (shuffled << KEY_X_BIT) | column.floating;
}

fn height_of(key: u32, shift: u32) -> Height {
    let x = ((key >> KEY_X_BIT) - shift) * UNSHUFFLE % MAX_SIDE;
    return Height(i32(x), i32(key >> KEY_LEVEL_BIT), key % (1u << KEY_X_BIT));
}

// The row of the lake's cell that the column stands on.
fn base_under(height: Height) -> i32 {
    var y = height.level;
    for (var layer = 0u; layer < height.floating; layer += 1u) {
        y = nearest_top(height.x, y + 1, false);
    }
    return y + i32(firstTrailingBit(confined_from(height.x, y)));
}

struct Lake {
    // Its level is below the world if there is none.
    source: Height,
    has_source: bool,
    // Its level is 0 if there is none.
    sink: Height,
    has_sink: bool,
    bore: u32,
    has_exit: bool,
    // As `surface_shift` gives it.
    shift: u32,
}

fn lake_of(totals: Totals, shift: u32) -> Lake {
    var source = height_of(totals.least, shift);
    let has_source = totals.least != NO_TOTALS.least;
    source.level = select(2 * i32(MAX_SIDE), source.level, has_source);
    let sink = height_of(totals.most, shift);
    let bore = min(firstLeadingBit(totals.gathered % HAS_EXIT), WIDE_BORE + 1u);
    let has_exit = totals.gathered >= HAS_EXIT;
    return Lake(source, has_source, sink, totals.most != 0u, bore, has_exit, shift);
}

// The *bases* in one column of a piece: its cells that have none of the lake on top.
fn piece_bases(piece: Piece, column: u32) -> u32 {
    let rows = piece_rows(piece, column);
    return rows & ~((rows << 1u) | ((piece.across_edges[TOP_EDGE] >> column) & 1u));
}

// The first of some rows of a piece's square, as a row of the world.
fn first_y(piece: Piece, rows: u32) -> i32 {
    return i32(piece.square.band * 32u + firstTrailingBit(rows));
}

// Going through the bases in some columns of a piece. With one loop for all, the invocations that
// run in lockstep need not wait for one another at the end of each column.
//
//   var walk = BaseWalk(columns, 0u, 0u);
//   while has_base_left(walk) { let base = next_base(&walk, piece); ... }
struct BaseWalk {
    // Those still to come, each of which has a base.
    columns: u32,
    // The current column, and its bases that are still to come.
    column: u32,
    bases: u32,
}

fn has_base_left(walk: BaseWalk) -> bool {
    return (walk.columns | walk.bases) != 0u;
}

fn next_base(walk: ptr<function, BaseWalk>, piece: Piece) -> vec2<i32> {
    if walk.bases == 0u {
        walk.column = firstTrailingBit(walk.columns);
        walk.columns &= walk.columns - 1u;
        walk.bases = piece_bases(piece, walk.column);
    }
    let y = first_y(piece, walk.bases);
    walk.bases &= walk.bases - 1u;
    return vec2(i32(piece.square.x + walk.column), y);
}

// Those of a piece's columns that may have a base, or an empty cell beside them. Deep in a lake
// there are none.
fn outer_columns(piece: Piece) -> u32 {
    let fills_square = piece.is_only && all(piece.on_edges == vec4(ALL));
    let first = u32(piece.across_edges[LEFT_EDGE] != ALL);
    let last = u32(piece.across_edges[RIGHT_EDGE] != ALL) << 31u;
    return select(piece.columns, ~piece.across_edges[TOP_EDGE] | first | last, fills_square);
}

// What one column adds to its lake's totals, apart from the bore.
fn column_totals(x: u32, column: Column, shift: u32) -> Totals {
    let key = height_key(x, column, shift);
    let least = select(ALL, key, is_wet(column) && !is_sealed(column));
    return Totals(least, select(0u, key, is_wet(column) && column.is_open), 0u);
}

fn piece_totals(piece: Piece, shift: u32) -> Totals {
    let band = piece.square.band;
    var totals = NO_TOTALS;
    // Few columns have other liquids or a void on top. They are left to a second loop, so that
    // the rest do not wait for their loads.
    var layered = 0u;
    for (var rest = outer_columns(piece); rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let x = piece.square.x + n;
        let stack = stack_at(x, band);
        let confined_below = mask_at(x, band + 1u);
        for (var bases = piece_bases(piece, n); bases != 0u; bases &= bases - 1u) {
            let column = bare_column(stack, first_y(piece, bases));
            let under = joined_mask(stack.lower_confined, confined_below, firstTrailingBit(bases));
            let height = min(countTrailingZeros(~under), WIDE_BORE + 1u);
            totals.gathered |= u32(is_roofed(column)) << height;
            if column.has_more || has_void(first_y(piece, bases), column) {
                layered |= 1u << n;
            } else {
                totals = combined(totals, column_totals(x, column, shift), AS_BITS);
            }
        }
    }
    let exits = leak_rows(piece.square.index, EXIT_COLUMNS) & piece.columns;
    for (var rest = exits; rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let x = piece.square.x + n;
        let over_gap = cells_at(x, band).wet & cells_from(i32(x), i32(band) * 32 + 1).empty;
        totals.gathered |= select(0u, HAS_EXIT, (piece_rows(piece, n) & over_gap) != 0u);
    }
    var walk = BaseWalk(layered, 0u, 0u);
    while has_base_left(walk) {
        let base = next_base(&walk, piece);
        let column = column_on(base.x, base.y);
        if !hangs(base, column) {
            totals = combined(totals, column_totals(u32(base.x), column, shift), AS_BITS);
        }
    }
    return totals;
}
