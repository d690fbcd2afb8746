// Decides which heaps sink and which rise. The same as src/cpu/collapse/buoyancy.rs.
//
// A heap has only three totals, so that takes five rounds, each a dispatch. A piece that is a whole heap has
// no place for them, and goes through all earlier rounds again.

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
    var totals = Totals(ALL, select(DRY, PROPPED, (rows & heap_mask(x, band, PROPPED_OR_WET)) != 0u), 0u);
    // To the left and right, under it in this word and the next, and past its upper corners in the word above.
    for (var side = 0u; side < select(0u, 6u, rows != 0u); side += 1u) {
        let is_under = side / 2u == 1u;
        let at = select(vec2(x + 2u * (side % 2u) - 1u, band - side / 4u), vec2(x, band + side - 2u), is_under);
        let others = ~heap_mask(at.x, at.y, MEMBERS);
        let faces = select(select(0u, rows, side < 2u), select(rows << 1u, rows >> 31u, side == 3u), is_under);
        let around = select(select(rows << 31u, rows | (rows >> 1u), side < 2u), 0u, is_under);
        let waterline = around & others & heap_mask(at.x, at.y, CAPPED_OR_WATERLINE);
        totals.least = min(totals.least, select(ALL, ~(2u * (at.y * 32u + firstLeadingBit(waterline) + 1u)), waterline != 0u));
        var wet = faces & others & heap_mask(at.x, at.y, PROPPED_OR_WET);
        let cells = load_if(wet != 0u, at.y * tick.width + at.x);
        while wet != 0u {
            let slot = first_slot(cells, wet);
            totals.most = max(totals.most, (solid_record(slot).density << 16u) | (ROW_LIMIT - at.y * 32u - firstTrailingBit(wet)));
            wet &= ~rows_of(cells, slot);
        }
    }
    return totals;
}

// Those that would be under the surface if the heap were `lower` rows further down.
fn rows_sunk(heap: Totals, band: u32, lower: i32) -> u32 {
    let highest = i32(ROW_LIMIT - (heap.most & 0xffffu));
    let waterline = i32(~heap.least / 2u);
    return rows_from(u32(max(select(max(highest - 1, waterline), highest - 1, waterline == 0) - lower, 0)), band);
}

fn weighed(x: u32, band: u32, rows: u32, heap: Totals) -> Totals {
    var totals = Totals(ALL, 0u, 0u - LIQUID_WEIGHT * countOneBits(rows & rows_sunk(heap, band, 1)));
    let cells = load_if(rows != 0u, band * tick.width + x);
    var rest = rows;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let weight = clamp(solid_record(slot).density * LIQUID_WEIGHT / (heap.most >> 16u), 1u, MOST_WEIGHT);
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
    let coming = (heap_mask(x, band, DESCENDING) << 2u) | (heap_mask(x, band - 1u, DESCENDING) >> 30u);
    let is_blocked = (rows & (coming | heap_mask(x, band, CAPPED_OR_WATERLINE))) != 0u;
    let emerging = rows & ~rows_sunk(heap, band, -1);
    let waits = (emerging & tick.leans_left) != 0u || has_sheet(x, band, rows & rows_sunk(heap, band, -2));
    return Totals(select(ALL, BLOCKED, is_blocked), select(0u, heap.most | WAITING, waits), LIQUID_WEIGHT * countOneBits(emerging & rows_sunk(heap, band, 1)));
}

fn is_in_liquid(heap: Totals) -> bool {
    return heap.most != DRY && heap.most != PROPPED;
}

fn is_buoyant(heap: Totals) -> bool {
    return is_in_liquid(heap) && (heap.least & 1u) == 0u && i32(heap.gathered) <= 0;
}

fn columns_if(wanted: bool) -> u32 {
    return select(0u, piece_columns, wanted);
}

// The totals so far, with the piece's share of the rounds from `first` up to `end`. `shares` gets that alone.
fn with_rounds(so_far: Totals, first: u32, end: u32, shares: ptr<function, Totals>) -> Totals {
    let band = own_square.band;
    for (var rest = columns_if(first <= GAUGE && GAUGE < end); rest != 0u; rest &= rest - 1u) {
        *shares = combined(*shares, gauged(own_square.x + firstTrailingBit(rest), band, piece_rows(firstTrailingBit(rest))), true);
    }
    let heap = combined(so_far, *shares, true);
    for (var rest = columns_if(first <= WEIGH && WEIGH < end && is_in_liquid(heap)); rest != 0u; rest &= rest - 1u) {
        *shares = combined(*shares, weighed(own_square.x + firstTrailingBit(rest), band, piece_rows(firstTrailingBit(rest)), heap), true);
    }
    for (var rest = columns_if(first <= LIFT && LIFT < end && is_in_liquid(heap)); rest != 0u; rest &= rest - 1u) {
        *shares = combined(*shares, lifted(own_square.x + firstTrailingBit(rest), band, piece_rows(firstTrailingBit(rest)), heap), true);
    }
    return combined(so_far, *shares, true);
}

// For each column, the cells that move, and those of heaps in a liquid.
var<private> verdicts: array<vec2<u32>, 32>;

@compute @workgroup_size(2u * TILE_BATCH)
fn weigh_heaps(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let round = select(GAUGE, call.round, square.is_inside);
    let is_verdict = round == SINK || round == RISE;
    var waiting = 0u;
    begin_pieces(square);
    while next_piece() {
        let is_whole = is_whole_component();
        var heap = NO_TOTALS;
        var shares = NO_TOTALS;
        if !is_whole {
            heap = component_totals();
        }
        heap = with_rounds(heap, select(round, GAUGE, is_whole), select(round + 1u, GAUGE, is_whole && !is_verdict), &shares);
        if !is_whole && !is_verdict {
            add_to_component(shares, true);
        }
        let can_rise = is_buoyant(heap) && heap.least != BLOCKED;
        waiting |= select(0u, heap.most & WAITING, can_rise);
        let goes = select(can_rise && (heap.most & WAITING) == 0u, heap.most != PROPPED && !is_buoyant(heap), round == SINK);
        for (var rest = columns_if(is_verdict); rest != 0u; rest &= rest - 1u) {
            verdicts[firstTrailingBit(rest)] |= select(vec2(0u), vec2(piece_rows(firstTrailingBit(rest))), vec2(goes, is_in_liquid(heap)));
        }
    }
    for (var column = 0u; column < select(0u, 32u, round == SINK); column += 1u) {
        let index = padded_index(square.x + column, square.band);
        heaps[index][DESCENDING] = (heaps[index][DESCENDING] & ~heaps[index][MEMBERS]) | verdicts[column].x;
    }
    for (var column = 0u; column < select(0u, 32u, round == RISE); column += 1u) {
        set_note(square, column, ASCENDING, verdicts[column].x);
        set_note(square, column, IN_LIQUID, verdicts[column].y);
    }
    if round == RISE {
        atomicStore(&components[square_word(square.index, SQUARE_NOTE)], waiting);
    }
}
