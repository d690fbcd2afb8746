// Lists of what is awake in a large world, so that a kernel is dispatched over that alone.
//
// `work` starts with a header for each list: three dispatch sizes and the list's length. A list is
// named by the word at which its header starts. The items of all lists follow.

#import gpu/tick
#import table

// What an invocation gets that is past the end of its list. It must write nothing: some drivers
// clamp an index that is out of range, and one that wraps round is in range.
const NO_ITEM: u32 = ALL;

// A test of items says which *side* of a pair of lists an item belongs on. A single list takes
// both.
const NO_SIDE: u32 = 0u;
const FIRST_SIDE: u32 = 1u;
const SECOND_SIDE: u32 = 2u;

// The words of a header.
const ACROSS: u32 = 0u;
const DOWN: u32 = 1u;
const DEEP: u32 = 2u;
const LENGTH: u32 = 3u;

// The texture `copied_list` has the latest pair of lists by turns: one of even bands, one of odd.
fn copied_item_at(is_second: bool, position: u32) -> vec2<u32> {
    return texel_at(2u * position + u32(is_second));
}

// A texel has an item, and then this tag, by which a stale one is known.
fn copied_tag(list: u32, position: u32) -> vec3<u32> {
    return vec3(list, position, tick.now);
}

#if LISTING
@resource var<storage, read_write> work: array<atomic<u32>>;

fn empty_list(list: u32) {
#for word in ["ACROSS", "DOWN", "DEEP", "LENGTH"]
    atomicStore(&work[list + {{ word }}], {{ 1 if word == "DEEP" else 0 }}u);
#endfor
}
#elif CROWDED
@resource var copied_list: texture_2d<u32>;

fn list_item(position: u32) -> u32 {
    let texel = textureLoad(copied_list, copied_item_at(call.sides == SECOND_SIDE, position), 0);
    let item = texel.x;
    let tag = texel.yzw;
    return select(NO_ITEM, item, all(tag == copied_tag(call.list, position)));
}
#else
@resource var<storage, read> work: array<u32>;

fn list_item(position: u32) -> u32 {
    return select(NO_ITEM, work[call.first_item + position], position < work[call.list + LENGTH]);
}
#endif
