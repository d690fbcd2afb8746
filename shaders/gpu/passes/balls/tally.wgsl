// Gives every staying ball, and then every thrown cell, its place in the list: two prefix sums in
// one workgroup. It also sizes the next dispatches and the draw call.

#import gpu/balls/calls
#import gpu/balls/ledger
#import gpu/tick

const INVOCATIONS: u32 = 256u;

var<workgroup> sums: array<vec2<u32>, INVOCATIONS + 1u>;

fn share_of(total: u32, me: u32) -> vec2<u32> {
    let each = (total + INVOCATIONS - 1u) / INVOCATIONS;
    return min(vec2(me, me + 1u) * each, vec2(total));
}

fn staying_in(word: u32, count: u32) -> u32 {
    return min(count - word * 32u, 32u) - countOneBits(atomicLoad(&ledger.landed[word]));
}

@compute @workgroup_size(INVOCATIONS)
fn tally(@builtin(local_invocation_index) me: u32) {
    let count = ledger.count;
    let any_landed = atomicLoad(&ledger.any_landed) != 0u;
    let words = share_of(select(0u, (count + 31u) / 32u, any_landed), me);
    let tiles = share_of(select(0u, tick.tiles, atomicLoad(&ledger.blasting) == tick.now), me);
    var sum = vec2(0u);
    for (var word = words.x; word < words.y; word += 1u) {
        sum.x += staying_in(word, count);
    }
    for (var tile = tiles.x; tile < tiles.y; tile += 1u) {
        sum.y += ledger.tiles[tile].thrown;
    }
    sums[me + 1u] = sum;
    workgroupBarrier();
    storageBarrier();

    if me == 0u {
        sums[0] = vec2(0u);
        for (var other = 1u; other <= INVOCATIONS; other += 1u) {
            sums[other] += sums[other - 1u];
        }
    }
    workgroupBarrier();

    let staying = select(count, sums[INVOCATIONS].x, any_landed);
    var place = sums[me] + vec2(0u, staying);
    for (var word = words.x; word < words.y; word += 1u) {
        ledger.staying_before[word] = place.x;
        place.x += staying_in(word, count);
    }
    for (var tile = tiles.x; tile < tiles.y; tile += 1u) {
        let thrown = ledger.tiles[tile].thrown;
        ledger.tiles[tile].thrown = place.y;
        place.y += thrown;
    }

    if me == 0u {
        let total = min(staying + sums[INVOCATIONS].y, MAX_BALLS);
        ledger.old_count = count;
        ledger.old_start = ledger.start;
        ledger.count = total;
        ledger.start ^= select(0u, MAX_BALLS, any_landed);
        atomicStore(&ledger.any_landed, 0u);
        size_calls(total, select(0u, count, any_landed));
    }
}
