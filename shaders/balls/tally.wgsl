// Gives every ball that stays after a landing, or every cell that is about to be thrown, its place
// in the list: prefix sums in one workgroup. It also sizes the next dispatches and the draw call.

#import balls/calls
#import balls/ledger
#import gpu/scan
#import gpu/tick

const SCANNED: u32 = SHARING;

var<workgroup> all_staying: u32;

// The items that one invocation takes.
struct Share {
    start: u32,
    end: u32,
}

fn share_of(total: u32, me: u32) -> Share {
    let each = (total + SCANNED - 1u) / SCANNED;
    return Share(min(me * each, total), min((me + 1u) * each, total));
}

struct BallCounts {
    staying: u32,
    thrown: u32,
}

// The sums over the invocations before `me`.
fn counts_before(own: BallCounts, me: u32) -> BallCounts {
    let so_far = running_total(vec2(own.staying, own.thrown), me);
    return BallCounts(so_far.x - own.staying, so_far.y - own.thrown);
}

// Of `count` balls, those in one word of `ledger.winning` that do not land.
fn staying_in(word: u32, count: u32) -> u32 {
    return min(count - word * 32u, 32u) - countOneBits(atomicLoad(&ledger.winning[word]));
}

// After a landing, the list moves to the other half of its buffer, and `land` has work to do.
fn begin_new_list(old_count: u32, count: u32, any_landed: bool) {
    ledger.old_count = old_count;
    ledger.old_start = ledger.start;
    ledger.count = count;
    ledger.start ^= select(0u, MAX_BALLS, any_landed);
    atomicStore(&ledger.any_landed, 0u);
    size_calls(count, select(0u, old_count, any_landed));
}

fn tally(item: u32, me: u32) {
    let is_last = me == SCANNED - 1u;
    let count = ledger.count;
    let any_landed = atomicLoad(&ledger.any_landed) != 0u;
    let any_thrown = atomicLoad(&ledger.throwing) == tick.now;
    let words = share_of((count + 31u) / 32u, me);
    let tiles = share_of(tick.tiles, me);

    var own: BallCounts;
    if any_landed {
        for (var word = words.start; word < words.end; word += 1u) {
            own.staying += staying_in(word, count);
        }
    }
    if any_thrown {
        for (var tile = tiles.start; tile < tiles.end; tile += 1u) {
            own.thrown += atomicLoad(&ledger.tiles[tile].thrown);
        }
    }
    let before = counts_before(own, me);
    if is_last {
        all_staying = select(count, before.staying + own.staying, any_landed);
    }
    workgroupBarrier();
    storageBarrier();

    if any_landed {
        var id = before.staying;
        for (var word = words.start; word < words.end; word += 1u) {
            ledger.staying_before[word] = id;
            id += staying_in(word, count);
            ledger.landing[word] = atomicExchange(&ledger.winning[word], 0u);
        }
    }
    var next_id = all_staying + before.thrown;
    if any_thrown {
        for (var tile = tiles.start; tile < tiles.end; tile += 1u) {
            ledger.tiles[tile].first = next_id;
            next_id += atomicExchange(&ledger.tiles[tile].thrown, 0u);
            ledger.tiles[tile].throwers = atomicExchange(&ledger.tiles[tile].sources, 0u);
        }
    }
    if is_last {
        begin_new_list(count, min(next_id, MAX_BALLS), any_landed);
    }
}
