// Warm fluid rises through its own cooler kind. They look alike, so only their temperatures swap.

#import dice
#import gpu/sums
#import gpu/tick
#import heat/blocks
#import reactions/masks
#import reactions/pair

struct Convected {
    // Transposed.
    steps: Pair,
    // The cells that have a new temperature, also transposed.
    changed: PairMask,
    // Both rows of the blocks of one fluid that are turning over. They do not conduct.
    turning: u32,
    // Not 0 if anything could have risen, whatever it drew.
    restless: u32,
}

// Swaps c and d of `blocks`, in the lower word of a transposed pair.
fn with_columns_swapped(lower: Word, blocks: u32) -> Word {
    let differing = masked(xor(lower, shifted_up(lower, 1u)), blocks);
    return xor(lower, xor(differing, shifted_down(differing, 1u)));
}

// `steps` is transposed, so that each of its rows is a column of a block.
fn convect(place: Place, steps: Pair, likeness: Likeness, convects: PairMask) -> Convected {
    let of_one_kind = in_both(likeness.vertical) & likeness.beside & UPPER;
    // On two ticks in four such a block swaps diagonally, which lets a plume spread.
    let diagonal = select(0u, of_one_kind, tick.shift_x != tick.shift_y);
    let upper = steps.left;
    let lower = with_columns_swapped(steps.right, diagonal);
    let unstable = greater(lower, upper) & in_both(transposed(likeness.vertical & convects));

    // A column waits if all its coins are 0.
    var willing = 0u;
#for bit in range(CONVECTION_BITS)
    willing |= draw(tick.key, place.x, place.band, CONVECT + {{ bit }});
#endfor
    let rising = unstable & willing;
    let swap = masked(xor(upper, lower), rising);
    let risen = Pair(xor(upper, swap), with_columns_swapped(xor(lower, swap), diagonal));
    let crossed = (rising ^ (rising >> 1u)) & diagonal;
    let changed = PairMask(rising, rising ^ crossed ^ (crossed << 1u));
    let turning = (unstable | (unstable >> 1u)) & of_one_kind;
    return Convected(risen, changed, turning | (turning << 1u), unstable);
}
