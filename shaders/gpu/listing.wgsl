// What the kernels that fill worklists share. The order of a list varies from run to run, and no
// result depends on it.
//
// Such a kernel fills `call.list`. Where it fills a pair, the other is `call.second_list`.

#import gpu/activity
#import gpu/tick
#import gpu/worklists

// Returns the item's position.
fn enlist(list: u32, item: u32) -> u32 {
    let start = header(list, tick.now);
    let position = atomicAdd(&work[start + LENGTH], 1u);
    atomicStore(&work[item_index(list, position)], item);
    if position % call.per_workgroup == 0u {
        let workgroup = position / call.per_workgroup;
        atomicMax(&work[start + ACROSS], min(workgroup + 1u, DISPATCH_WIDTH));
        atomicMax(&work[start + DOWN], workgroup / DISPATCH_WIDTH + 1u);
    }
    return position;
}

fn clear_for_next_tick(invocation: u32) {
    if invocation < 2u * HEADER_WORDS {
        let list = select(call.list, call.second_list, invocation >= HEADER_WORDS);
        let word = invocation % HEADER_WORDS;
        atomicStore(&work[header(list, tick.now + 1u) + word], u32(word == DEEP));
    }
}

// A bit for each of LISTED_TOGETHER tiles from `first` on in which either of two marks is at most
// `patience` ticks old. Most have none, so this is all that they cost.
fn fresh_tiles(first: u32, marks: vec2<u32>, patience: u32) -> u32 {
    let starts = vec2(tile_word(first, marks.x), tile_word(first, marks.y));
    let count = min(tick.tiles - min(first, tick.tiles), LISTED_TOGETHER);
    let now = tick.now;
    var fresh = 0u;
    for (var n = 0u; n < count; n += 1u) {
        let ticks = vec2(atomicLoad(&activity[starts.x + n]), atomicLoad(&activity[starts.y + n]));
        fresh |= u32(min(now - ticks.x, now - ticks.y) <= patience) << n;
    }
    return fresh;
}
