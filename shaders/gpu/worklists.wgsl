// Lists of what is awake, so that a kernel is dispatched over that alone.
//
// A list is named by the place in `work` at which it starts. It has two headers, used on alternate
// ticks, and then its items. A header is three dispatch sizes and the list's length.

#import gpu/tick
#import table

// What an invocation gets that is past the end of its list. It must write nothing: some drivers
// clamp an index that is out of range, and one that wraps round is in range.
const NO_ITEM: u32 = ALL;

// The words of a header.
const ACROSS: u32 = 0u;
const DOWN: u32 = 1u;
const DEEP: u32 = 2u;
const LENGTH: u32 = 3u;

fn header(list: u32, now: u32) -> u32 {
    return list + now % 2u * HEADER_WORDS;
}

fn item_index(list: u32, position: u32) -> u32 {
    return list + 2u * HEADER_WORDS + position;
}

// The texture `copied_list` has the latest pair of lists by turns: one of even bands, one of odd.
fn copied_item_at(is_second: bool, position: u32) -> vec2<u32> {
    return texel_at(2u * position + u32(is_second));
}

// A texel has an item, and then this tag, by which a stale one is known.
fn copied_tag(list: u32, position: u32) -> vec3<u32> {
    return vec3(list, position, tick.now);
}

fn list_position(workgroup: vec3<u32>, count: u32, nth: u32) -> u32 {
    return (workgroup.y * DISPATCH_WIDTH + workgroup.x) * count + nth;
}

#if LISTING
@resource var<storage, read_write> work: array<atomic<u32>>;
#elif CROWDED
@resource var copied_list: texture_2d<u32>;

fn list_item(workgroup: vec3<u32>, count: u32, nth: u32) -> u32 {
    let position = list_position(workgroup, count, nth);
    let texel = textureLoad(copied_list, copied_item_at(call.is_second_list != 0u, position), 0);
    let item = texel.x;
    let tag = texel.yzw;
    return select(NO_ITEM, item, all(tag == copied_tag(call.list, position)));
}
#else
@resource var<storage, read> work: array<u32>;

// The `nth` item of a workgroup that has `count`.
fn list_item(workgroup: vec3<u32>, count: u32, nth: u32) -> u32 {
    let position = list_position(workgroup, count, nth);
    let length = work[header(call.list, tick.now) + LENGTH];
    return select(NO_ITEM, work[item_index(call.list, position)], position < length);
}
#endif
