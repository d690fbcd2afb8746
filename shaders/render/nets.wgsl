// Lays power over the tiles that have just been painted: live conductors glow. The net view dims
// all else, and gives each net a colour. The result is premultiplied, and its alpha also makes
// glow.

#import dice
#import electricity/parts
#import gpu/planes
#import render/canvas
#import render/view

const LIVE = vec4(1.0, 0.84, 0.42, 1.0) * 0.8;
const DIMMED = vec4(0.0, 0.0, 0.0, 0.72);
const NO_PART: u32 = 0xffffffffu;

@vertex
fn wired_tile_corner(@builtin(vertex_index) vertex: u32) -> Corner {
    let is_wired = mark_of(tile_of_vertex(vertex), EVALUATED) != 0u;
    return corner_if(view.shows_nets != 0u || is_wired, vertex);
}

// A cell that has moved since the nets were found may have no label.
fn part_if_any(cell: vec2<u32>) -> u32 {
    let size = vec2(view.width, view.height);
    let squares = (size + 31u) / 32u;
    let has_label = all(cell < size) && label_of(cell, false, squares) != 0u;
    return select(NO_PART, part_at(cell, false, squares), has_label);
}

fn net_color(part: u32, is_live: bool) -> vec4<f32> {
    let hue = f32(scramble(part) >> 8u) / f32(1u << 24u);
    let pure = saturate(abs(fract(hue + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return vec4(mix(pure, vec3(1.0), 0.3) * select(0.42, 1.0, is_live), 1.0);
}

// Where cells share a texel, each column goes by its first conductor.
@fragment
fn power(corner: Corner) -> @location(0) vec4<f32> {
    let side = 1u << view.level;
    let first = (vec2<u32>(corner.position.xy) + corner.offset) * side;
    let rows = run_of_rows(first.y, side);
    let shows_nets = view.shows_nets != 0u;
    let pointed = part_if_any(view.pointed);
    var sum = vec4(0.0);
    var filled = 0.0;
    for (var x = first.x; x < min(first.x + side, view.width); x += 1u) {
        let word = load(first.y / 32u * view.width + x);
        var conductors = 0u;
        var rest = occupied(word) & rows;
        while rest != 0u {
            let slot = first_slot(word, rest);
            let same = rows_of(word, slot) & rest;
            let role = look_of(slot).role;
            conductors |= select(0u, same, role == SHOWS_POWER);
            filled += f32(countOneBits(select(0u, same, role != NO_ROLE && shows_nets)));
            rest &= ~same;
        }
        let row = firstTrailingBit(conductors | 0x80000000u);
        let part = part_if_any(vec2(x, first.y / 32u * 32u + row));
        let is_live = part != NO_PART && is_marked(part);
        let is_pointed = part == pointed && part != NO_PART;
        let in_net_view = select(net_color(part, is_live), vec4(1.0), is_pointed);
        let count = f32(countOneBits(conductors));
        sum += count * select(LIVE * f32(is_live), in_net_view, shows_nets);
        filled += select(count * f32(is_live), 0.0, shows_nets);
    }
    return mix(DIMMED * f32(shows_nets), sum / max(filled, 1.0), sqrt(filled / f32(side * side)));
}
