// Compares all the temperatures of a pair with one. They are in steps.

#import gpu/planes
#import reactions/masks

// One more significant bit of the comparison `a > b`.
fn above_with(so_far: PairMask, a: PairMask, b: PairMask) -> PairMask {
    return (a & ~b) | ((a | ~b) & so_far);
}

fn warmer_than(steps: Pair, threshold: u32) -> PairMask {
    var cells = NO_CELLS;
#for n in range(4 * LAYERS)
    cells = above_with(cells, plane_of(steps, {{ n }}), vec2(filled_with_bit(threshold, {{ n }})));
#endfor
    return cells;
}

fn colder_than(steps: Pair, threshold: u32) -> PairMask {
    var cells = NO_CELLS;
#for n in range(4 * LAYERS)
    cells = above_with(cells, vec2(filled_with_bit(threshold, {{ n }})), plane_of(steps, {{ n }}));
#endfor
    return cells;
}
