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

// Rounded down, for a square of under 2^16. The half keeps the root well clear of a whole number,
// however a device rounds.
fn small_root(square: u32) -> u32 {
    return u32(sqrt(f32(square) + 0.5));
}

// Adds one to the count of each of `rows`, up to 15. `counts` are four bit planes, lowest first.
fn counted_up(counts: vec4<u32>, rows: u32) -> vec4<u32> {
    let ones = rows & ~(counts.x & counts.y & counts.z & counts.w);
    let twos = ones & counts.x;
    let fours = twos & counts.y;
    let eights = fours & counts.z;
    return counts ^ vec4(ones, twos, fours, eights);
}

fn run_starts(rows: u32) -> u32 {
    return rows & ~(rows << 1u);
}

// The runs of `rows` from each of `seeds`, which are among them, toward the high bits. The carry of
// an addition runs through each.
fn runs_from(seeds: u32, rows: u32) -> u32 {
    return (((rows + seeds) ^ rows) & rows) | seeds;
}

// The same toward the low bits, which is upward.
fn runs_up_from(seeds: u32, rows: u32) -> u32 {
    return reverseBits(runs_from(reverseBits(seeds), reverseBits(rows)));
}

fn runs_with(seeds: u32, rows: u32) -> u32 {
    return runs_from(seeds, rows) | runs_up_from(seeds, rows);
}

// The 32 rows from `shift` on, of a word and the one below it.
fn joined_rows(upper: vec4<u32>, lower: vec4<u32>, shift: u32) -> vec4<u32> {
    return (upper >> vec4(shift)) | ((lower << vec4(1u)) << vec4(31u - shift));
}
