// Lists the candidates that pass a test. The test's own file gives three functions:
//
// - `wants_any_from(item) -> bool` is false if no candidate from that one on is worth a look.
// - `may_be_wanted(item) -> bool` is quick, and turns most candidates down.
// - `side_of(item) -> u32` decides about the others.

#import gpu/listing

@resource var copied_list: texture_storage_2d<rgba32uint, write>;

// An invocation takes LISTED_TOGETHER candidates.
fn list_items(invocation: u32) {
    let first = invocation * LISTED_TOGETHER;
    let end = select(0u, min(first + LISTED_TOGETHER, call.candidates), wants_any_from(first));
    var likely = 0u;
    for (var item = first; item < end; item += 1u) {
        likely |= u32(may_be_wanted(item)) << (item - first);
    }
    for (; likely != 0u; likely &= likely - 1u) {
        let item = first + firstTrailingBit(likely);
        let side = side_of(item);
        if side != NO_SIDE {
            let position = enlist(side, item);
#if COPYING
            let texel = copied_item_at(side == SECOND_SIDE, position);
            textureStore(copied_list, texel, vec4(item, copied_tag(list_on(side), position)));
#endif
        }
    }
}
