// Blasts: a workgroup for each tile, and an invocation for each column. The same as src/cpu/blast.rs.

#import dice
#import gpu/activity
#import gpu/balls/ledger
#import gpu/passes/turn
#import gpu/passes/worklists
#import gpu/planes
#import gpu/scan
#import gpu/tick
#import gpu/traits

// For each word of a shaken tile: its thrown cells, and those of its sources that reach any.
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
    return place.tile + (n / 3u - 1u) * tick.strips + n % 3u - 1u;
}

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
    }
    workgroupBarrier();
    if blasts != 0u {
        atomicMax(&best, ~lowest);
    }
    workgroupBarrier();
    if blasts != 0u && atomicLoad(&best) == ~lowest {
        let point = vec2(place.x, place.band * 32u + row);
        ledger.tiles[place.tile].epicentre = vec2(point.x | (point.y << 16u), slot);
        atomicStore(&ledger.throwing, tick.now);
        shake_around(point, record(slot, BLAST_PART).x);
    }
}

struct Epicentre {
    point: vec2<i32>,
    radius: u32,
    speed: u32,
    chance: u32,
}

fn epicentre_of(tile: u32) -> Epicentre {
    let found = ledger.tiles[tile].epicentre;
    let blast = record(found.y, BLAST_PART);
    return Epicentre(vec2<i32>(vec2(found.x & 0xffffu, found.x >> 16u)), blast.x, blast.y, blast.z);
}

fn rows_in_reach(place: Place, source: Epicentre) -> u32 {
    let across = i32(place.x) - source.point.x;
    let square = i32(source.radius * source.radius) - across * across;
    // The half keeps the root well clear of a whole number, however a device rounds.
    let reach = i32(sqrt(f32(max(square, 0)) + 0.5));
    let rows = vec2<u32>(clamp(source.point.y - i32(place.band * 32u) + vec2(-reach, reach + 1), vec2(0), vec2(32)));
    return select(0u, (ALL >> (32u - rows.y + rows.x)) << rows.x, square >= 0 && rows.x < rows.y);
}

@compute @workgroup_size(BLOCK_WIDTH)
fn count_debris(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(SHAKEN_LIST, workgroup, column);
    let key = tick.key;
    let throwable = traits_of(load_if(place.is_inside, word_index(place.x, place.band))).throwable;
    var unreached = throwable;
    var thrown = 0u;
    var throwers = 0u;
    for (var rest = select(atomicLoad(&ledger.tiles[place.tile].sources), 0u, throwable == 0u); rest != 0u; rest &= rest - 1u) {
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
    if place.is_inside {
        moves[word_index(place.x, place.band)] = vec4(thrown, throwers, 0u, 0u);
    }
    if thrown != 0u {
        atomicAdd(&ledger.tiles[place.tile].thrown, countOneBits(thrown));
        mark(place.tile, THROWING);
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
    let place = place_of(THROWING_LIST, workgroup, column);
    let key = tick.key;
    let start = ledger.start;
    let index = word_index(place.x, place.band);
    var plan = vec2(0u);
    if place.is_inside {
        plan = moves[index].xy;
    }
    let before = running_total(vec2(countOneBits(plan.x), 0u), column).x - countOneBits(plan.x);
    if plan.x == 0u {
        return;
    }
    let word = load(index);
    let first = ledger.tiles[place.tile].first + before;
    var unreached = plan.x;
    var launched = 0u;
    for (var rest = plan.y; rest != 0u; rest &= rest - 1u) {
        let source = epicentre_of(tile_near(place, firstTrailingBit(rest)));
        let reached = rows_in_reach(place, source) & unreached;
        unreached ^= reached;
        for (var rows = reached; rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let id = first + countOneBits(plan.x & ~(ALL << row));
            let point = vec2<i32>(vec2(place.x, place.band * 32u + row));
            let velocity = debris_velocity(point - source.point, source, scramble(draw(key, place.x, u32(point.y), THROW)));
            if id < MAX_BALLS {
                balls[start + id] = to_stored(Ball(point, MIDDLE, velocity, cell_at(word, row), 0u, 0u));
                launched |= 1u << row;
            }
        }
    }
    moves[index].x = launched;
}

// Gives the new balls their temperatures, which the planes hold.
@compute @workgroup_size(BLOCK_WIDTH)
fn warm_debris(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = place_of(turn.list, workgroup, column);
    let index = word_index(place.x, place.band);
    var launched = 0u;
    if place.is_inside {
        launched = moves[index].x;
    }
    var id = ledger.tiles[place.tile].first + running_total(vec2(countOneBits(launched), 0u), column).x - countOneBits(launched);
    let heat = load_if(launched != 0u, index);
    for (var rows = launched; rows != 0u; rows &= rows - 1u) {
        set_heat(id, first_cell(heat, rows));
        id += 1u;
    }
}
