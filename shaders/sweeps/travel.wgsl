// Rows and bands as a sweep sees them. They are named by the direction of travel: in the fall sweep
// "ahead" is down. The importing shader says which sweep it is, with `fn falls() -> bool`.

#import gpu/planes
#import gpu/tick

// The same as `tick.bands`. With that for a loop's bound, lavapipe 22 would compile a sweep anew
// for each dispatch, which makes a small world ten times slower and leaks memory.
fn band_count() -> u32 {
    return arrayLength(&planes0) / tick.width;
}

// *Steps* count bands from the leading edge. One before the first or after the last gives a band
// outside the world.
fn band_at(step: u32) -> u32 {
    return select(step, tick.bands - 1u - step, falls());
}

// Shifts a mask ahead.
fn advance(rows: u32, by: u32) -> u32 {
    return select(rows >> by, rows << by, falls());
}

fn retreat(rows: u32, by: u32) -> u32 {
    return select(rows << by, rows >> by, falls());
}

fn advance_planes(planes: vec4<u32>, by: u32) -> vec4<u32> {
    return select(planes >> vec4(by), planes << vec4(by), falls());
}

fn retreat_planes(planes: vec4<u32>, by: u32) -> vec4<u32> {
    return select(planes << vec4(by), planes >> vec4(by), falls());
}

// The row of a band that the sweep comes to first, as a mask.
fn first_row() -> u32 {
    return advance(ALL, 31u);
}

fn last_row() -> u32 {
    return retreat(ALL, 31u);
}

// For each row, the bit of the row ahead of it, which for the first lies in the previous band.
fn row_ahead(rows: u32, previous_band: u32) -> u32 {
    return retreat(rows, 1u) | advance(previous_band, 31u);
}

fn row_behind(rows: u32, next_band: u32) -> u32 {
    return advance(rows, 1u) | retreat(next_band, 31u);
}

// A leaver takes the unbroken run behind it along.
//
//   followers  1 1 0 1 1 0      travel is to the right
//   leavers    0 0 0 0 0 1
//   result     0 0 0 1 1 1
fn with_followers(leavers: u32, followers: u32) -> u32 {
    var gone = leavers;
    var unbroken = followers;
#for rows in [1, 2, 4, 8, 16]
    gone |= unbroken & retreat(gone, {{ rows }});
    unbroken &= retreat(unbroken, {{ rows }});
#endfor
    return gone;
}

// Which rows of a column end up occupied, once the particles of `straight` have gone straight ahead
// where they can. `standing` is what all other moves have left, and `refilled` are the rows that a
// level move came into.
fn after_following(standing: u32, straight: u32, refilled: u32, previous_band: u32) -> u32 {
    let leavers = straight & ~row_ahead(standing, previous_band);
    let followers = straight & ~row_ahead(refilled, 0u);
    return (standing & ~with_followers(leavers, followers)) | refilled;
}
