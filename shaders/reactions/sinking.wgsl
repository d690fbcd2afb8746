// Decides the exchanges by density. For each pair it leaves the blocks that swap a with c, b with d,
// a with d and b with c.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import reactions/pair

@resource var<storage, read> moved: array<u32>;
@resource var<storage, read_write> moves: array<vec4<u32>>;

// Only the words that matter to the blocks of `wanted` are read.
fn moved_in(place: Place, wanted: u32) -> vec2<u32> {
    var rows = vec2(0u);
    let count = select(select(2u, word_count(place), (wanted & 1u) != 0u), 0u, wanted == 0u);
    for (var n = 0u; n < count; n += 1u) {
        if has_pair_word(place, n) {
            rows |= in_pair(moved[pair_word_index(place, n)], n);
        }
    }
    return rows;
}

// In a liquid with weight, each upper cell of a block has two.
fn own_coins(x: u32, band: u32) -> vec2<u32> {
    return vec2(draw(tick.key, x, band, DRAG), draw(tick.key, x, band, DRAG + 1u)) >> vec2(1u - tick.shift_y);
}

@compute @workgroup_size(WORKGROUP)
fn plan_exchanges(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let place = place_of(workgroup, index);
    let pair = fetch(place);
    let a = traits_of(pair.left);
    let b = traits_of(pair.right);
    let c = traits_below(a, 1u);
    let d = traits_below(b, 1u);
    let left_yields = a.fluid | ~occupied(pair.left);
    let right_yields = b.fluid | ~occupied(pair.right);
    let unstable = vec4(UPPER) & vec4(
        sinks(a, c),
        sinks(b, d),
        sinks(a, d) & (right_yields | (left_yields >> 1u)),
        sinks(b, c) & (left_yields | (right_yields >> 1u)),
    );
    let has_moved = moved_in(place, any_of(unstable));
    let can = unstable & ~(has_moved.xyxy | (has_moved.xyyx >> vec4(1u)));

    // A block's coins are those of its corner d.
    let straight = draw(tick.key, place.x, place.band, EXCHANGE) >> (1u - tick.shift_y);
    let acts = straight | (draw(tick.key, place.x, place.band, EXCHANGE + 1u) >> (1u - tick.shift_y));
    let left = own_coins(place.x - 1u, place.band);
    let right = own_coins(place.x, place.band);
    let own_draws = vec4(left.x & left.y, right.x & right.y, ~(left.x | left.y), ~(right.x | right.y));
    let has_weight = vec4(a.presses | c.presses, b.presses | d.presses, a.presses | d.presses, b.presses | c.presses);
    let willing = can & ((own_draws & has_weight) | (vec4(straight, straight, acts, acts) & ~has_weight));
    let swaps = vec4(willing.xy, willing.zw & ~vec2(willing.x | willing.y));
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
