// Takes away what is at an open edge. The rule is in src/systems/edges/cpu.rs.

#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits

// The words of the top band come first. The first and the last word of each other band follow.
fn let_out(id: u32) {
    let last = tick.width - 1u;
    let is_top = id <= last;
    let nth = id - tick.width;
    let x = select(nth % 2u * last, id, is_top);
    let band = select(nth / 2u + 1u, 0u, is_top);
    let is_repeat = !is_top && last == 0u && nth % 2u == 1u;
    if band >= tick.bands || is_repeat {
        return;
    }
    let cells = load(word_index(x, band));
    let is_at_side = x == 0u || x == last;
    let leaving = rows_with(cells, select(RISES, LOOSE, is_at_side)) & select(1u, ALL, is_at_side);
    if leaving != 0u {
        store(word_index(x, band), masked(cells, ~leaving));
        wake_around(x, x, band, leaving);
    }
}
