// How the survey lays out what it finds. A *group* is 32 columns, and a *segment* is
// SEGMENT_GROUPS groups of one band. A mask here has a bit for each column of a group.
//
// - `runs` has a `GroupRow` for each row of each group.
// - `supports` has a `Support` for each group of each band.
// - `outlets` has a word for each segment, with a bit for each group that has an open end. Then,
//   for each group across the world, the tick on which any band of it was last surveyed.

#import gpu/tick

struct GroupRow {
    // What lies between a cell and its left neighbour:
    //
    //   rightward  leftward
    //       1         1       both are in one run
    //       1         0       the neighbour may flow into the cell
    //       0         1       the cell may flow into the neighbour
    //       0         0       nothing
    rightward: u32,
    leftward: u32,
    // Whether the cell may leave its run, as two bits. `leavers` reads them.
    //
    //   low  high
    //    1    0      it may
    //    0    1      it may if the band below supports it
    //    1    1      it may if the band above traps it
    //    0    0      it may not
    leaving_low: u32,
    leaving_high: u32,
}

// What keeps columns in place from one side: from below what rests on the floor, and from above the
// gas that is trapped under a roof.
struct Backing {
    // The columns that back the next band by themselves, and those that do if they are backed.
    firm: u32,
    passing: u32,
    // The columns that the band before backs. `carry_support` works it out from the other two.
    backed: u32,
}

struct Support {
    from_below: Backing,
    from_above: Backing,
    // Whether the group may have a giver for a run that ends in or next to it, as the flags below.
    giving: u32,
}
const_assert SUPPORT_WORDS == 7u;

// Some cell may leave, or a run goes right across the group and so may have one further off.
const MAY_GIVE: u32 = 1u;
const GIVES_IF_SUPPORTED: u32 = 2u;
const GIVES_IF_TRAPPED: u32 = 4u;

// The cells that are in one run with their left neighbour.
fn joined_cells(row: GroupRow) -> u32 {
    return row.rightward & row.leftward;
}

fn leavers(row: GroupRow, backed_from_below: u32, backed_from_above: u32) -> u32 {
    let always = row.leaving_low & ~row.leaving_high;
    let if_supported = row.leaving_high & ~row.leaving_low;
    let if_trapped = row.leaving_low & row.leaving_high;
    return always | (if_supported & backed_from_below) | (if_trapped & backed_from_above);
}

// A group is as wide as a square.
fn groups_across() -> u32 {
    return tick.squares_across;
}

fn segments_across() -> u32 {
    return (groups_across() + SEGMENT_GROUPS - 1u) / SEGMENT_GROUPS;
}

fn support_index(group: u32, band: u32) -> u32 {
    return band * groups_across() + group;
}

fn row_index(group: u32, y: u32) -> u32 {
    return support_index(group, y / 32u) * 32u + y % 32u;
}

fn surveyed_word(group: u32) -> u32 {
    return tick.bands * segments_across() + group;
}
