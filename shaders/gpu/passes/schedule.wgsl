// Fills the worklists. Their order varies from run to run, and no result depends on it.

#import gpu/activity
#import gpu/bodies/storage
#import gpu/passes/worklists
#import gpu/tick

// As described in src/gpu/passes/worklists.rs.
struct Listing {
    list: u32,
    per_workgroup: u32,
    is_pair: u32,
    stamp: u32,
    other_stamp: u32,
    patience: u32,
    wanted: u32,
    warmth: u32,
    is_cold: u32,
    last_stamp: u32,
}

@resource var<uniform> turn: Listing;
@resource var<storage, read> outlets: array<u32>;
// When each tall block was last listed.
@resource var<storage, read_write> listed_blocks: array<atomic<u32>>;

// Returns the item's position.
fn enlist(list: u32, item: u32) -> u32 {
    let start = header(list, tick.now);
    let position = atomicAdd(&work[start + 3u], 1u);
    atomicStore(&work[item_index(list, position)], item);
    if position % turn.per_workgroup == 0u {
        let workgroup = position / turn.per_workgroup;
        atomicMax(&work[start], min(workgroup + 1u, DISPATCH_WIDTH));
        atomicMax(&work[start + 1u], workgroup / DISPATCH_WIDTH + 1u);
    }
    return position;
}

fn clear_for_next_tick(invocation: u32) {
    if invocation < 4u + 4u * turn.is_pair {
        atomicStore(&work[header(turn.list + invocation / 4u, tick.now + 1u) + invocation % 4u], u32(invocation % 4u == 2u));
    }
}

// A bit for each of the tiles from `first` on that has a fresh stamp. Most have none, so this is
// all that they cost.
fn fresh_tiles(first: u32) -> u32 {
    return fresh_by(first, vec2(turn.stamp, turn.other_stamp));
}

fn fresh_by(first: u32, stamps: vec2<u32>) -> u32 {
    let starts = vec2(tile_word(first, stamps.x), tile_word(first, stamps.y));
    let count = min(tick.tiles - min(first, tick.tiles), LISTED_TOGETHER);
    let now = tick.now;
    let patience = turn.patience;
    var fresh = 0u;
    for (var n = 0u; n < count; n += 1u) {
        let ages = now - vec2(atomicLoad(&activity[starts.x + n]), atomicLoad(&activity[starts.y + n]));
        fresh |= u32(min(ages.x, ages.y) <= patience) << n;
    }
    return fresh;
}

@compute @workgroup_size(WORKGROUP)
fn list_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let first = id.x * LISTED_TOGETHER;
    for (var rest = fresh_tiles(first); rest != 0u; rest &= rest - 1u) {
        let tile = first + firstTrailingBit(rest);
        if turn.wanted == 0u || may_hold(tile, NEAR, turn.wanted) {
            enlist(turn.list + ((tile / tick.strips) & turn.is_pair), tile);
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn list_outlets(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    if id.x < tick.bands * ((tick.width + 1023u) / 1024u) && outlets[id.x] != 0u {
        enlist(turn.list, id.x);
    }
}

// The tiles of the clusters in which a square has had a new mask: those of the rim, and on the next list
// those of the interior.
@compute @workgroup_size(WORKGROUP)
fn list_stirred(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    enter_world();
    let first = id.x * LISTED_TOGETHER;
    let end = select(0u, min(first + LISTED_TOGETHER, tick.tiles), atomicLoad(&bodies[cluster_word(tick.tiles, 0u)]) == now);
    var present = 0u;
    for (var tile = first; tile < end; tile += 1u) {
        present |= u32(takes_part(tile)) << (tile - first);
    }
    for (; present != 0u; present &= present - 1u) {
        let tile = first + firstTrailingBit(present);
        if atomicLoad(&bodies[cluster_root(cluster_word(tile, CLUSTER)) + STIRRED]) == now {
            enlist(turn.list + u32(is_interior(tile)), tile);
        }
    }
}

// Brings NEAR up to date around a tile whose inventory may be new. A sleeping neighbour keeps what has
// left, which only costs it a look.
fn spread_inventory(tile: u32) {
    let held = atomicLoad(&activity[tile_word(tile, HOLDS)]);
    let own = surroundings(tile);
    var near = 0u;
    for (var n = 0u; n < 9u; n += 1u) {
        let other = tile_around(own, n);
        near |= atomicLoad(&activity[tile_word(other, HOLDS)]);
        atomicOr(&activity[tile_word(other, NEAR)], held);
    }
    atomicStore(&activity[tile_word(tile, NEAR)], near);
}

// Comes after row flow. From then on, no particle goes further than the next tile in this tick, and no
// sweep reaches from one block into another.
@compute @workgroup_size(WORKGROUP)
fn list_blocks(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let first = id.x * LISTED_TOGETHER;
    for (var rest = fresh_tiles(first); rest != 0u; rest &= rest - 1u) {
        let tile = first + firstTrailingBit(rest);
        spread_inventory(tile);
        // A strip overlaps two blocks.
        let strip = tile % tick.strips;
        for (var block = strip; block < strip + 2u && block * BLOCK_WIDTH < tick.width + tick.seam_offset; block += 1u) {
            if atomicExchange(&listed_blocks[block], tick.now) != tick.now {
                enlist(turn.list, block);
            }
        }
    }
}
