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
// A texel for each word. For each of the four conditions of their materials, it has the rows that
// fail it.
@resource var unmet: texture_storage_2d<rgba32uint, write>;

// The cells that have not moved, and could not go `ahead`: 1 for down, -1 for up, or 0 for nowhere.
// Here and below, `place` is the word's column and band.
fn at_rest(own: Word, place: vec2<u32>, ahead: i32) -> u32 {
    const TOP: u32 = 1u;
    const BOTTOM: u32 = 3u;
    let unmoved = ~moved[word_index(place.x, place.y)];
    if ahead == 0 {
        return unmoved;
    }
    let next = neighbours_across(own, place, select(TOP, BOTTOM, ahead > 0));
    let here = traits_of(own);
    let there = traits_of(next.cells);
    let would_trade = select(sinks(there, here), sinks(here, there), ahead > 0);
    let open = next.inside & (~occupied(next.cells) | would_trade);
    return unmoved & ~open;
}

// Which of the `wanted` rows of a word are in a test's set. The word may lie outside the world.
fn members_in(x: u32, band: u32, wanted: u32, test: TestRecord) -> u32 {
    let inside = select(0u, rows_inside(band), x < tick.width);
    let cells = load_if(inside != 0u, word_index(x, band));
    let beyond_edge = select(0u, wanted & ~inside, test.counts_edge);
    return rows_in_set(cells, wanted & inside, test.members) | beyond_edge;
}

// For each row, whether a column has a member of a test's set above it, level with it and below it.
struct Members {
    above: u32,
    level: u32,
    below: u32,
}

fn members_of_column(x: u32, band: u32, test: TestRecord) -> Members {
    let over_top = members_in(x, band - 1u, 1u << 31u, test);
    let level = members_in(x, band, ALL, test);
    let under_bottom = members_in(x, band + 1u, 1u, test);
    return Members((level << 1u) | (over_top >> 31u), level, (level >> 1u) | (under_bottom << 31u));
}

// The cells that have as many neighbours in its set as a test wants.
fn with_neighbours(place: vec2<u32>, test: TestRecord) -> u32 {
    // Four bit planes.
    var count = vec4(0u);
    for (var n = 0u; n < 3u; n += 1u) {
        let x = place.x + n - 1u;
        let members = members_of_column(x, place.y, test);
        count = counted_up(counted_up(count, members.above), members.below);
        if x != place.x {
            count = counted_up(count, members.level);
        }
    }
    let too_few = greater_with(0u, planes_filled_with(test.fewest, 0u), count);
    let too_many = greater_with(0u, count, planes_filled_with(test.most, 0u));
    return ~(too_few | too_many);
}

fn passing(own: Word, place: vec2<u32>, test: TestRecord) -> u32 {
    if test.is_for_rest {
        return at_rest(own, place, i32(test.ahead));
    }
    return with_neighbours(place, test);
}

fn test_conditions(tile: u32, index: u32) {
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
            let failing = rows & ~passing(own, place, test);
            fails |= planes_filled_with(test.condition, 0u) & vec4(failing);
        }
        rest ^= rows;
    }
    if asking != 0u {
        textureStore(unmet, texel_at(word_index(place.x, place.y)), fails);
        // On a shifted tick, a cell on the tile's edge reacts with the next tile, which may sleep.
        mark_around(REACTION_RESTLESS, place.x, place.x, place.y, asking);
    }
}
