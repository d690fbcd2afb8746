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

fn is_odd_segment(at: vec2<i32>, slot: u32) -> bool {
    // How far the rope goes on: along the row, and along the column.
    var runs = vec2(1);
    var open = 15u;
    for (var n = 1; n <= 2 * i32(SEGMENT_LENGTH) && open != 0u; n += 1) {
#for edge in range(4)
        let other{{ edge }} = at + vec2<i32>(step_across({{ edge }}u)) * n;
        if !has_row(rows_of(word_if_inside(other{{ edge }}), slot), other{{ edge }}.y) {
            open &= ~{{ 2 ** edge }}u;
        }
        runs[{{ edge % 2 }}] += i32((open >> {{ edge }}u) & 1u);
#endfor
    }
    return u32(select(at.y, at.x, runs.x > 2 * runs.y)) / SEGMENT_LENGTH % 2u == 1u;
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
    var waiting = fresh;
    for (var rest = select(0u, fresh, kind == PART_ROPE); rest != 0u; rest &= rest - 1u) {
        waiting ^= select(rest & (0u - rest), 0u, is_odd_segment(first_of(rest, top), slot));
    }
    if fresh != 0u {
        let is_early = waiting != fresh || repainted != 0u || touches_plain(top, waiting);
        let kinds = select(0u, 1u << kind, waiting != 0u);
        atomicOr(&activity[tile_word(0u, AWAITED)], kinds | select(0u, TOO_EARLY, is_early));
    }
    return waiting;
}
