// Changes of phase. The cells that are past a threshold are found a material at a time, and then
// taken one by one.

#import heat/blocks
#import heat/thresholds
#import reactions/changes
#import reactions/masks
#import reactions/pair
#import records/heat

// The upper cells that lie on one of `firm` that is of another material.
fn supported(likeness: Likeness, firm: PairMask) -> PairMask {
    return other_row(firm) & ~likeness.vertical & PairMask(UPPER);
}

fn past_thresholds(cells: Pair, steps: Pair, among: PairMask, has_support: PairMask) -> PairMask {
    var past = NO_CELLS;
    var rest = among;
    while !is_none(rest) {
        let slot = first_slot_in(cells, rest);
        let own = cells_of(cells, slot) & rest;
        let record = heat_record(slot);
        let may_change_below = select(own, own & has_support, record.needs_support);
        past |= own & warmer_than(steps, record.above);
        past |= may_change_below & colder_than(steps, record.below);
        rest ^= own;
    }
    return past;
}

struct PhaseChange {
    // UNCHANGED if the cell has only paid.
    slot: u32,
    steps: u32,
}

// A cell that is past a threshold pays what it has over toward the latent heat, and changes with
// the chance that this is of the whole price. The top half of `drawn` decides.
fn phase_change(record: HeatRecord, steps: u32, drawn: u32) -> PhaseChange {
    let is_above = steps > record.above;
    let latent_heat = select(record.latent_heat_below, record.latent_heat_above, is_above);
    let excess = select(record.below - steps, steps - record.above, is_above);
    let paid = min(excess, latent_heat);
    let remaining = select(steps + paid, steps - paid, is_above);
    let needed = ((drawn >> 16u) * latent_heat) >> 16u;
    if excess <= needed {
        return PhaseChange(UNCHANGED, remaining);
    }
    let product = select(record.product_below, record.product_above, is_above);
    let floor = select(0u, record.floor, is_above);
    return PhaseChange(product, select(max(remaining, floor), ROOM, product == 0u));
}

fn change_phases(
    place: Place,
    cells: ptr<function, Pair>,
    steps: ptr<function, Pair>,
    past: PairMask,
) -> Changed {
    var changed: Changed;
    var rest = past;
    while !is_none(rest) {
        let own = first_of(rest);
        let cell = first_value_in(*cells, own);
        let before = first_value_in(*steps, own);
        let drawn = draw_for_cell(place, own, CHANGE);
        let made = phase_change(heat_record(slot_of(cell)), before, drawn);
        changed.cells |= change(cells, own, cell, turned_into(cell, made.slot, drawn));
        changed.steps |= change(steps, own, before, made.steps);
        rest ^= own;
    }
    return changed;
}
