// What waves do to the cells that they come to.

#import blasts/waves
#import dice
#import gpu/activity
#import gpu/sums
#import heat/planes
#import records/solid

fn sources_of(place: Place) -> u32 {
    return select(0u, atomicLoad(&ledger.tiles[place.tile].sources), place.is_inside);
}

// Breaks solids into their debris, and picks the cells to throw.
@compute @workgroup_size(BLOCK_WIDTH)
fn strike(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(workgroup, column);
    if !place.is_inside {
        return;
    }
    let key = tick.key;
    let index = word_index(place.x, place.band);
    let before = load(index);
    let coins = draw(key, place.x, place.band, BREAK);
    var cells = before;
    var overcome = 0u;
    for (var sources = sources_of(place); sources != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        var rest = select(0u, rows_hit(place, wave, wave.reach) & occupied(before) & ~overcome, wave.force > 0u);
        while rest != 0u {
            let slot = first_slot(before, rest);
            let rows = rows_of(before, slot) & rest;
            let solid = solid_record(slot);
            let radius = wave.reach * (wave.force - min(solid.strength, wave.force)) / wave.force;
            let weak = select(0u, rows & rows_within(place, wave, radius), wave.force > solid.strength && solid.debris != 0u);
            cells = with_slot(cells, solid.debris, weak & coins);
            overcome |= weak;
            rest ^= rows;
        }
    }

    let throwable = rows_with(cells, THROWABLE);
    var unreached = throwable;
    var thrown = 0u;
    for (var sources = select(sources_of(place), 0u, throwable == 0u); sources != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        let reached = rows_hit(place, wave, wave.reach) & unreached;
        unreached ^= reached;
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            thrown |= u32(succeeds(draw(key, place.x, place.band * 32u + row, THROW), wave.blast.chance)) << row;
        }
    }
    moves[plan_at(place, THROWN)] = thrown;
    moves[plan_at(place, SCORCHABLE)] = rows_with(cells, SCORCHES) & ~(overcome & same_material(cells, before));
    if overcome != 0u {
        store(index, cells);
        wake_around(place.x, place.x, place.band, overcome);
    }
    if overcome != 0u || unreached != throwable {
        mark(place.tile, RESTLESS);
    }
    if thrown != 0u {
        atomicAdd(&ledger.tiles[place.tile].thrown, countOneBits(thrown));
        mark(place.tile, THROWING);
    }
}

// The planes are those of the temperatures.
@compute @workgroup_size(BLOCK_WIDTH)
fn scorch(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(workgroup, column);
    let index = word_index(place.x, place.band);
    let scorchable = select(0u, moves[plan_at(place, SCORCHABLE)], place.is_inside);
    var heat = flip_room(load_if(scorchable != 0u, index));
    var warmed = 0u;
    for (var sources = select(sources_of(place), 0u, scorchable == 0u); sources != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        let hot = filled_with(wave.blast.temperature);
        let rows = rows_hit(place, wave, wave.reach / 2u) & scorchable & greater(hot, heat);
        heat = with_rows_of(heat, hot, rows);
        warmed |= rows;
    }
    if warmed != 0u {
        store(index, flip_room(heat));
        note_fields(place.tile);
        mark_around(FIELDS_CHANGED, place.x, place.x, place.band, warmed);
    }
}

// Empties the cells that have been thrown, or their temperatures.
@compute @workgroup_size(BLOCK_WIDTH)
fn dig_craters(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(workgroup, column);
    let index = word_index(place.x, place.band);
    let thrown = select(0u, moves[plan_at(place, THROWN)], place.is_inside);
    if thrown != 0u {
        store(index, masked(load(index), ~thrown));
        wake_around(place.x, place.x, place.band, thrown);
    }
}
