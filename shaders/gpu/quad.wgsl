// Four words as they lie in a buffer. lavapipe 22 stalls once for each component that it loads,
// however wide, so there they are two of 64 bits.

#if WIDE_LOADS
alias Quad = vec2<u64>;

fn halves(wide: u64) -> vec2<u32> {
    return vec2(u32(wide), u32(wide >> 32u));
}

fn from_quad(quad: Quad) -> vec4<u32> {
    return vec4(halves(quad.x), halves(quad.y));
}

fn to_quad(words: vec4<u32>) -> Quad {
    return Quad(words.xz) | (Quad(words.yw) << vec2(32u));
}
#else
alias Quad = vec4<u32>;

fn from_quad(quad: Quad) -> vec4<u32> {
    return quad;
}

fn to_quad(words: vec4<u32>) -> Quad {
    return words;
}
#endif
