// The columns in motion, as the kernels of waves pass them on. The same as `Column` and `Link` in
// src/systems/waves/cpu/.

#import gpu/activity
#import gpu/components/storage
#import waves/field

// Once the lakes are done with `moves`, it has four words for each of the grid's, in the tiles that
// are WAVY: a wave's motion, the column's shape, and its left and right side.
const MOTION: u32 = 0u;
const SHAPE: u32 = 1u;
const LEFT_SIDE: u32 = 2u;

// A shape is 0 if the word has no column.
//
//   bits   28, 27   26     25        24 to 19    18 to 13   12 to 5   4 to 0
//          ends     jets   is foot   thickness   life       depth     row
const DEPTH_BIT: u32 = 5u;
const LIFE_BIT: u32 = 13u;
const THICKNESS_BIT: u32 = 19u;
const IS_FOOT: u32 = 1u << 25u;
const JETS: u32 = 1u << 26u;
const_assert DEEPEST_COLUMN < 256u && WAVE_LIFE < 64u && THICKEST < 64u;

// The survey found an end on that side. Its link may since have been outbid.
fn has_end_bit(side: i32) -> u32 {
    return select(1u << 27u, 1u << 28u, side > 0);
}

// A side has a *link*, whose kind comes first so that `atomicMax` finds the best. Its low bits end
// up with the cells that cross it.
//
//   bits      31, 30   29 to 21    20 to 11                      10 to 0
//   RESTING   1        distance    row, among those of the lid
//   END       2        is ledge    fall
//   TO        3        nearness    band                          cells to the right, signed
const WALL: u32 = 0u;
const RESTING: u32 = 1u;
const END: u32 = 2u;
const TO: u32 = 3u;
const CROSSING_BITS: u32 = 11u;

struct Link {
    kind: u32,
    high: u32,
    low: u32,
}

fn packed_link(link: Link) -> u32 {
    return (link.kind << 30u) | (link.high << 21u) | (link.low << CROSSING_BITS);
}

fn link_from(side_word: u32) -> Link {
    return Link(side_word >> 30u, (side_word >> 21u) % 512u, (side_word >> CROSSING_BITS) % 1024u);
}

fn crossing_from(side_word: u32) -> i32 {
    return i32(side_word << (32u - CROSSING_BITS)) >> (32u - CROSSING_BITS);
}

// A word of the grid: its column and its band.
alias Place = vec2<u32>;

fn place_in_tile(tile: u32, column: u32) -> Place {
    return Place(tile % tick.strips * BLOCK_WIDTH + column, tile / tick.strips);
}

fn place_of(cell: vec2<i32>) -> Place {
    return Place(u32(cell.x), u32(cell.y >> 5u));
}

fn column_word(place: Place, word: u32) -> u32 {
    return 4u * padded_index(place.x, place.y) + word;
}

fn side_index(place: Place, side: i32) -> u32 {
    return column_word(place, LEFT_SIDE + u32(side > 0));
}

fn side_at(place: Place, side: i32) -> u32 {
    return atomicLoad(&moves[side_index(place, side)]);
}

fn target_of(link: Link, x: u32, side: i32) -> Place {
    return Place(x + u32(side * i32(LONGEST_LID - link.high)), link.low);
}

fn is_wavy(place: Place) -> bool {
    return has_word_at(place.x, place.y) && age(tile_of(place.x, place.y), WAVY) == 0u;
}

// For any word.
fn shape_at(place: Place) -> u32 {
    if !is_wavy(place) {
        return 0u;
    }
    return atomicLoad(&moves[column_word(place, SHAPE)]);
}

fn top_row(shape: u32, band: u32) -> i32 {
    return i32(band * 32u + shape % 32u);
}

fn depth_of(shape: u32) -> i32 {
    return i32((shape >> DEPTH_BIT) % 256u);
}

fn life_of(shape: u32) -> i32 {
    return i32((shape >> LIFE_BIT) % 64u);
}

// Has the tiles surveyed to which a wave at `top` may spread.
fn keep_rolling(top: vec2<i32>) {
    let x = u32(top.x);
    let row = u32(top.y) % 32u;
    let rows = 2u | u32(row < SAME_SURFACE) | (u32(row + SAME_SURFACE >= 32u) << 31u);
    mark_around(ROLLING, max(x, WAVE_REACH) - WAVE_REACH, x + WAVE_REACH, u32(top.y) / 32u, rows);
}
