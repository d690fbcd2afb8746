// Pushes the cells of bodies that waves hit. The rule is in src/systems/collapse/cpu/pushes.rs.

#import blasts/waves
#import collapse/shapes
#import gpu/activity

fn blast_block(item: u32, invocation: u32) {
    if item == NO_ITEM || atomicLoad(&ledger.throwing) != tick.now {
        return;
    }
    let block = block_in(bodies.half, item);
    let body = body_at(block.id);
    let area = in_world(bounds_of(block.placed, block.own));
    let lane = invocation % SHARING;
    var kick = vec3(0);
    for (var top = first_word(area, lane); top.x <= area.high.x; top = next_word(area, top)) {
        let x = u32(top.x);
        let place = Place(tile_of(x, u32(top.y) / 32u), x, u32(top.y) / 32u, true);
        let is_shaken = rows_in(area, top) != 0u && age(place.tile, SHAKEN) == 0u;
        var sources = select(0u, atomicLoad(&ledger.tiles[place.tile].sources), is_shaken);
        for (; sources != 0u; sources &= sources - 1u) {
            let wave = wave_of(first_source(place, sources));
            let hit = rows_hit(place, wave, wave.reach);
            var rest = placed_rows(block.shape, block.own, block.placed, top, hit);
            for (; rest != 0u; rest &= rest - 1u) {
                let at = first_of(rest, top);
                let left = i32(wave.reach) + 1 - longest(at - wave.centre);
                let impulse = i32(BLAST_IMPULSE) * left;
                let speed = min(quotient(wide(impulse), body.mass, 16), 2 * i32(TOP_SPEED));
                let gain = scaled(normalized(at - wave.centre), speed);
                kick += kick_from(body, to_own(block.placed, at), gain);
            }
        }
    }
    if any(kick != vec3(0)) {
        add_kick(block.id, kick);
        mark(tile_near(body), RESTLESS);
    }
}
