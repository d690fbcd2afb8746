// Which cells of a word wait to be fitted. The rule is in src/systems/collapse/cpu/fitting.rs.

#import collapse/matter
#import gpu/activity
#import gpu/edges
#import gpu/planes
#import gpu/traits
#import records/part

fn word_if_inside(at: vec2<i32>) -> Word {
    return load_if(is_in_grid(at), index_at(at));
}

// Of the word that a cell is in: the rows of one material, and those of all other solids.
fn own_and_other_solids(at: vec2<i32>, slot: u32) -> vec2<u32> {
    let cells = word_if_inside(at);
    let own = rows_of(cells, slot);
    return vec2(own, occupied(cells) & ~own & ~rows_with(cells, LOOSE | FLASH | FLAME));
}

// Those of a square's `rows`, which are in the word at `top`, that are of an odd segment.
fn odd_rows(top: vec2<i32>, rows: u32, slot: u32) -> u32 {
    const LENGTH = i32(SEGMENT_LENGTH);
    const MARGIN = i32(SEGMENT_MARGIN);
    const_assert LENGTH + 2 * MARGIN == 32;
    let square = first_of(rows, top) / LENGTH;
    let bounds = Bounds(square * LENGTH, square * LENGTH + LENGTH - 1);
    var columns_used = 0u;
    var rows_used = 0u;
    var spliced = 0u;
    // The rope of the square in the column before, and the other solids there.
    var before = vec2(0u);
    for (var at = bounds.low - MARGIN; at.x <= bounds.high.x + MARGIN; at.x += 1) {
        let upper = own_and_other_solids(at, slot);
        let lower = own_and_other_solids(at + vec2(0, 32), slot);
        let rope = rows_from(at.y, upper.x, lower.x);
        let others = rows_from(at.y, upper.y, lower.y);
        let inner = rope & rows_in(bounds, at);
        columns_used += u32(rope != 0u);
        rows_used |= rope;
        spliced |= (inner & ((others << 1u) | (others >> 1u) | before.y)) | (others & before.x);
        before = vec2(inner, others);
    }
    let along = select(square.y, square.x, columns_used > countOneBits(rows_used));
    return select(0u, rows, (along & 1) == 1 && spliced == 0u);
}

fn unheld_rows(top: vec2<i32>) -> u32 {
    return ~(holds_at(top, HELD_PLANE) | holds_at(top, OWNED_PLANE));
}

// The new solids that make no joints.
fn plain_rows(top: vec2<i32>) -> u32 {
    let cells = word_if_inside(top);
    var plain = 0u;
    var rest = occupied(cells) & unheld_rows(top);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let is_movable = (trait_bits(slot) & (LOOSE | ANCHORED | FLASH | FLAME)) == 0u;
        plain |= select(0u, rows, is_movable && part_record(slot).kind == 0u);
        rest ^= rows;
    }
    return plain;
}

fn touches_plain(top: vec2<i32>, rows: u32) -> bool {
    let own = plain_rows(top);
    var touching = 0u;
    for (var edge = 0u; edge < 4u; edge += 1u) {
        touching |= facing(own, plain_rows(top + vec2<i32>(step_across(edge)) * vec2(1, 32)), edge);
    }
    return (touching & rows) != 0u;
}

// Of the `rows` that have a part which makes joints, those that wait. It reports them too.
fn waiting_rows(top: vec2<i32>, slot: u32, rows: u32) -> u32 {
    let kind = part_record(slot).kind;
    let repainted = select(rows & holds_at(top, REPAINTED_PLANE), 0u, kind == PART_ROPE);
    let fresh = (rows & unheld_rows(top)) | repainted;
    var waiting = select(fresh, 0u, kind == PART_ROPE);
    var rest = fresh ^ waiting;
    while rest != 0u {
        let first = first_of(rest, top);
        let last = vec2(top.x, (first.y / i32(SEGMENT_LENGTH) + 1) * i32(SEGMENT_LENGTH) - 1);
        let in_square = rest & rows_in(Bounds(first, last), top);
        waiting |= odd_rows(top, in_square, slot);
        rest ^= in_square;
    }
    if fresh != 0u {
        let is_early = waiting != fresh || repainted != 0u || touches_plain(top, waiting);
        let kinds = select(0u, 1u << kind, waiting != 0u);
        atomicOr(&activity[tile_word(0u, AWAITED)], kinds | select(0u, TOO_EARLY, is_early));
    }
    return waiting;
}
