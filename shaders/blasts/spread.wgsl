// Picks each tile's epicentre, and spreads its wave.

#import blasts/waves
#import gpu/activity

// Tells each tile in reach that this one has an epicentre.
fn shake_around(point: vec2<u32>, radius: u32) {
    let tile_size = vec2(BLOCK_WIDTH, 32u);
    let first = (max(point, vec2(radius)) - radius) / tile_size;
    let last = min(point + radius, vec2(tick.width, tick.height) - 1u) / tile_size;
    for (var band = first.y; band <= last.y; band += 1u) {
        for (var strip = first.x; strip <= last.x; strip += 1u) {
            let tile = band * tick.strips + strip;
            let offset = vec2<i32>(point / tile_size) - vec2<i32>(vec2(strip, band));
            mark(tile, SHAKEN);
            atomicOr(&ledger.tiles[tile].sources, source_bit(offset));
        }
    }
}

// The epicentre is the blasting cell with the lowest draw. No two cells have the same.
var<workgroup> lowest_in_tile: atomic<u32>;

fn find_epicentres(tile: u32, column: u32) {
    let place = place_of(tile, column);
    let word = load_if(place.is_inside, word_index(place.x, place.band));
    let blasts = rows_with(word, BLASTS);
    var lowest = ALL;
    var row = 0u;
    for (var rows = blasts; rows != 0u; rows &= rows - 1u) {
        let drawn = draw_at(place, firstTrailingBit(rows), EPICENTRE);
        row = select(row, firstTrailingBit(rows), drawn <= lowest);
        lowest = min(lowest, drawn);
    }
    let slot = slot_of(cell_at(word, row));
    if column == 0u {
        atomicStore(&lowest_in_tile, ALL);
    }
    workgroupBarrier();
    if blasts != 0u {
        atomicMin(&lowest_in_tile, lowest);
    }
    workgroupBarrier();
    if blasts != 0u && atomicLoad(&lowest_in_tile) == lowest {
        set_epicentre(place.tile, point_at(place, row), slot);
        atomicStore(&ledger.throwing, tick.now);
        shake_around(point_at(place, row), blast_record(slot).radius);
    }
}

// What a wave finds in 32 cells of a column.
struct Terrain {
    inside: u32,
    // The cells that let it pass.
    open: u32,
    // Those of the epicentre's material.
    explosive: u32,
}

// The word may lie outside the world.
fn terrain_of_word(x: u32, band: u32, slot: u32) -> Terrain {
    let inside = select(0u, rows_inside(band), x < tick.width);
    let cells = load_if(inside != 0u, word_index(x, band));
    return Terrain(inside, inside & ~rows_with(cells, SHIELDS), rows_of(cells, slot));
}

// A column of a quadrant, as far as the wave's radius. Bit n is n rows from the epicentre's.
fn terrain_of_column(wave: Wave, quadrant: u32, column: u32) -> Terrain {
    let is_upward = (quadrant & UPWARD) != 0u;
    let x = u32(wave.centre.x) + select(column, 0u - column, (quadrant & LEFTWARD) != 0u);
    let top = wave.centre.y - select(0, i32(BLAST_EXTENT), is_upward);
    // The shift rounds down, so that above the world the band wraps round and is outside.
    let band = u32(top >> 5u);
    let upper = terrain_of_word(x, band, wave.slot);
    let lower = terrain_of_word(x, band + 1u, wave.slot);
    let joined = joined_rows(
        vec4(upper.inside, upper.open, upper.explosive, 0u),
        vec4(lower.inside, lower.open, lower.explosive, 0u),
        u32(top) % 32u,
    );
    let within = ALL >> (32u - min(depth_within(i32(column), wave.blast.radius), 32u));
    let rows = select(joined, reverseBits(joined), is_upward) & vec4(within);
    return Terrain(rows.x, rows.y, rows.z);
}

// Quadrants share their first row and column. These are the rows of a column that one counts.
fn counted_rows(quadrant: u32, column: u32) -> u32 {
    let rows = select(ALL, ~1u, (quadrant & UPWARD) != 0u);
    return select(rows, 0u, (quadrant & LEFTWARD) != 0u && column == 0u);
}

// An invocation takes a quadrant of a tile's wave, a column at a time.
fn spread_waves(tile: u32, invocation: u32) {
    if tile == NO_ITEM || (atomicLoad(&ledger.tiles[tile].sources) & source_bit(vec2(0))) == 0u {
        return;
    }
    let wave = wave_of(tile);
    let quadrant = invocation % 4u;
    // The rows in which the wave comes from the column before. It starts in the epicentre's.
    var entering = 1u;
    var charge = 0u;
    for (var column = 0u; column <= min(wave.blast.radius, BLAST_EXTENT); column += 1u) {
        let terrain = terrain_of_column(wave, quadrant, column);
        let passed = runs_from(entering & terrain.open, terrain.open);
        // It also comes to the cells that stop it.
        let arrived = (entering | passed | (passed << 1u)) & terrain.inside;
        moves[wave_word(tile, quadrant, column)] = arrived;
        charge += countOneBits(arrived & terrain.explosive & counted_rows(quadrant, column));
        entering = passed;
    }
    add_to_charge(tile, charge);
}
