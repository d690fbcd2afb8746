// Two neighbouring column words, which hold 16 blocks of 2×2 cells.

#import gpu/planes

// The upper row of each block.
const UPPER: u32 = 0x55555555u;

struct Pair {
    left: Word,
    right: Word,
    // Something here could change, on another draw.
    restless: bool,
}
