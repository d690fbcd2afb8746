// Decides which heaps sink and which rise. The same as src/systems/collapse/cpu/buoyancy.rs.
//
// A heap has only three totals, so that takes five rounds, each a dispatch. A piece that is a
// whole heap has no place for them, and goes through all earlier rounds again.

#import collapse/heaps
#import collapse/masks
#import gpu/components/pieces
#import gpu/planes
#import gpu/traits
#import records/solid

// The rounds, which src/systems/collapse/gpu.rs numbers:
// - GAUGE: the most becomes the density of the heaviest liquid beside or under it, above ROW_LIMIT
//   less that one's highest row. The least becomes the complement of twice the row below its lowest
//   waterline.
// - WEIGH: the sum becomes its weight less its lift, and the least loses its low bit if any cell is
//   light.
// - SINK: those that sink are noted.
// - LIFT: the sum loses the lift that rising would cost, and the least becomes BLOCKED if it cannot
//   rise. The most gains WAITING if it may not rise yet.
// - RISE: those that rise are noted.

// Values of the most, and of the least.
const DRY: u32 = 0u;
const PROPPED: u32 = ALL;
const BLOCKED: u32 = 0u;
const WAITING: u32 = 1u << 31u;
// Rows are subtracted from this, which keeps the most short of PROPPED.
const ROW_LIMIT: u32 = 0xfffeu;

fn gauged(x: u32, band: u32, rows: u32) -> Totals {
    if rows == 0u {
        return NO_TOTALS;
    }
    let is_propped = (rows & heap_mask(x, band, PROPPED_OR_WET)) != 0u;
    var totals = Totals(ALL, select(DRY, PROPPED, is_propped), 0u);
    // To the left and right, under it in this word and the next, and past its upper corners in the
    // word above.
    for (var side = 0u; side < 6u; side += 1u) {
        let is_under = side / 2u == 1u;
        let beside = vec2(x + 2u * (side % 2u) - 1u, band - side / 4u);
        let at = select(beside, vec2(x, band + side - 2u), is_under);
        let others = ~heap_mask(at.x, at.y, MEMBERS);
        let under = select(rows << 1u, rows >> 31u, side == 3u);
        let faces = select(select(0u, rows, side < 2u), under, is_under);
        let around = select(select(rows << 31u, rows | (rows >> 1u), side < 2u), 0u, is_under);
        let waterline = around & others & heap_mask(at.x, at.y, CAPPED_OR_WATERLINE);
        let below_waterline = at.y * 32u + firstLeadingBit(waterline) + 1u;
        totals.least = min(totals.least, select(ALL, ~(2u * below_waterline), waterline != 0u));
        var wet = faces & others & heap_mask(at.x, at.y, PROPPED_OR_WET);
        let cells = load_if(wet != 0u, at.y * tick.width + at.x);
        while wet != 0u {
            let slot = first_slot(cells, wet);
            let row = at.y * 32u + firstTrailingBit(wet);
            totals.most = max(totals.most, (solid_record(slot).density << 16u) | (ROW_LIMIT - row));
            wet &= ~rows_of(cells, slot);
        }
    }
    return totals;
}

// Those that would be under the surface if the heap were `lower` rows further down.
fn rows_sunk(heap: Totals, band: u32, lower: i32) -> u32 {
    let highest = i32(ROW_LIMIT - (heap.most & 0xffffu));
    let waterline = i32(~heap.least / 2u);
    let surface = select(max(highest - 1, waterline), highest - 1, waterline == 0);
    return rows_from(u32(max(surface - lower, 0)), band);
}

fn weighed(x: u32, band: u32, rows: u32, heap: Totals) -> Totals {
    let lift = LIQUID_WEIGHT * countOneBits(rows & rows_sunk(heap, band, 1));
    let liquid_density = heap.most >> 16u;
    var totals = Totals(ALL, 0u, 0u - lift);
    let cells = load_if(rows != 0u, band * tick.width + x);
    var rest = rows;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let density = solid_record(slot).density;
        let weight = clamp(density * LIQUID_WEIGHT / liquid_density, 1u, MOST_WEIGHT);
        totals.gathered += weight * countOneBits(rest & rows_of(cells, slot));
        totals.least &= select(ALL, heap.least & ~1u, weight < LIQUID_WEIGHT);
        rest &= ~rows_of(cells, slot);
    }
    return totals;
}

// Whether any of `rows` leads through liquid to a waterline nearby.
fn has_sheet(x: u32, band: u32, rows: u32) -> bool {
    var ends = 0u;
    for (var side = 0u; side < 2u; side += 1u) {
        var wet = rows;
        for (var step = 1u; step <= SHEET_WIDTH && wet != 0u; step += 1u) {
            let at = select(x - step, x + step, side == 1u);
            wet &= ~heap_mask(at, band, MEMBERS);
            ends |= wet & heap_mask(at, band, CAPPED_OR_WATERLINE);
            wet &= heap_mask(at, band, PROPPED_OR_WET);
        }
    }
    return ends != 0u;
}

// Two bodies must not come into one cell, so what descends from two rows up is in the way too.
fn lifted(x: u32, band: u32, rows: u32, heap: Totals) -> Totals {
    let from_upper_word = heap_mask(x, band - 1u, DESCENDING) >> 30u;
    let coming = (heap_mask(x, band, DESCENDING) << 2u) | from_upper_word;
    let is_blocked = (rows & (coming | heap_mask(x, band, CAPPED_OR_WATERLINE))) != 0u;
    let emerging = rows & ~rows_sunk(heap, band, -1);
    let submerged = rows & rows_sunk(heap, band, -2);
    let waits = (emerging & tick.leans_left) != 0u || has_sheet(x, band, submerged);
    let lost_lift = LIQUID_WEIGHT * countOneBits(emerging & rows_sunk(heap, band, 1));
    let most = select(0u, heap.most | WAITING, waits);
    return Totals(select(ALL, BLOCKED, is_blocked), most, lost_lift);
}

fn is_in_liquid(heap: Totals) -> bool {
    return heap.most != DRY && heap.most != PROPPED;
}

fn is_buoyant(heap: Totals) -> bool {
    return is_in_liquid(heap) && (heap.least & 1u) == 0u && i32(heap.gathered) <= 0;
}

// A piece's share of the rounds from `first` up to `end`, given the heap's totals before them.
fn share_of_rounds(
    piece: Piece,
    so_far: Totals,
    first: u32,
    end: u32,
) -> Totals {
    let x = piece.square.x;
    let band = piece.square.band;
    var share = NO_TOTALS;
    if first <= GAUGE && GAUGE < end {
        for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
            let column = firstTrailingBit(rest);
            let rows = piece_rows(piece, column);
            share = combined(share, gauged(x + column, band, rows), AS_SUM);
        }
    }
    let heap = combined(so_far, share, AS_SUM);
#for round, totals_of in [["WEIGH", "weighed"], ["LIFT", "lifted"]]
    if first <= {{ round }} && {{ round }} < end && is_in_liquid(heap) {
        for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
            let column = firstTrailingBit(rest);
            let rows = piece_rows(piece, column);
            share = combined(share, {{ totals_of }}(x + column, band, rows, heap), AS_SUM);
        }
    }
#endfor
    return share;
}

// Of one column: the cells that move, and those of heaps in a liquid.
struct Verdict {
    moving: u32,
    in_liquid: u32,
}

fn weigh_heaps(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    let round = call.round;
    let is_verdict = round == SINK || round == RISE;
    var verdicts: array<Verdict, 32>;
    var waiting = 0u;
    var piece = before_first_piece(square, invocation);
    while next_piece(&piece) {
        let is_whole = is_whole_component(piece);
        var heap = NO_TOTALS;
        if !is_whole {
            heap = component_totals(piece);
        }
        // A whole heap does nothing until a verdict is due, and then all rounds up to that.
        let first = select(round, GAUGE, is_whole);
        let end = select(round + 1u, GAUGE, is_whole && !is_verdict);
        let share = share_of_rounds(piece, heap, first, end);
        heap = combined(heap, share, AS_SUM);
        if is_verdict {
            let can_rise = is_buoyant(heap) && heap.least != BLOCKED;
            let rises = can_rise && (heap.most & WAITING) == 0u;
            let goes = select(rises, heap.most != PROPPED && !is_buoyant(heap), round == SINK);
            waiting |= select(0u, heap.most & WAITING, can_rise);
            for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
                let column = firstTrailingBit(rest);
                let rows = piece_rows(piece, column);
                verdicts[column].moving |= select(0u, rows, goes);
                verdicts[column].in_liquid |= select(0u, rows, is_in_liquid(heap));
            }
        } else if !is_whole {
            add_to_component(piece, share, AS_SUM);
        }
    }
    if round == SINK {
        for (var column = 0u; column < 32u; column += 1u) {
            let index = padded_index(square.x + column, square.band);
            let free = heaps[index][DESCENDING] & ~heaps[index][MEMBERS];
            heaps[index][DESCENDING] = free | verdicts[column].moving;
        }
    } else if round == RISE {
        for (var column = 0u; column < 32u; column += 1u) {
            set_note(square, column, ASCENDING, verdicts[column].moving);
            set_note(square, column, IN_LIQUID, verdicts[column].in_liquid);
        }
        atomicStore(&components[square_word(square.index, SQUARE_NOTE)], waiting);
    }
}
