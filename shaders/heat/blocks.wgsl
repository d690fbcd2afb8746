// How the cells of a block lie to each other.
//
// The two words of a pair meet side by side. For the meetings of a column, the pair is
// *transposed*, so that its left word has the upper cells and its right word the lower ones:
//
//   a b      a c
//   c d      b d

#import gpu/planes
#import reactions/masks

fn transposed(cells: PairMask) -> PairMask {
    let differing = ((cells.x >> 1u) ^ cells.y) & UPPER;
    return cells ^ PairMask(differing << 1u, differing);
}

fn transposed_pair(pair: Pair) -> Pair {
    let differing = masked(xor(shifted_up(pair.left, 1u), pair.right), UPPER);
    return xor_pairs(pair, Pair(shifted_down(differing, 1u), differing));
}

struct Likeness {
    // The cells that have their own material above or below them in their block.
    vertical: PairMask,
    // The rows whose two cells are of one material.
    beside: u32,
}

fn likeness_of(cells: Pair) -> Likeness {
    let left = same_material(cells.left, shifted_up(cells.left, 1u));
    let right = same_material(cells.right, shifted_up(cells.right, 1u));
    let upper = PairMask(left, right) & PairMask(UPPER);
    return Likeness(upper | other_row(upper), same_material(cells.left, cells.right));
}
