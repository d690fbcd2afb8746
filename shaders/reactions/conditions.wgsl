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

// Which of the `rows` of a word have as many neighbours in its set as a test wants.
fn with_neighbours(place: vec2<u32>, rows: u32, test: TestRecord) -> u32 {
    // A bit for each of the nine words around, row by row, that has a neighbour of theirs.
    let words = (7u * (rows & 1u)) | (7u << 3u) | ((7u << 6u) * (rows >> 31u));
    let around = rows | (rows << 1u) | (rows >> 1u);
    // Four bit planes.
    var count = vec4(0u);
    for (var rest = select(0u, words, rows != 0u); rest != 0u; rest &= rest - 1u) {
        let n = firstTrailingBit(rest);
        let is_above = n < 3u;
        let is_level = n / 3u == 1u;
        let touching = select(select(1u, 1u << 31u, is_above), around, is_level);
        let members = members_in(place.x + n % 3u - 1u, place.y + n / 3u - 1u, touching, test);
        let from_beyond = select(members << 31u, members >> 31u, is_above);
        count = counted_up(count, select(from_beyond, members << 1u, is_level));
        count = counted_up(count, select(0u, members >> 1u, is_level));
        count = counted_up(count, select(0u, members, is_level && n != 4u));
    }
    let too_few = greater_with(0u, planes_filled_with(test.fewest, 0u), count);
    let too_many = greater_with(0u, count, planes_filled_with(test.most, 0u));
    return ~(too_few | too_many);
}

// Whether a member of a test's set lies in its line of sight.
fn sees(start: vec2<i32>, test: TestRecord) -> bool {
    let toward = vec2<i32>(vec2(test.step_x, test.step_y)) - 1;
    var is_seen = false;
    var is_clear = true;
    for (var steps = 1u; (steps <= test.within) & is_clear & !is_seen; steps += 1u) {
        let point = start + i32(steps) * toward;
        let at = vec2<u32>(point);
        let cells = load_if(is_inside(point), word_index(at.x, at.y / 32u));
        let slot = first_slot(cells, 1u << (at.y % 32u));
        let traits = trait_bits(slot);
        let is_gas = (traits & (FLUID | LIQUID)) == FLUID;
        is_seen = is_inside(point) & is_in_set(slot, test.members);
        is_clear = is_inside(point) & ((slot == 0u) | is_gas | ((traits & FLASH) != 0u));
    }
    return is_seen;
}

fn seeing(place: vec2<u32>, rows: u32, test: TestRecord) -> u32 {
    // What they see may change far away, where it wakes no tile of theirs.
    mark(tile_of(place.x, place.y), REVISIT);
    var found = 0u;
    for (var rest = rows; rest != 0u; rest &= rest - 1u) {
        let row = firstTrailingBit(rest);
        found |= u32(sees(vec2<i32>(vec2(place.x, place.y * 32u + row)), test)) << row;
    }
    return found;
}

fn passing(own: Word, place: vec2<u32>, rows: u32, test: TestRecord) -> u32 {
    if test.is_for_rest {
        return at_rest(own, place, i32(test.ahead));
    }
    if test.within != 0u {
        return seeing(place, rows, test);
    }
    return with_neighbours(place, rows, test);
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
    // The material that is being tested: its rows, and its tests that are still to come.
    var rows = 0u;
    var tests: ConditionsRecord;
    while (rest | tests.count) != 0u {
        if tests.count == 0u {
            let slot = first_slot(own, rest);
            rows = rows_of(own, slot) & rest;
            rest ^= rows;
            tests = conditions_record(slot);
        }
        let test = test_record(tests.first);
        // A condition may ask for nothing.
        let failing = select(0u, rows & ~passing(own, place, rows, test), tests.count > 0u);
        fails |= planes_filled_with(test.condition, 0u) & vec4(failing);
        tests = ConditionsRecord(tests.first + 1u, max(tests.count, 1u) - 1u);
    }
    if asking != 0u {
        textureStore(unmet, texel_at(word_index(place.x, place.y)), fails);
        // On a shifted tick, a cell on the tile's edge reacts with the next tile, which may sleep.
        mark_around(REACTION_RESTLESS, place.x, place.x, place.y, asking);
    }
}
