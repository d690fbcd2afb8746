// The hops that particles want, which the survey leaves in `moves`. They are four masks: left,
// right, up and down. An empty cell is in both of the first two, and a fixed one in the last two.

#import gpu/quad

// Those of a stack, as cells.wgsl lays its masks out.
struct StackHops {
    left: vec2<u32>,
    right: vec2<u32>,
    up: vec2<u32>,
    down: vec2<u32>,
}

fn both_hops(a: StackHops, b: StackHops) -> StackHops {
    return StackHops(a.left | b.left, a.right | b.right, a.up | b.up, a.down | b.down);
}

// Those of 16 rows of a column. Each word has two masks, the first in its low half.
#if WIDE_LOADS
alias HalfHops = u64;

fn to_half_hops(sideways: u32, vertical: u32) -> HalfHops {
    return u64(sideways) | (u64(vertical) << 32u);
}
#else
alias HalfHops = vec2<u32>;

fn to_half_hops(sideways: u32, vertical: u32) -> HalfHops {
    return vec2(sideways, vertical);
}
#endif

// The four masks of a word, from its upper and its lower half.
fn word_hops(halves: vec4<u32>) -> vec4<u32> {
    let shifts = vec4(0u, 16u, 0u, 16u);
    return ((halves.xxyy >> shifts) & vec4(0xffffu)) | ((halves.zzww >> shifts) << vec4(16u));
}
