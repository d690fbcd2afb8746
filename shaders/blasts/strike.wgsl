// What waves do to the cells that they come to.

#import blasts/waves
#import dice
#import gpu/activity
#import gpu/sums
#import heat/planes
#import records/solid

fn sources_of(place: Place) -> u32 {
    return atomicLoad(&ledger.tiles[place.tile].sources);
}

// The rows in which a wave is too strong for a solid. Its force fades to nothing at the end of its
// reach.
fn rows_too_weak(place: Place, wave: Wave, solid: SolidRecord) -> u32 {
    if solid.debris == 0u || wave.force <= solid.strength {
        return 0u;
    }
    return rows_within(place, wave, wave.reach * (wave.force - solid.strength) / wave.force);
}

struct Broken {
    cells: Word,
    // The solids that a wave is too strong for. A coin decides whether each breaks on this tick.
    overcome: u32,
}

fn break_solids(place: Place, before: Word) -> Broken {
    let coins = draw(tick.key, place.x, place.band, BREAK);
    var broken = Broken(before, 0u);
    for (var sources = sources_of(place); sources != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        if wave.force == 0u {
            continue;
        }
        var rest = rows_hit(place, wave, wave.reach) & occupied(before) & ~broken.overcome;
        while rest != 0u {
            let slot = first_slot(before, rest);
            let rows = rows_of(before, slot) & rest;
            let solid = solid_record(slot);
            let weak = rows & rows_too_weak(place, wave, solid);
            broken.cells = with_slot(broken.cells, solid.debris, weak & coins);
            broken.overcome |= weak;
            rest ^= rows;
        }
    }
    return broken;
}

struct Picked {
    // The cells that could have been thrown, whatever they drew.
    reached: u32,
    thrown: u32,
}

// The first wave to reach a cell decides whether it is thrown.
fn pick_thrown(place: Place, throwable: u32) -> Picked {
    var picked: Picked;
    if throwable == 0u {
        return picked;
    }
    for (var sources = sources_of(place); sources != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        let reached = rows_hit(place, wave, wave.reach) & throwable & ~picked.reached;
        picked.reached |= reached;
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            picked.thrown |= u32(succeeds(draw_at(place, row, THROW), wave.blast.chance)) << row;
        }
    }
    return picked;
}

// Breaks solids into their debris, and picks the cells to throw.
fn strike(tile: u32, column: u32) {
    let place = place_of(tile, column);
    if !place.is_inside {
        return;
    }
    let index = word_index(place.x, place.band);
    let before = load(index);
    let broken = break_solids(place, before);
    let picked = pick_thrown(place, rows_with(broken.cells, THROWABLE));
    // A solid that only its coin has saved is not warmed either.
    let spared = broken.overcome & same_material(broken.cells, before);
    moves[plan_at(place, THROWN)] = picked.thrown;
    moves[plan_at(place, SCORCHABLE)] = rows_with(broken.cells, SCORCHES) & ~spared;
    if broken.overcome != 0u {
        store(index, broken.cells);
        wake_around(place.x, place.x, place.band, broken.overcome);
    }
    if (broken.overcome | picked.reached) != 0u {
        mark(place.tile, RESTLESS);
    }
    if picked.thrown != 0u {
        atomicAdd(&ledger.tiles[place.tile].thrown, countOneBits(picked.thrown));
        mark(place.tile, THROWING);
    }
}

// Warms the inner half of each wave's reach. The planes are those of the temperatures.
fn scorch(tile: u32, column: u32) {
    let place = place_of(tile, column);
    let scorchable = planned_rows(place, SCORCHABLE);
    if scorchable == 0u {
        return;
    }
    let index = word_index(place.x, place.band);
    var steps = flip_room(load(index));
    var warmed = 0u;
    for (var sources = sources_of(place); sources != 0u; sources &= sources - 1u) {
        let wave = wave_of(first_source(place, sources));
        let hot = filled_with(wave.blast.temperature);
        let rows = rows_hit(place, wave, wave.reach / 2u) & scorchable & greater(hot, steps);
        steps = with_rows_of(steps, hot, rows);
        warmed |= rows;
    }
    if warmed != 0u {
        store(index, flip_room(steps));
        note_fields(place.tile);
        mark_around(FIELDS_CHANGED, place.x, place.x, place.band, warmed);
    }
}
