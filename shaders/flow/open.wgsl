// The test for the segments that have an open end.

#import flow/runs
#import gpu/worklists

fn wants_any() -> bool {
    return true;
}

fn may_be_wanted(segment: u32) -> bool {
    return outlets[segment] != 0u;
}

fn side_of(segment: u32) -> u32 {
    return FIRST_SIDE;
}
