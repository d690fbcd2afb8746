// The items of the carry, and the test for those that have moves. A *stretch* is STRETCH_BANDS
// steps of one block, in one layer of the bundle.

#import gpu/tick
#import gpu/worklists
#import sweeps/journal

struct Stretch {
    block: u32,
    first_step: u32,
    // Counted within the bundle.
    layer: u32,
}

// The layers of one place come together, since they read the same moves.
fn stretch_of(item: u32) -> Stretch {
    let place = item / call.bundled_layers;
    let blocks = (tick.width + BLOCK_WIDTH - 1u) / BLOCK_WIDTH + 1u;
    return Stretch(place % blocks, place / blocks * STRETCH_BANDS, item % call.bundled_layers);
}

// A bit for each of its steps that has moves to make.
fn steps_to_carry(stretch: Stretch) -> u32 {
    let which = select(LADEN_STEPS, MOVING_STEPS, stretch.layer < call.bundled_cell_layers);
    let steps = journals[page_of(stretch.block, stretch.first_step) + which];
    return extractBits(steps, stretch.first_step % 32u, STRETCH_BANDS);
}

fn wants_any_from(item: u32) -> bool {
    return true;
}

fn may_be_wanted(item: u32) -> bool {
    let stretch = stretch_of(item);
    return journals[journal_of(stretch.block)] == tick.now && steps_to_carry(stretch) != 0u;
}

fn side_of(item: u32) -> u32 {
    return FIRST_SIDE;
}
