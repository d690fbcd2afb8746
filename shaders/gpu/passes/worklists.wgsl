// Lists of what is awake, so that a pass is dispatched over that alone.
//
// Each list has two headers, used on alternate ticks: three dispatch sizes, then the length.

#import gpu/tick
#import table

// What an invocation gets that is past the end of its list. It must write nothing: some drivers clamp an
// index that is out of range, and one that wraps round is in range.
const NO_ITEM: u32 = ALL;

#if LISTING
@resource var<storage, read_write> work: array<atomic<u32>>;
#elif HOT
// The latest two lists of even and odd bands, by turns. Each entry says whose it is, and when.
@resource var hot_list: texture_2d<u32>;

fn list_item(list: u32, workgroup: vec3<u32>, count: u32, nth: u32) -> u32 {
    let position = (workgroup.y * DISPATCH_WIDTH + workgroup.x) * count + nth;
    let entry = textureLoad(hot_list, hot_list_at(list, position), 0);
    return select(NO_ITEM, entry.x, all(entry.yzw == vec3(list, position, tick.now)));
}
#else
@resource var<storage, read> work: array<u32>;

// The `nth` item of a workgroup that has `count`.
fn list_item(list: u32, workgroup: vec3<u32>, count: u32, nth: u32) -> u32 {
    let position = (workgroup.y * DISPATCH_WIDTH + workgroup.x) * count + nth;
    return select(NO_ITEM, work[item_index(list, position)], position < work[header(list, tick.now) + 3u]);
}
#endif

fn header(list: u32, now: u32) -> u32 {
    return (list * 2u + now % 2u) * 4u;
}

fn hot_list_at(list: u32, position: u32) -> vec2<u32> {
    return texel_at(2u * position + list % 2u);
}

fn item_index(list: u32, position: u32) -> u32 {
    return LISTS * 8u + list * (tick.tiles + 1u) + position;
}
