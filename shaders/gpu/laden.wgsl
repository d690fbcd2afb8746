// Keeps track of the tiles that are LADEN: those in which a carried field is not blank.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/worklists

// The planes are those of one carried field.
fn find_laden(tile: u32) {
    if tile == NO_ITEM {
        return;
    }
    let own = surroundings(tile);
    var is_laden = false;
    if own.at.y < tick.bands {
        let start = word_index(0u, own.at.y);
        let end = min((own.at.x + 1u) * BLOCK_WIDTH, tick.width);
        for (var x = own.at.x * BLOCK_WIDTH; x < end && !is_laden; x += 1u) {
            is_laden = rows_with_any(load(start + x)) != 0u;
        }
    }
    // The first field starts afresh, and the others add to what it found.
    let contents = contents_of(tile) & ~select(0u, LADEN, call.is_first_field != 0u);
    atomicStore(&activity[tile_word(tile, CONTENTS)], contents | select(0u, LADEN, is_laden));
}
