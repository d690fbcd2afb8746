// All that a step needs of the terrain: a word for each stack, with a byte of flags for each node.

@resource var<storage, read_write> links: array<u32>;

const CLEAR_ACROSS: u32 = 1u;
const CLEAR_DOWN: u32 = 1u << 1u;
const CHOKED_ACROSS: u32 = 1u << 2u;
const CHOKED_DOWN: u32 = 1u << 3u;
// As IS_STIRRED.
const WAS_STIRRED: u32 = 1u << 4u;

const BYTE_SHIFTS = vec4(0u, 8u, 16u, 24u);

fn packed_links(flags: vec4<u32>) -> u32 {
    return dot(flags << BYTE_SHIFTS, vec4(1u));
}

fn unpacked_links(word: u32) -> vec4<u32> {
    return vec4(word) >> BYTE_SHIFTS;
}
