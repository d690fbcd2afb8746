// What carry.wgsl and emigrants.wgsl both do with the particles that come into a column.

#import gpu/activity
#import gpu/bundle
#import gpu/planes
#import sweeps/stretches

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<atomic<u32>>;
// Half a word for each column of each stretch. Its low byte is the particle that comes into the
// column just before the stretch's first row, and its high byte the one just after its last. Each
// is PRESENT with its four bits, or 0.
@resource var<storage, read_write> emigrants: array<atomic<u32>>;

const PRESENT: u32 = 1u << 4u;

fn emigrants_of(item: u32, column: u32) -> vec2<u32> {
    let half = atomicLoad(&emigrants[(item * BLOCK_WIDTH + column) / 2u]) >> (column % 2u * 16u);
    return vec2(half, half >> 8u) % 256u;
}

fn set_emigrants(item: u32, column: u32, both: vec2<u32>) {
    let difference = both ^ emigrants_of(item, column);
    let half = difference.x | (difference.y << 8u);
    if half != 0u {
        atomicXor(&emigrants[(item * BLOCK_WIDTH + column) / 2u], half << (column % 2u * 16u));
    }
}

// Only one layer wakes tiles and notes what has moved.
fn is_first_layer(stretch: Stretch) -> bool {
    return has_first_layer() & (stretch.layer == 0u);
}

fn layer_start(stretch: Stretch) -> u32 {
    return stretch.layer * tick.layer_words;
}

fn note_moved(stretch: Stretch, index: u32, rows: u32) {
    let is_tracked = arrayLength(&moved) >= tick.width * tick.bands;
    if is_first_layer(stretch) & is_tracked & (rows != 0u) {
        atomicOr(&moved[index], rows);
    }
}
