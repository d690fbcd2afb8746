// Empties the cells that have been thrown, and gives their balls what they carried.

#import blasts/waves
#import gpu/activity
#import gpu/bundle

// `word` is of a carried layer, whose bits a ball has from `shift` on.
fn give_to_balls(word: Word, shift: u32, thrown: u32, first_ball: u32) {
    for (var rows = rows_with_any(word) & thrown; rows != 0u; rows &= rows - 1u) {
        let above = thrown & (rows - 1u) & ~rows;
        let index = ledger.start + first_ball + countOneBits(above);
        var ball = from_stored(balls[index]);
        ball.carried |= first_cell(word, rows) << shift;
        balls[index] = to_stored(ball);
    }
}

fn dig_craters(tile: u32, column: u32) {
    let place = place_of(tile, column);
    let thrown = planned_rows(place, THROWN);
    let first_ball = planned_rows(place, FIRST_BALL);
    for (var rest = select(0u, call.layers, thrown != 0u); rest != 0u; rest &= rest - 1u) {
        let index = start_of_first(rest) + word_index(place.x, place.band);
        let word = load(index);
        let nibble = nibble_of_first(rest);
        if nibble.is_carried {
            give_to_balls(word, nibble.shift, thrown, first_ball);
        }
        store(index, masked(word, ~thrown));
    }
    wake_around(place.x, place.x, place.band, thrown);
}
