// Changes of phase. The cells that are past a threshold are found a material at a time, and then taken one
// by one. src/gpu/table/heat.rs describes the records.

#import dice
#import gpu/passes/checkerboard/masks
#import gpu/passes/checkerboard/pair
#import gpu/sums
#import gpu/tick
#import gpu/traits

const NO_THRESHOLDS: u32 = 0xffff0000u;

// The cells that have their own material above or below them in their block, and beside them.
struct Likeness {
    vertical: vec2<u32>,
    beside: u32,
}

fn likeness_of(cells: Pair) -> Likeness {
    let upper = vec2(same_material(cells.left, shifted_up(cells.left, 1u)), same_material(cells.right, shifted_up(cells.right, 1u))) & vec2(UPPER);
    return Likeness(upper | (upper << vec2(1u)), same_material(cells.left, cells.right));
}

// The upper cells that lie on one of `firm` that is of another material.
fn supported(likeness: Likeness, firm: vec2<u32>) -> vec2<u32> {
    return other_row(firm) & ~likeness.vertical & vec2(UPPER);
}

fn past_thresholds(cells: Pair, heat: Pair, changeable: vec2<u32>, has_support: vec2<u32>) -> vec2<u32> {
    var past = vec2(0u);
    var rest = changeable;
    loop {
        let slot = slot_of(first_cell_in(cells, rest));
        let rows = rows_in(cells, slot) & rest;
        let entry = record(slot, HEAT_PART);
        let beyond = vec4(outside(heat.left, entry.y), outside(heat.right, entry.y));
        past |= rows & (beyond.yw | (beyond.xz & select(has_support, vec2(ALL), (entry.x & NEEDS_SUPPORT) == 0u)));
        rest &= ~rows;
        if is_none(rest) {
            break;
        }
    }
    return past;
}

fn phase_changes(place: Place, cells: Pair, heat: Pair, past: vec2<u32>) -> Changes {
    let key = tick.key;
    let origin = vec2(place.x - 1u, place.band * 32u - tick.shift_y);
    var changes: Changes;
    var rest = past;
    loop {
        let own = first_of(rest);
        let cell = first_cell_in(cells, own);
        let steps = first_cell_in(heat, own);
        let entry = record(slot_of(cell), HEAT_PART);
        let is_above = steps > entry.y >> 16u;
        let outcome = select(entry.z, entry.w, is_above);
        let excess = select((entry.y & 0xffffu) - steps, steps - (entry.y >> 16u), is_above);
        let paid = min(excess, outcome >> 16u);
        let left = select(steps + paid, steps - paid, is_above);

        let drawn = draw(key, origin.x + u32(own.x == 0u), origin.y + firstTrailingBit(own.x | own.y), CHANGE);
        let made = select(UNCHANGED, outcome & 0xffffu, excess > ((drawn >> 16u) * (outcome >> 16u)) >> 16u);
        let floor = select(0u, entry.x >> 16u, is_above && made != UNCHANGED);
        changes.cells = with_change(changes.cells, change_of(cell, made, drawn), own);
        changes.heat = with_change(changes.heat, steps ^ select(max(left, floor), ROOM, made == 0u), own);
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    return changes;
}
