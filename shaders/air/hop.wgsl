// Makes the hops. A workgroup takes a block, which is a tile shifted left and up, and an invocation
// a column of it. A block lies in two bands, so even and odd ones take turns. The rule is in
// src/systems/air/cpu/hopping.rs.

#import air/hops
#import gpu/activity
#import gpu/bundle
#import gpu/planes
#import gpu/worklists

@resource var<storage, read> moves: array<Quad>;

const_assert HOP == 2u;

// The columns pass things to each other through these, by turns. Each has blank columns at both
// ends, which stand for the seams.
const MARGIN: u32 = 2u * HOP;
var<workgroup> first_line: array<Quad, BLOCK_WIDTH + 2u * MARGIN>;
var<workgroup> second_line: array<Quad, BLOCK_WIDTH + 2u * MARGIN>;
var<workgroup> any_wanted: atomic<u32>;
var<workgroup> is_busy: u32;

#for line in ["first", "second"]
fn from_{{ line }}(column: u32, offset: i32) -> vec4<u32> {
    return from_quad({{ line }}_line[i32(column + MARGIN) + offset]);
}

#endfor
// One column of a block. It may be outside the world.
struct Column {
    x: u32,
    // Its lower band.
    band: u32,
    index: u32,
}

fn joined(upper: vec4<u32>, lower: vec4<u32>) -> vec4<u32> {
    return (lower << vec4(tick.hop_shift)) | ((upper >> vec4(1u)) >> vec4(31u - tick.hop_shift));
}

fn in_upper_band(rows: vec4<u32>) -> vec4<u32> {
    return (rows << vec4(1u)) << vec4(31u - tick.hop_shift);
}

fn in_lower_band(rows: vec4<u32>) -> vec4<u32> {
    return rows >> vec4(tick.hop_shift);
}

// A word that was not surveyed is out of any particle's reach, and counts as fixed.
fn hops_in(x: u32, band: u32) -> vec4<u32> {
    if x >= tick.width || band >= tick.bands || age(tile_of(x, band), AIRED) != 0u {
        return vec4(0u, 0u, ALL, ALL);
    }
    return word_hops(from_quad(moves[word_index(x, band)]));
}

// The particles that leave a column toward its start, which is left or up, and toward its end.
struct Leavers {
    back: u32,
    forth: u32,
}

fn vertical_leavers(wanted: Leavers, empty: u32, fixed: u32) -> Leavers {
    var up = wanted.back & ~(wanted.forth << 4u) & ~(fixed << 1u);
    var down = wanted.forth & ~(wanted.back >> 4u) & ~(fixed >> 1u);
    var gone = Leavers(up & (empty << 2u), down & (empty >> 2u));
    // Each takes the unbroken line behind it along.
#for rows in [2, 4, 8, 16]
    gone.back |= up & (gone.back << {{ rows }});
    gone.forth |= down & (gone.forth >> {{ rows }});
    up &= up << {{ rows }};
    down &= down >> {{ rows }};
#endfor
    return gone;
}

fn after_vertical(planes: vec4<u32>, gone: Leavers) -> vec4<u32> {
    let staying = planes & vec4(~(gone.back | gone.forth));
    let risen = (planes & vec4(gone.back)) >> vec4(HOP);
    return staying | risen | ((planes & vec4(gone.forth)) << vec4(HOP));
}

// Every invocation must call this.
fn sideways_leavers(column: u32, wanted: Leavers, empty: u32, fixed: u32) -> Leavers {
    first_line[column + MARGIN] = to_quad(vec4(wanted.back, wanted.forth, fixed, 0u));
    workgroupBarrier();
    var waiting = Leavers(
        wanted.back & ~from_first(column, -4).y & ~from_first(column, -1).z,
        wanted.forth & ~from_first(column, 4).x & ~from_first(column, 1).z,
    );
    second_line[column + MARGIN] = to_quad(vec4(waiting.back, empty, waiting.forth, empty));
    workgroupBarrier();
    // A particle goes if the line that it is in ends at an empty cell.
    var gone: Leavers;
    for (var way = i32(HOP); (waiting.back | waiting.forth) != 0u; way += i32(HOP)) {
        let left = from_second(column, max(-way, -i32(column + HOP))).xy;
        let right = from_second(column, min(way, i32(BLOCK_WIDTH - column))).zw;
        gone.back |= waiting.back & left.y;
        gone.forth |= waiting.forth & right.y;
        waiting = Leavers(waiting.back & left.x, waiting.forth & right.x);
    }
    return gone;
}

// What happens to a column. Particles arrive from the left and from the right.
struct Traffic {
    vertical: Leavers,
    sideways: Leavers,
    from_left: u32,
    from_right: u32,
    // All rows that a particle leaves or comes to.
    touched: u32,
}

// Every invocation must call this.
fn traffic_of(column: u32, wanted: vec4<u32>, empty: u32, fixed: u32) -> Traffic {
    let vertical = vertical_leavers(Leavers(wanted.z, wanted.w), empty, fixed);
    let moved = after_vertical(vec4(wanted.xy, ~empty, 0u), vertical);
    let sideways = sideways_leavers(column, Leavers(moved.x, moved.y), ~moved.z, fixed);
    first_line[column + MARGIN] = to_quad(vec4(sideways.back, sideways.forth, 0u, 0u));
    workgroupBarrier();
    let from_left = from_first(column, -2).y;
    let from_right = from_first(column, 2).x;
    let touched = vertical.back | vertical.forth | (vertical.back >> HOP) | (vertical.forth << HOP)
        | sideways.back | sideways.forth | from_left | from_right;
    return Traffic(vertical, sideways, from_left, from_right, touched);
}

// Every invocation must call this. The layer starts at `start`.
fn move_layer(own: Column, traffic: Traffic, start: u32) {
    let touched = vec4(traffic.touched);
    let has_upper = in_upper_band(touched).x != 0u;
    let has_lower = in_lower_band(touched).x != 0u;
    let lower_index = start + word_index(own.x, own.band);
    let upper = load_if(has_upper, lower_index - tick.width).layers[0];
    let lower = load_if(has_lower, lower_index).layers[0];
    let before = joined(upper, lower);
    let planes = after_vertical(before, traffic.vertical);
    second_line[own.index + MARGIN] = to_quad(planes);
    workgroupBarrier();
    let after = (planes & vec4(~(traffic.sideways.back | traffic.sideways.forth)))
        | (from_second(own.index, -2) & vec4(traffic.from_left))
        | (from_second(own.index, 2) & vec4(traffic.from_right));
    if has_upper {
        store(lower_index - tick.width, Word(array(upper ^ in_upper_band(before ^ after))));
    }
    if has_lower {
        store(lower_index, Word(array(lower ^ in_lower_band(before ^ after))));
    }
    workgroupBarrier();
}

// Every invocation must call this.
fn is_true_for_any(column: u32, is_true: bool) -> bool {
    if is_true {
        atomicStore(&any_wanted, 1u);
    }
    workgroupBarrier();
    if column == 0u {
        is_busy = atomicExchange(&any_wanted, 0u);
    }
    return workgroupUniformLoad(&is_busy) != 0u;
}

fn hop_in_block(own: Column) {
    let hops = joined(hops_in(own.x, own.band - 1u), hops_in(own.x, own.band));
    let empty = hops.x & hops.y;
    let fixed = hops.z & hops.w;
    let wanted = hops & vec4(~(empty | fixed));
    if !is_true_for_any(own.index, any_of(wanted) != 0u) {
        return;
    }
    let traffic = traffic_of(own.index, wanted, empty, fixed);
    for (var rest = call.layers; rest != 0u; rest &= rest - 1u) {
        move_layer(own, traffic, start_of_first(rest));
    }
    let touched = vec4(select(0u, traffic.touched, has_first_layer()));
    wake_around(own.x, own.x, own.band - 1u, in_upper_band(touched).x);
    wake_around(own.x, own.x, own.band, in_lower_band(touched).x);
}

// The shift leaves a part of the last tiles over, so those also take the blocks beyond them.
fn hop(tile: u32, column: u32) {
    let own = surroundings(tile);
    let is_due = tile != NO_ITEM && own.at.y % 2u == call.parity;
    let blocks = select(vec2(0u), 1u + vec2<u32>(own.at == own.last), is_due);
    if column < MARGIN {
#for line in ["first", "second"]
        {{ line }}_line[column] = Quad();
        {{ line }}_line[column + MARGIN + BLOCK_WIDTH] = Quad();
#endfor
    }
    if column == 0u {
        atomicStore(&any_wanted, 0u);
    }
    for (var nth = 0u; nth < blocks.x * blocks.y; nth += 1u) {
        let block = own.at + vec2(nth / blocks.y, nth % blocks.y);
        workgroupBarrier();
        hop_in_block(Column(block.x * BLOCK_WIDTH + column - tick.seam_offset, block.y, column));
    }
}
