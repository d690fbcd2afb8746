// What carry.wgsl and emigrants.wgsl both do with the particles that come into a column.

#import gpu/activity
#import gpu/bundle
#import gpu/planes
#import sweeps/stretches

// The particles that have had this tick's move. A stub where nothing exchanges.
@resource var<storage, read_write> moved: array<atomic<u32>>;
// For each column of each stretch, the particle that comes into it just before the stretch's first
// row, in the low byte, and the one just after its last, in the next. Each is PRESENT with its four
// bits, or 0.
@resource var<storage, read_write> emigrants: array<u32>;

const PRESENT: u32 = 1u << 4u;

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
