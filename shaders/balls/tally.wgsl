// Gives every staying ball, and then every thrown cell, its place in the list: two prefix sums in
// one workgroup. It also sizes the next dispatches and the draw call.

#import balls/calls
#import balls/ledger
#import gpu/scan
#import gpu/tick

@resource var<storage, read_write> landing: vec4<u32>;

const SCANNED: u32 = 256u;

var<workgroup> totals: vec2<u32>;

fn share_of(total: u32, me: u32) -> vec2<u32> {
    let each = (total + SCANNED - 1u) / SCANNED;
    return min(vec2(me, me + 1u) * each, vec2(total));
}

fn staying_in(word: u32, count: u32) -> u32 {
    return min(count - word * 32u, 32u) - countOneBits(atomicLoad(&ledger.landed[word]));
}

@compute @workgroup_size(SCANNED)
fn tally(@builtin(local_invocation_index) me: u32) {
    let count = ledger.count;
    let any_landed = atomicLoad(&ledger.any_landed) != 0u;
    let words = share_of(select(0u, (count + 31u) / 32u, any_landed), me);
    let tiles = share_of(select(0u, tick.tiles, atomicLoad(&ledger.throwing) == tick.now), me);
    var sum = vec2(0u);
    for (var word = words.x; word < words.y; word += 1u) {
        sum.x += staying_in(word, count);
    }
    for (var tile = tiles.x; tile < tiles.y; tile += 1u) {
        sum.y += atomicLoad(&ledger.tiles[tile].thrown);
    }
    let so_far = running_total(sum, me);
    if me == SCANNED - 1u {
        totals = so_far;
    }
    workgroupBarrier();
    storageBarrier();

    let staying = select(count, totals.x, any_landed);
    var place = so_far - sum + vec2(0u, staying);
    for (var word = words.x; word < words.y; word += 1u) {
        ledger.staying_before[word] = place.x;
        place.x += staying_in(word, count);
    }
    for (var tile = tiles.x; tile < tiles.y; tile += 1u) {
        ledger.tiles[tile].first = place.y;
        place.y += atomicLoad(&ledger.tiles[tile].thrown);
        atomicStore(&ledger.tiles[tile].thrown, 0u);
        ledger.tiles[tile].throwers = atomicExchange(&ledger.tiles[tile].sources, 0u);
    }

    if me == SCANNED - 1u {
        let total = min(place.y, MAX_BALLS);
        ledger.old_count = count;
        ledger.old_start = ledger.start;
        ledger.count = total;
        ledger.start ^= select(0u, MAX_BALLS, any_landed);
        atomicStore(&ledger.any_landed, 0u);
        size_calls(total, select(0u, count, any_landed));
        landing = vec4(0u, 1u, 1u, 0u);
    }
}
