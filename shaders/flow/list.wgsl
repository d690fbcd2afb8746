// Lists the segments that have an open end.

#import flow/layout
#import gpu/activity
#import gpu/listing
#import gpu/tick

// As layout.wgsl describes it.
@resource var<storage, read> outlets: array<u32>;

fn has_open_end(segment: u32) -> bool {
    return segment < tick.bands * segments_across() && outlets[segment] != 0u;
}

@compute @workgroup_size(WORKGROUP)
fn list_outlets(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    if has_open_end(id.x) {
        enlist(call.list, id.x);
    }
}

// A run may be as long as its row, so any laden tile in a band counts.
@compute @workgroup_size(WORKGROUP)
fn list_laden_outlets(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    if !has_open_end(id.x) {
        return;
    }
    let first = id.x / segments_across() * tick.strips;
    let end = first + tick.strips;
    var is_laden = false;
    for (var tile = first; tile < end && !is_laden; tile += 1u) {
        is_laden = may_contain(tile, CONTENTS, LADEN);
    }
    if is_laden {
        enlist(call.list, id.x);
    }
}
