// Decides the exchanges by density. For each pair it leaves the blocks that swap a with c, b with d,
// a with d and b with c.

#import dice
#import gpu/activity
#import gpu/neighbours
#import gpu/passes/checkerboard/pair
#import gpu/planes
#import gpu/tick
#import gpu/traits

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

// Finds which cells fail the conditions of their rules. src/gpu/table/conditions.rs describes the tests.

@resource var unmet: texture_storage_2d<rgba32uint, write>;

// The cells that have not moved, and could not go `ahead`: 1 for down, -1 for up, or 0 for nowhere.
fn at_rest(own: Word, place: vec2<u32>, ahead: i32) -> u32 {
    let next = neighbours_across(own, place, u32(2 + ahead));
    let here = traits_of(own);
    let there = traits_of(next.cells);
    let open = next.inside & (~occupied(next.cells) | select(sinks(there, here), sinks(here, there), ahead > 0));
    return ~(moved[word_index(place.x, place.y)] | select(open, 0u, ahead == 0));
}

// The rows of a column that are in a test's set, and the same for the cell above each and the one below.
fn column_in_set(x: u32, band: u32, test: vec4<u32>) -> vec3<u32> {
    var found = vec3(0u);
    for (var n = 0u; n < 3u; n += 1u) {
        let other = band + n - 1u;
        let inside = select(0u, rows_inside(other), x < width);
        let wanted = inside & select(ALL, select(1u, 1u << 31u, n == 0u), n != 1u);
        let rows = rows_in_set(load_if(wanted != 0u, word_index(x, other)), wanted, test.y) | select(~inside, 0u, (test.x & COUNTS_EDGE) == 0u);
        found |= select(vec3(0u), vec3(rows), vec3(n) == vec3(0u, 1u, 2u));
    }
    return vec3(found.y, (found.y << 1u) | (found.x >> 31u), (found.y >> 1u) | (found.z << 31u));
}

// Adds one to a four-bit count in each of `rows`.
fn counted(count: vec4<u32>, rows: u32) -> vec4<u32> {
    return count ^ (vec4(rows) & vec4(ALL, count.x, count.x & count.y, count.x & count.y & count.z));
}

// The cells that have as many neighbours in its set as a test wants.
fn with_neighbours(place: vec2<u32>, test: vec4<u32>) -> u32 {
    var count = vec4(0u);
    for (var n = 0u; n < 3u; n += 1u) {
        let column = column_in_set(place.x + n - 1u, place.y, test);
        count = counted(counted(counted(count, select(column.x, 0u, n == 1u)), column.y), column.z);
    }
    return ~(greater_with(0u, planes_filled_with(test.z, 0u), count) | greater_with(0u, count, planes_filled_with(test.w, 0u)));
}

@compute @workgroup_size(BLOCK_WIDTH)
fn test_conditions(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    enter_world();
    let tile = list_item(turn.list, workgroup, 1u, 0u);
    let place = vec2(tile % tick.strips * BLOCK_WIDTH + index, tile / tick.strips);
    if tile == NO_ITEM || !has_word_at(place.x, place.y) {
        return;
    }
    let own = load(word_index(place.x, place.y));
    let asking = rows_with(own, CONDITIONAL);
    var fails = vec4(0u);
    var rest = asking;
    while rest != 0u {
        let slot = first_slot(own, rest);
        let rows = rows_of(own, slot) & rest;
        let tests = record(slot, CONDITIONS_PART);
        for (var n = 0u; n < tests.y; n += 1u) {
            let test = table_entry(tests.x + n);
            var passing = 0u;
            if test.y == REST_TEST {
                passing = at_rest(own, place, i32(test.z));
            } else {
                passing = with_neighbours(place, test);
            }
            fails |= planes_filled_with(test.x, 0u) & vec4(rows & ~passing);
        }
        rest ^= rows;
    }
    if asking != 0u {
        textureStore(unmet, texel_at(word_index(place.x, place.y)), fails);
        // On a shifted tick, a cell on this tile's edge reacts with the next tile, which may be asleep.
        mark_around(tick, REACTION_RESTLESS, place.x, place.x, place.y, asking);
    }
}
