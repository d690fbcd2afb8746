// Changes of phase. The cells that are past a threshold are found a material at a time, and then taken one
// by one.

#import dice
#import gpu/sums
#import gpu/tick
#import gpu/traits
#import reactions/masks
#import reactions/pair
#import records/heat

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
        let record = heat_record(slot);
        let beyond = vec4(outside(heat.left, record.below, record.above), outside(heat.right, record.below, record.above));
        past |= rows & (beyond.yw | (beyond.xz & select(vec2(ALL), has_support, record.needs_support)));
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
        let record = heat_record(slot_of(cell));
        let is_above = steps > record.above;
        let product = select(record.product_below, record.product_above, is_above);
        let latent_heat = select(record.latent_heat_below, record.latent_heat_above, is_above);
        let excess = select(record.below - steps, steps - record.above, is_above);
        let paid = min(excess, latent_heat);
        let left = select(steps + paid, steps - paid, is_above);

        let drawn = draw(key, origin.x + u32(own.x == 0u), origin.y + firstTrailingBit(own.x | own.y), CHANGE);
        let made = select(UNCHANGED, product, excess > ((drawn >> 16u) * latent_heat) >> 16u);
        let floor = select(0u, record.floor, is_above && made != UNCHANGED);
        changes.cells = with_change(changes.cells, change_of(cell, made, drawn), own);
        changes.heat = with_change(changes.heat, steps ^ select(max(left, floor), ROOM, made == 0u), own);
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    return changes;
}
