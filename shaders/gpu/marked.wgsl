// The test of tiles by their marks and inventories. `Wanted` in src/gpu/wanted.rs explains the
// arguments.

#import gpu/activity
#import gpu/worklists

fn wants_any_from(item: u32) -> bool {
    return true;
}

fn may_be_wanted(tile: u32) -> bool {
    let youngest = min(age(tile, call.mark), age(tile, call.second_mark));
    let has_own_traits = call.own_traits == 0u || may_contain(tile, call.own_traits);
    return has_own_traits && min(youngest, age(tile, call.third_mark)) <= call.patience;
}

// Of a pair of lists, the second takes the odd bands.
fn side_of(tile: u32) -> u32 {
    var near = 0u;
    let own = surroundings(tile);
    // The loop ends at the first tile that settles the question.
    for (var n = 0u; n < 9u && !is_settled_by(near); n += 1u) {
        near |= contents_of(tile_around(own, n));
    }
    let has_traits = call.traits == 0u || (near & call.traits) != 0u;
    let is_kept = ((near & call.sifting_traits) != 0u) == (call.keeps_those != 0u);
    return select(NO_SIDE, FIRST_SIDE << (own.at.y % 2u), has_traits && is_kept);
}

fn is_settled_by(near: u32) -> bool {
    let asked = vec2(call.traits, call.sifting_traits);
    return all((asked == vec2(0u)) | ((vec2(near) & asked) != vec2(0u)));
}
