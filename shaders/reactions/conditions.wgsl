// Finds which cells fail the conditions of their rules.

#import gpu/activity
#import gpu/bits
#import gpu/neighbours
#import gpu/planes
#import gpu/squares
#import gpu/tick
#import gpu/traits
#import gpu/worklists
#import records/conditions
#import records/test

@resource var<storage, read> moved: array<u32>;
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
fn column_in_set(x: u32, band: u32, test: TestRecord) -> vec3<u32> {
    var found = vec3(0u);
    for (var n = 0u; n < 3u; n += 1u) {
        let other = band + n - 1u;
        let inside = select(0u, rows_inside(other), x < tick.width);
        let wanted = inside & select(ALL, select(1u, 1u << 31u, n == 0u), n != 1u);
        let rows = rows_in_set(load_if(wanted != 0u, word_index(x, other)), wanted, test.members) | select(~inside, 0u, !test.counts_edge);
        found |= select(vec3(0u), vec3(rows), vec3(n) == vec3(0u, 1u, 2u));
    }
    return vec3(found.y, (found.y << 1u) | (found.x >> 31u), (found.y >> 1u) | (found.z << 31u));
}

// The cells that have as many neighbours in its set as a test wants.
fn with_neighbours(place: vec2<u32>, test: TestRecord) -> u32 {
    var count = vec4(0u);
    for (var n = 0u; n < 3u; n += 1u) {
        let column = column_in_set(place.x + n - 1u, place.y, test);
        count = counted_up(counted_up(counted_up(count, select(column.x, 0u, n == 1u)), column.y), column.z);
    }
    return ~(greater_with(0u, planes_filled_with(test.fewest, 0u), count) | greater_with(0u, count, planes_filled_with(test.most, 0u)));
}

@compute @workgroup_size(BLOCK_WIDTH)
fn test_conditions(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let tile = list_item(workgroup, 1u, 0u);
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
        let tests = conditions_record(slot);
        for (var n = 0u; n < tests.count; n += 1u) {
            let test = test_record(tests.first + n);
            var passing = 0u;
            if test.is_for_rest {
                passing = at_rest(own, place, i32(test.ahead));
            } else {
                passing = with_neighbours(place, test);
            }
            fails |= planes_filled_with(test.condition, 0u) & vec4(rows & ~passing);
        }
        rest ^= rows;
    }
    if asking != 0u {
        textureStore(unmet, texel_at(word_index(place.x, place.y)), fails);
        // On a shifted tick, a cell on this tile's edge reacts with the next tile, which may be asleep.
        mark_around(REACTION_RESTLESS, place.x, place.x, place.y, asking);
    }
}
