// The entry point of every kernel. It finds the *items* that a workgroup is to take, and calls the
// kernel's function for each. src/gpu/items.rs says how a kernel declares them.

#import gpu/worklists

// A workgroup takes BATCH items at once, and SHARING invocations take each.
const WORKGROUP_SIZE: u32 = BATCH * SHARING;

// Within its workgroup, for a kernel that has its item to itself and so is not told.
var<private> invocation_index: u32;

fn take_item(item: u32, invocation: u32) {
    invocation_index = invocation;
    {{ function }}(item{{ ", invocation" if SHARING > 1 else "" }});
}

#if SEARCHING
// The items that this workgroup has found to be wanted.
var<workgroup> own_items: array<u32, WORKGROUP_SIZE * TESTS>;
var<workgroup> own_items_so_far: atomic<u32>;
var<workgroup> own_item_count: u32;

// The workgroups are dealt the candidates like cards, HAND at a time, so that a busy corner of the
// world is shared out. Returns whether a later one could pass.
fn test_candidate(workgroup: u32, nth: u32) -> bool {
    let item = (workgroup + nth / HAND * call.workgroups) * HAND + nth % HAND;
    let is_candidate = item < call.candidates && wants_any_from(item);
    if is_candidate && may_be_wanted(item) && (side_of(item) & call.sides) != 0u {
        own_items[atomicAdd(&own_items_so_far, 1u)] = item;
    }
    return is_candidate;
}

// Each invocation tests up to TESTS candidates. Returns the number that passed, which is uniform.
fn search(workgroup: u32, invocation: u32) -> u32 {
    if invocation == 0u {
        atomicStore(&own_items_so_far, 0u);
    }
    workgroupBarrier();
#if TESTS == 1
    test_candidate(workgroup, invocation);
#else
    var nth = invocation;
    loop {
        let goes_on = test_candidate(workgroup, nth);
        nth += WORKGROUP_SIZE;
        if !goes_on || nth >= WORKGROUP_SIZE * TESTS {
            break;
        }
    }
#endif
    workgroupBarrier();
    // Safari 26 has no uniform load of an atomic, so the count goes through a plain variable.
    if invocation == 0u {
        own_item_count = atomicLoad(&own_items_so_far);
    }
    return workgroupUniformLoad(&own_item_count);
}

fn run_workgroup(workgroup: u32, invocation: u32) {
    let count = search(workgroup, invocation);
    if count == 0u {
        return;
    }
    // It tests at the bottom, since lavapipe runs the body of a `for` once more than it is asked.
    var first = 0u;
    loop {
#if BATCH == 1
        // The kernel's barriers may depend on its item.
        take_item(workgroupUniformLoad(&own_items[first]), invocation);
#else
        let nth = first + invocation / SHARING;
        let item = own_items[nth % (WORKGROUP_SIZE * TESTS)];
        take_item(select(NO_ITEM, item, nth < count), invocation);
        workgroupBarrier();
#endif
        first += BATCH;
        if first >= count {
            break;
        }
    }
}
#else
fn run_workgroup(workgroup: u32, invocation: u32) {
    let position = workgroup * BATCH{{ " + invocation / SHARING" if BATCH > 1 else "" }};
    take_item({{ "list_item(position)" if LISTED else "position" }}, invocation);
}
#endif

@compute @workgroup_size(WORKGROUP_SIZE)
fn run_{{ function }}(
    @builtin(workgroup_id) id: vec3<u32>,
#if SHUFFLING
    @builtin(num_workgroups) dispatched: vec3<u32>,
#endif
    @builtin(local_invocation_index) invocation: u32,
) {
    let workgroup = id.y * DISPATCH_WIDTH + id.x;
#if SHUFFLING
    // Multiplying by a prime that is larger than the count gives each number once.
    let count = dispatched.x * dispatched.y;
    run_workgroup(count - 1u - workgroup * (2654435761u % count) % count, invocation);
#else
    run_workgroup(workgroup, invocation);
#endif
}
