// Arithmetic that goes bit by bit.

// Counted from the low end, and from 0.
fn nth_set_bit(bits: u32, n: u32) -> u32 {
    var position = 0u;
    for (var half = 16u; half > 0u; half >>= 1u) {
        position += select(0u, half, countOneBits(bits & ~(ALL << (position + half))) <= n);
    }
    return position;
}

// Rounded down, and with no bit above `top_bit`.
fn square_root(square: u32, top_bit: u32) -> u32 {
    var root = 0u;
    for (var bit = top_bit; bit != 0u; bit >>= 1u) {
        root |= select(0u, bit, (root | bit) * (root | bit) <= square);
    }
    return root;
}
