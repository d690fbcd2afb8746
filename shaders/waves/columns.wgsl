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
//   bits   31, 30   29     28        27 to 22    21 to 16   15 to 5   4 to 0
//          ends     jets   is foot   thickness   life       depth     row
const DEPTH_BIT: u32 = 5u;
const LIFE_BIT: u32 = 16u;
const THICKNESS_BIT: u32 = 22u;
const IS_FOOT: u32 = 1u << 28u;
const JETS: u32 = 1u << 29u;
const_assert DEEPEST_COLUMN < 2048u && WAVE_LIFE < 64u && THICKEST < 64u;

// The survey found an end on that side. Its link may since have been outbid.
fn has_end_bit(side: i32) -> u32 {
    return select(1u << 30u, 1u << 31u, side > 0);
}

// A side has a *link*, whose kind comes first so that `atomicMax` finds the best. Its low bits end
// up with the cells that cross it.
//
//   bits      31, 30   29 to 22    21 to 14                      13 to 0
//   RESTING   1        distance    row, among those of the lid
//   END       2        is ledge, and then the fall
//   TO        3        nearness    bands further down, plus 128  cells to the right, signed
const WALL: u32 = 0u;
const RESTING: u32 = 1u;
const END: u32 = 2u;
const TO: u32 = 3u;
const CROSSING_BITS: u32 = 14u;
const_assert HIGHEST_CLIFF + LEDGE_DROP < 127u * 32u && LONGEST_LID < 256u;

struct Link {
    kind: u32,
    high: u32,
    low: u32,
}

fn packed_link(link: Link) -> u32 {
    return (link.kind << 30u) | (link.high << 22u) | (link.low << CROSSING_BITS);
}

fn link_from(side_word: u32) -> Link {
    return Link(side_word >> 30u, (side_word >> 22u) % 256u, (side_word >> CROSSING_BITS) % 256u);
}

// With a fall of 0, it is a wall.
fn end_link(is_ledge: bool, fall: i32) -> Link {
    let high = (u32(is_ledge) << 7u) | (u32(fall) / 256u);
    return Link(select(WALL, END, fall > 0), high, u32(fall) % 256u);
}

fn is_over_ledge(end: Link) -> bool {
    return end.high >= 128u;
}

fn fall_of(end: Link) -> i32 {
    return i32(end.high % 128u * 256u + end.low);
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

fn link_between(own: Place, other: Place) -> Link {
    return Link(TO, LONGEST_LID - u32(abs(i32(other.x) - i32(own.x))), other.y + 128u - own.y);
}

fn target_of(link: Link, own: Place, side: i32) -> Place {
    return own + Place(u32(side * i32(LONGEST_LID - link.high)), link.low - 128u);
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
    return i32((shape >> DEPTH_BIT) % 2048u);
}

fn life_of(shape: u32) -> i32 {
    return i32((shape >> LIFE_BIT) % 64u);
}

// Has the tiles surveyed to which a wave at `top` may spread.
fn keep_rolling(top: vec2<i32>) {
    let x = u32(top.x);
    const_assert SAME_SURFACE == 32u;
    mark_around(ROLLING, max(x, WAVE_REACH) - WAVE_REACH, x + WAVE_REACH, u32(top.y) / 32u, ALL);
}
