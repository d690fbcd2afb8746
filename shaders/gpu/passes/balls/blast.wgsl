// Blasts: a workgroup for each tile, and an invocation for each column. The same as src/cpu/blast.rs.

#import dice
#import gpu/activity
#import gpu/balls/ledger
#import gpu/passes/worklists
#import gpu/planes
#import gpu/scan
#import gpu/tick
#import gpu/traits

// For each word of a shaken tile: its thrown cells, how many the columns before it throw, and a bit for
// each of the nine tiles whose epicentre throws any.
@resource var<storage, read_write> moves: array<vec4<u32>>;

const SCANNED: u32 = BLOCK_WIDTH;

struct Place {
    tile: u32,
    x: u32,
    band: u32,
    is_inside: bool,
}

fn place_of(list: u32, workgroup: vec3<u32>, column: u32) -> Place {
    let tile = list_item(list, workgroup, 1u, 0u);
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    return Place(tile, x, tile / tick.strips, x < tick.width && tile / tick.strips < tick.bands);
}

// One of a tile and the eight around it, row by row.
fn tile_near(place: Place, n: u32) -> u32 {
    let strip = place.x / BLOCK_WIDTH + n % 3u - 1u;
    let band = place.band + n / 3u - 1u;
    return select(NO_ITEM, band * tick.strips + strip, strip < tick.strips && band < tick.bands);
}

// The complement of the lowest draw. No two cells have the same.
var<workgroup> best: atomic<u32>;
var<workgroup> blasting_columns: atomic<u32>;

@compute @workgroup_size(BLOCK_WIDTH)
fn find_epicentres(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(BLAST_LIST, workgroup, column);
    let word = load_if(place.is_inside, word_index(place.x, place.band));
    let blasts = traits_of(word).blasts;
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
        atomicStore(&blasting_columns, 0u);
    }
    workgroupBarrier();
    if blasts != 0u {
        atomicMax(&best, ~lowest);
        atomicStore(&blasting_columns, 1u);
    }
    workgroupBarrier();
    if blasts != 0u && atomicLoad(&best) == ~lowest {
        ledger.tiles[place.tile].epicentre = place.x | ((place.band * 32u + row) << 16u);
        ledger.tiles[place.tile].slot = slot;
        ledger.tiles[place.tile].found_at = tick.now;
        atomicStore(&ledger.blasting, tick.now);
    }
    if column < 9u && atomicLoad(&blasting_columns) != 0u && tile_near(place, column) != NO_ITEM {
        mark(tile_near(place, column), SHAKEN);
    }
}

struct Epicentre {
    point: vec2<i32>,
    radius: u32,
    speed: u32,
    chance: u32,
}

fn epicentre_of(tile: u32) -> Epicentre {
    let at = ledger.tiles[tile].epicentre;
    let blast = record(ledger.tiles[tile].slot, BLAST_PART);
    return Epicentre(vec2<i32>(vec2(at & 0xffffu, at >> 16u)), blast.x, blast.y, blast.z);
}

fn rows_in_reach(place: Place, source: Epicentre) -> u32 {
    let across = i32(place.x) - source.point.x;
    let square = i32(source.radius * source.radius) - across * across;
    // The half keeps the root well clear of a whole number, however a device rounds.
    let reach = i32(sqrt(f32(max(square, 0)) + 0.5));
    let rows = vec2<u32>(clamp(source.point.y - i32(place.band * 32u) + vec2(-reach, reach + 1), vec2(0), vec2(32)));
    return select(0u, (ALL >> (32u - rows.y + rows.x)) << rows.x, square >= 0 && rows.x < rows.y);
}

// A bit for each of the nine tiles that has an epicentre.
var<workgroup> sources: atomic<u32>;

@compute @workgroup_size(BLOCK_WIDTH)
fn count_debris(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(SHAKEN_LIST, workgroup, column);
    if column == 0u {
        atomicStore(&sources, 0u);
    }
    workgroupBarrier();
    let neighbour = select(NO_ITEM, tile_near(place, column), column < 9u && place.tile != NO_ITEM);
    if neighbour != NO_ITEM && ledger.tiles[neighbour].found_at == tick.now {
        atomicOr(&sources, 1u << column);
    }
    workgroupBarrier();

    let key = tick.key;
    let throwable = traits_of(load_if(place.is_inside, word_index(place.x, place.band))).throwable;
    var unreached = throwable;
    var thrown = 0u;
    var throwers = 0u;
    for (var rest = select(atomicLoad(&sources), 0u, throwable == 0u); rest != 0u; rest &= rest - 1u) {
        let source = epicentre_of(tile_near(place, firstTrailingBit(rest)));
        let reached = rows_in_reach(place, source) & unreached;
        unreached ^= reached;
        throwers |= u32(reached != 0u) << firstTrailingBit(rest);
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            thrown |= u32(succeeds(draw(key, place.x, place.band * 32u + row, THROW), source.chance)) << row;
        }
    }
    if throwers != 0u {
        mark(place.tile, OTHER_RESTLESS);
    }
    let so_far = running_total(vec2(countOneBits(thrown), 0u), column).x;
    if place.is_inside {
        moves[word_index(place.x, place.band)] = vec4(thrown, so_far - countOneBits(thrown), throwers, 0u);
    }
    if column == BLOCK_WIDTH - 1u && place.tile != NO_ITEM {
        ledger.tiles[place.tile].thrown = so_far;
    }
}

fn debris_velocity(away: vec2<i32>, source: Epicentre, drawn: u32) -> vec2<i32> {
    let jitter = vec2<i32>(vec2(drawn, drawn >> 4u) % 16u) * 2 - 15;
    let aim = 32 * away - vec2(0, 44 * i32(source.radius)) + jitter;
    let legs = vec2<u32>(abs(aim));
    let speed = source.speed * (128u + (drawn >> 8u) % 129u);
    return sign(aim) * vec2<i32>(speed * 256u / (max(legs.x, legs.y) + min(legs.x, legs.y) * 3u / 8u) * legs);
}

// Makes the thrown cells balls, as far as there is room, and leaves only those in `moves`.
@compute @workgroup_size(BLOCK_WIDTH)
fn throw_debris(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(SHAKEN_LIST, workgroup, column);
    let key = tick.key;
    let start = ledger.start;
    let index = word_index(place.x, place.band);
    if !place.is_inside {
        return;
    }
    let plan = moves[index];
    if plan.x == 0u {
        return;
    }
    let word = load(index);
    let first = ledger.tiles[place.tile].first + plan.y;
    var unreached = plan.x;
    var launched = 0u;
    for (var rest = plan.z; rest != 0u; rest &= rest - 1u) {
        let source = epicentre_of(tile_near(place, firstTrailingBit(rest)));
        let reached = rows_in_reach(place, source) & unreached;
        unreached ^= reached;
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let id = first + countOneBits(plan.x & ~(ALL << row));
            let point = vec2<i32>(vec2(place.x, place.band * 32u + row));
            let velocity = debris_velocity(point - source.point, source, scramble(draw(key, place.x, u32(point.y), THROW)));
            if id < MAX_BALLS {
                balls[start + id] = Ball(point, MIDDLE, velocity, cell_at(word, row), 0u);
                launched |= 1u << row;
            }
        }
    }
    moves[index].x = launched;
}
