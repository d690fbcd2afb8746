// Decides the exchanges by density. For each pair it leaves the blocks that swap a with c, b with d,
// a with d and b with c.

#import dice
#import gpu/activity
#import gpu/passes/checkerboard/pair
#import gpu/planes
#import gpu/tick
#import gpu/traits

@resource var<storage, read> moved: array<u32>;
@resource var<storage, read_write> moves: array<vec4<u32>>;

fn unmoved(x: u32, band: u32) -> u32 {
    var rows = 0u;
    if has_own(x, band) {
        rows = moved[word_index(x, band)] << tick.shift_y;
    }
    if has_above(x, band) {
        rows |= moved[word_index(x, band - 1u)] >> 31u;
    }
    return ~rows;
}

fn sinks(upper: Traits, upper_unmoved: u32, lower: Traits, lower_unmoved: u32) -> u32 {
    let both = upper.loose & upper_unmoved & lower.loose & (lower_unmoved >> 1u);
    return both & (upper.fluid | lower.fluid) & heavier(upper, lower) & UPPER;
}

@compute @workgroup_size(WORKGROUP)
fn plan_exchanges(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let place = place_of(workgroup, index);
    let left = fetch(place.x - 1u, place.band).cells;
    let right = fetch(place.x, place.band).cells;
    let free = vec2(unmoved(place.x - 1u, place.band), unmoved(place.x, place.band));
    let a = traits_of(left);
    let b = traits_of(right);
    let c = traits_below(a, 1u);
    let d = traits_below(b, 1u);
    let left_yields = a.fluid | ~occupied(left);
    let right_yields = b.fluid | ~occupied(right);
    let can = vec4(
        sinks(a, free.x, c, free.x),
        sinks(b, free.y, d, free.y),
        sinks(a, free.x, d, free.y) & (right_yields | (left_yields >> 1u)),
        sinks(b, free.y, c, free.x) & (left_yields | (right_yields >> 1u)),
    );

    // A block's coins are those of its corner d.
    let straight = draw(tick.key, place.x, place.band, EXCHANGE) >> (1u - tick.shift_y);
    let acts = straight | (draw(tick.key, place.x, place.band, EXCHANGE + 1u) >> (1u - tick.shift_y));
    let diagonal = acts & ~((can.x | can.y) & straight);
    let swaps = can & vec4(straight, straight, diagonal, diagonal);
    if can_exchange(place) {
        moves[exchanges_index(place)] = swaps;
    }
    if any_of(can) != 0u {
        mark(place.tile, EXCHANGE_RESTLESS);
    }
    if any_of(swaps) != 0u {
        mark(place.tile, EXCHANGING);
    }
}
