// Which bands of a block a sweep must look at. The importing shader gives
// `fn is_awake(tile: u32) -> bool`.

#import gpu/planes
#import gpu/tick
#import sweeps/block
#import sweeps/travel

// The same as `tick.bands`. With that for a loop's bound, lavapipe 22 would compile a sweep anew
// for each dispatch, which makes a small world ten times slower and leaks memory.
fn band_count() -> u32 {
    return arrayLength(&planes0) / tick.width;
}

// A bit for each of the 32 steps from `first_step` that this invocation finds awake. The
// invocations share the steps out, so the result is for `pooled`.
fn share_of_awake(me: Invocation, block: u32, first_step: u32) -> u32 {
    let strips = strips_of(block);
    var steps = 0u;
    for (var n = me.index; n < 32u; n += INVOCATIONS) {
        let band = band_at(first_step + n);
        let tiles = min(band, tick.bands - 1u) * tick.strips + strips;
        steps |= u32((band < tick.bands) & (is_awake(tiles[0]) | is_awake(tiles[1]))) << n;
    }
    return steps;
}
