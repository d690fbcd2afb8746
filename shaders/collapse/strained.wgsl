// The test of tiles in which a load may have changed, a belt may have work, or something breaks.

#import gpu/activity
#import gpu/worklists

// A load is up to eight tiles high. A section is up to two, and one wide.
const TILES_ABOVE: u32 = DEEPEST_LOAD / 32u + 1u;
const TILES_AROUND: u32 = 2u;
// The belts of either way take turns.
const PATIENCE: u32 = 2u;

fn wants_any_from(item: u32) -> bool {
    return true;
}

fn may_be_wanted(tile: u32) -> bool {
    let is_built = age(tile, BUILT) != tick.now || age(tile, REVISIT) <= PATIENCE;
    return age(tile, LANDED) == 0u || (call.has_loads != 0u && is_built);
}

// Bodies in flight have no loads, so a tile has none unless something near it has ever borne one.
fn is_near_support(own: Surroundings) -> bool {
    var is_found = own.at.y + 2u >= tick.bands;
    for (var n = 0u; n < 9u && !is_found; n += 1u) {
        let other = tile_around(own, n);
        let ages = vec3(age(other, GROUNDED), age(other, SOAKED), age(other, ROUTED));
        is_found = any(ages != vec3(tick.now));
    }
    return is_found;
}

fn side_of(tile: u32) -> u32 {
    let own = surroundings(tile);
    let low = max(own.at, vec2(1u, TILES_ABOVE)) - vec2(1u, TILES_ABOVE);
    let high = min(own.at + vec2(1u, TILES_AROUND), own.last);
    var youngest = min(select(ALL, 0u, age(tile, LANDED) == 0u), age(tile, REVISIT));
    let end = select(ALL, low.y, is_near_support(own));
    for (var band = high.y + 1u; band > end && youngest > PATIENCE; band -= 1u) {
        let is_near = band + TILES_AROUND > own.at.y;
#for n in range(3)
        let other{{ n }} = (band - 1u) * tick.strips + min(low.x + {{ n }}u, high.x);
        youngest = min(youngest, age(other{{ n }}, CHANGED));
        youngest = min(youngest, select(ALL, age(other{{ n }}, STRAINED), is_near));
#endfor
    }
    return select(NO_SIDE, FIRST_SIDE, youngest <= PATIENCE);
}
