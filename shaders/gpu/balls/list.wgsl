// The balls, oldest first. The buffer has two halves: closing the gaps that landings leave copies
// the list from one to the other.

struct Ball {
    point: vec2<i32>,
    // Of a cell, with FRACTION_BITS bits.
    fraction: vec2<u32>,
    velocity: vec2<i32>,
    // Slot and shade, and the flags below.
    cell: u32,
    // While a ball claims a cell, this is its place in the table of claims instead.
    wait: u32,
}

const CELL_BITS: u32 = 0xffffu;
const CLAIMING: u32 = RISING << 1u;
const MIDDLE: vec2<u32> = vec2(1u << (FRACTION_BITS - 1u));
