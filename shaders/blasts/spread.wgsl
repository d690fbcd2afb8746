// Picks each tile's epicentre, and spreads its wave.

#import blasts/waves
#import dice
#import gpu/activity

// Tells each tile in reach that this one has an epicentre.
fn shake_around(point: vec2<u32>, radius: u32) {
    let size = vec2(BLOCK_WIDTH, 32u);
    let first = (max(point, vec2(radius)) - radius) / size;
    let last = min(point + radius, vec2(tick.width, tick.height) - 1u) / size;
    for (var at = first; at.y <= last.y; at = select(at + vec2(1u, 0u), vec2(first.x, at.y + 1u), at.x == last.x)) {
        let seen_from_there = point / size + 1u - at;
        mark(at.y * tick.strips + at.x, SHAKEN);
        atomicOr(&ledger.tiles[at.y * tick.strips + at.x].sources, 1u << (3u * seen_from_there.y + seen_from_there.x));
    }
}

// The complement of the lowest draw. No two cells have the same.
var<workgroup> best: atomic<u32>;

@compute @workgroup_size(BLOCK_WIDTH)
fn find_epicentres(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(workgroup, column);
    let word = load_if(place.is_inside, word_index(place.x, place.band));
    let blasts = rows_with(word, BLASTS);
    let key = tick.key;
    var lowest = ALL;
    var row = 0u;
    for (var rows = blasts; rows != 0u; rows &= rows - 1u) {
        let drawn = draw(key, place.x, place.band * 32u + firstTrailingBit(rows), EPICENTRE);
        row = select(row, firstTrailingBit(rows), drawn <= lowest);
        lowest = min(lowest, drawn);
    }
    let slot = slot_of(cell_at(word, row));
    if column == 0u {
        atomicStore(&best, 0u);
    }
    workgroupBarrier();
    if blasts != 0u {
        atomicMax(&best, ~lowest);
    }
    workgroupBarrier();
    if blasts != 0u && atomicLoad(&best) == ~lowest {
        let point = vec2(place.x, place.band * 32u + row);
        ledger.tiles[place.tile].epicentre = point.x | (point.y << 16u);
        atomicStore(&ledger.tiles[place.tile].charge, slot);
        atomicStore(&ledger.throwing, tick.now);
        shake_around(point, blast_record(slot).radius);
    }
}

// The cells of a word that are in the world, those that a wave passes, and those of `slot`.
fn look(x: u32, band: u32, slot: u32) -> vec3<u32> {
    let inside = select(0u, rows_inside(band), x < tick.width);
    let cells = load_if(inside != 0u, word_index(x, band));
    return vec3(inside, inside & ~rows_with(cells, SHIELDS), rows_of(cells, slot));
}

// An invocation takes a quadrant of a tile's wave, a column at a time.
@compute @workgroup_size(4u * TILE_BATCH)
fn spread_waves(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    const FROM_ITSELF: u32 = 1u << 4u;
    let tile = list_item(workgroup, TILE_BATCH, invocation / 4u);
    if tile == NO_ITEM || (atomicLoad(&ledger.tiles[tile].sources) & FROM_ITSELF) == 0u {
        return;
    }
    let wave = wave_of(tile);
    let quadrant = invocation % 4u;
    let is_leftward = (quadrant & LEFTWARD) != 0u;
    let is_upward = (quadrant & UPWARD) != 0u;
    // Counted from a band above the world.
    let top = u32(wave.centre.y) + select(32u, 1u, is_upward);
    var passed = 1u;
    var charge = 0u;
    for (var across = 0u; across < min(wave.radius + 1u, 32u); across += 1u) {
        let x = u32(wave.centre.x) + select(across, 0u - across, is_leftward);
        let joined = joined_rows(vec4(look(x, top / 32u - 1u, wave.slot), 0u), vec4(look(x, top / 32u, wave.slot), 0u), top % 32u);
        let within = ALL >> (32u - min(depth_within(i32(across), wave.radius), 32u));
        let rows = select(joined, reverseBits(joined), is_upward) & vec4(within);
        let entering = passed;
        passed = runs_from(entering & rows.y, rows.y);
        let arrived = (entering | passed | (passed << 1u)) & rows.x;
        moves[plan_word(tile, quadrant * 32u + across)] = arrived;
        // Quadrants share their first row and column.
        charge += select(countOneBits(arrived & rows.z & ~u32(is_upward)), 0u, is_leftward && across == 0u);
    }
    atomicAdd(&ledger.tiles[tile].charge, charge << 16u);
}
