// Makes the trades of plan.wgsl. No two lines share a cell.

#import gpu/particles
#import mixing/lines

fn make_trades(tile: u32, invocation: u32) {
    let line = line_of(tile, invocation);
    if !line.exists || age(tile, UNMIXED) != 0u || moves[trade_word(tile, invocation)] == 0u {
        return;
    }
    let trade = moves[trade_word(tile, invocation)];
    let one = vec2<u32>(cell_of(line, trade % 32u));
    let other = vec2<u32>(cell_of(line, trade / 32u));
    // Either may have come from a tile next to its own since the inventory.
    var contents = 0u;
    for (var n = 0u; n < 18u; n += 1u) {
        let around = surroundings(tile_at(select(one, other, n >= 9u)));
        contents |= contents_of(tile_around(around, n % 9u));
    }
    let is_laden = (contents & LADEN) != 0u;
    let difference = particle_at(one, is_laden) ^ particle_at(other, is_laden);
    toggle_and_wake(one, difference);
    toggle_and_wake(other, difference);
    add_contents(tile_at(one), contents);
    add_contents(tile_at(other), contents);
}
