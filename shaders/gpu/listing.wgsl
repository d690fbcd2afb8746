// What the kernels that fill worklists share. The order of a list varies from run to run, and no
// result depends on it.

#import gpu/worklists

fn list_on(side: u32) -> u32 {
    return select(call.list, call.second_list, side == SECOND_SIDE);
}

// Returns the item's position.
fn enlist(side: u32, item: u32) -> u32 {
    let list = list_on(side);
    let first_item = select(call.first_item, call.second_first_item, side == SECOND_SIDE);
    let position = atomicAdd(&work[list + LENGTH], 1u);
    atomicStore(&work[first_item + position], item);
    if position % call.batch == 0u {
        let workgroup = position / call.batch;
        atomicMax(&work[list + ACROSS], min(workgroup + 1u, DISPATCH_WIDTH));
        atomicMax(&work[list + DOWN], workgroup / DISPATCH_WIDTH + 1u);
    }
    return position;
}
