// What is kept of the heaps: borne bodies, with the powder that goes with them.

#import gpu/squares

// It is up to date only in the strips that have borne cells near. The others have no members.
@resource var<storage, read_write> heaps: array<array<u32, 4>>;

const MEMBERS: u32 = 0u;
// The members that lie on supported powder. Elsewhere, the liquid that is supported.
const PROPPED_OR_WET: u32 = 1u;
// The members that have no room above them. Elsewhere, the open cells right on such liquid.
const CAPPED_OR_WATERLINE: u32 = 2u;
// All that goes down on this tick, free bodies too.
const DESCENDING: u32 = 3u;

// The notes in the heaps' `components`, which count only for members. That on a square is not 0
// if a heap in it waits to rise. What it waits for may be too far off to stir it.
const ASCENDING: u32 = 0u;
const IN_LIQUID: u32 = 1u;

fn heap_mask(x: u32, band: u32, mask: u32) -> u32 {
    return select(0u, heaps[padded_index(x, band)][mask], has_word_at(x, band));
}
