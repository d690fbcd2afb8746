// Finding the blocks near a place. Each square of the world is a *bin*, with a linked list of the
// blocks that come within BIN_MARGIN of it. Their order varies, and no result depends on it.
//
// A tick fills the bins as it begins, and fills a second set if it reshapes the bodies.

#import collapse/shapes

// A block is in three by three bins at most. It has a link for each, after its bounds.
const LINKS: u32 = 9u;
const_assert BINNED_WORDS == 2u + LINKS;
// Bounds can start outside the world, and are stored so much further on.
const BOUNDS_OFFSET: i32 = 128;

fn bin_count() -> u32 {
    return tick.padded_words / 32u;
}

// Each has the first link of its list, counted from 1.
fn first_bin_word() -> u32 {
    return ground_shape().first_word + tick.padded_words;
}

fn bin_word(which_set: u32, bin: vec2<i32>) -> u32 {
    let index = u32(bin.y) * tick.squares_across + u32(bin.x);
    return first_bin_word() + which_set * bin_count() + index;
}

fn binned_word(block: u32) -> u32 {
    return first_bin_word() + 2u * bin_count() + block * BINNED_WORDS;
}

fn bins_of(bounds: Bounds) -> Bounds {
    let last = vec2(i32(tick.squares_across), i32(tick.bands)) - 1;
    let low = clamp(bounds.low >> vec2(5u), vec2(0), last);
    return Bounds(low, clamp(bounds.high >> vec2(5u), vec2(0), last));
}

// The invocations of a block share this.
fn put_in_bins(which_set: u32, block: u32, placed: Bounds, lane: u32) {
    let bins = bins_of(grown(placed, i32(BIN_MARGIN)));
    for (var nth = lane; nth < LINKS; nth += SHARING) {
        let bin = bins.low + vec2(i32(nth % 3u), i32(nth / 3u));
        if is_in(bins, bin) {
            let next = atomicExchange(&shapes[bin_word(which_set, bin)], block * LINKS + nth + 1u);
            atomicStore(&shapes[binned_word(block) + 2u + nth], next);
        }
    }
    if lane < 2u {
        let corner = select(placed.low, placed.high, lane == 1u);
        atomicStore(&shapes[binned_word(block) + lane], to_pair(corner + BOUNDS_OFFSET));
    }
}

fn stored_corner(word: u32) -> vec2<i32> {
    let pair = atomicLoad(&shapes[word]);
    return vec2<i32>(vec2(pair & 0xffffu, pair >> 16u)) - BOUNDS_OFFSET;
}

// Goes through the blocks within BIN_MARGIN of a rectangle, each once.
//
//   var near = before_first_near(which_set, area);
//   while next_near(&near) { ... }
struct Near {
    which_set: u32,
    area: Bounds,
    bins: Bounds,
    bin: vec2<i32>,
    link: u32,
    block: u32,
    placed: Bounds,
}

fn before_first_near(which_set: u32, area: Bounds) -> Near {
    let bins = bins_of(area);
    let link = atomicLoad(&shapes[bin_word(which_set, bins.low)]);
    return Near(which_set, area, bins, bins.low, link, 0u, Bounds());
}

fn next_near(near: ptr<function, Near>) -> bool {
    var is_found = false;
    while !is_found && (near.link != 0u || any(near.bin != near.bins.high)) {
        if near.link == 0u {
            let below = vec2(near.bins.low.x, near.bin.y + 1);
            near.bin = select(near.bin + vec2(1, 0), below, near.bin.x == near.bins.high.x);
            near.link = atomicLoad(&shapes[bin_word(near.which_set, near.bin)]);
        } else {
            near.block = (near.link - 1u) / LINKS;
            let first = binned_word(near.block);
            near.link = atomicLoad(&shapes[first + 2u + (near.link - 1u) % LINKS]);
            near.placed = Bounds(stored_corner(first), stored_corner(first + 1u));
            // It counts in the first bin that both have.
            let around = grown(near.placed, i32(BIN_MARGIN));
            let overlaps = all((around.low <= near.area.high) & (around.high >= near.area.low));
            is_found = overlaps && all(near.bin == max(bins_of(around).low, near.bins.low));
        }
    }
    return is_found;
}

// The body that a cell of the world belongs to, or GROUND.
fn owner_of(half: u32, which_set: u32, at: vec2<i32>) -> u32 {
    var owner = GROUND;
    var near = before_first_near(which_set, Bounds(at, at));
    while owner == GROUND && next_near(&near) {
        let id = body_of(near.block);
        let own = to_own(placement_of(bodies.slots[id].records[half].body), at);
        owner = select(GROUND, id, has(shape_in(half, id), own));
    }
    return owner;
}
