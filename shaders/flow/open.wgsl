// The test for the segments that have an open end, and may have something to give to it. Most ends
// of a cloud or of falling grains have nothing.

#import flow/runs
#import gpu/worklists

fn wants_any_from(item: u32) -> bool {
    return true;
}

fn may_be_wanted(segment: u32) -> bool {
    return outlets[segment] != 0u;
}

fn may_give(group: u32, band: u32) -> bool {
    let index = support_index(group, band);
    let if_supported = select(GIVES_IF_SUPPORTED, 0u, supports[index].from_below.backed == 0u);
    let if_trapped = select(GIVES_IF_TRAPPED, 0u, supports[index].from_above.backed == 0u);
    return (supports[index].giving & (MAY_GIVE | if_supported | if_trapped)) != 0u;
}

fn side_of(segment: u32) -> u32 {
    let first = segment % segments_across() * SEGMENT_GROUPS;
    let end = min(first + SEGMENT_GROUPS + 1u, groups_across());
    var is_found = false;
    for (var group = max(first, 1u) - 1u; group < end && !is_found; group += 1u) {
        is_found = may_give(group, segment / segments_across());
    }
    return select(NO_SIDE, FIRST_SIDE, is_found);
}
