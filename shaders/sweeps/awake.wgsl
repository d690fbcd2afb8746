// Which bands of a block a sweep must look at. The importing shader gives
// `fn is_awake(tile: u32) -> bool`.

#import gpu/planes
#import gpu/tick
#import sweeps/block
#import sweeps/travel

// With `tick.bands` for a loop's bound, lavapipe 22 would compile a sweep anew for each dispatch.
fn band_count() -> u32 {
    return arrayLength(&planes0) / tick.width;
}

// A bit for each of the 32 steps from `first_step` that this invocation finds awake. The invocations
// share the steps out.
fn share_of_awake(block: u32, first_step: u32) -> u32 {
    let strips = strips_of(block);
    var bits = 0u;
    var n = me;
    loop {
        let tiles = min(band_at(first_step + n), bands - 1u) * tick.strips + strips;
        bits |= u32((is_awake(tiles.x) | is_awake(tiles.y)) & (first_step + n < bands)) << n;
        n += INVOCATIONS;
        if n >= 32u {
            break;
        }
    }
    return bits;
}
