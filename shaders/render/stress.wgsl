// The stress view. It colours solids by how near they are to snapping, and dims all else.

#import collapse/lattice
#import render/output
#import render/overlay
#import render/scale

// As in collapse/flows.wgsl. It is a blank stub in a world in which nothing can snap.
@resource var<storage, read> routes: array<vec2<u32>>;

const DIMMED = vec4(0.0, 0.0, 0.0, 0.6);

fn node_at(at: vec2<i32>) -> Node {
    let count = (vec2(view.width, view.height) + LATTICE_SIDE - 1u) / LATTICE_SIDE;
    let index = u32(at.y) * count.x + u32(at.x);
    let is_there = all(vec2<u32>(at) < count) && index < arrayLength(&routes);
    return unpacked_node(select(vec2(0u), routes[select(0u, index, is_there)], is_there));
}

// The first node of a section has its stress.
fn stress_along(start: vec2<i32>, axis: u32) -> u32 {
    var node = node_at(start);
    var is_first = false;
    for (var n = 1; n <= i32(LONGEST_SECTION) && !is_first; n += 1) {
        let before = node_at(start - axis_step(axis) * n);
        is_first = !is_linked(before, node, axis);
        if !is_first {
            node = before;
        }
    }
    return select(0u, select(node.stress.x, node.stress.y, axis == 1u), is_first);
}

@fragment
fn stress_color(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let cell = vec2<i32>(floor(place_at(position.xy)));
    let at = cell >> vec2(2u);
    let within = vec2<u32>(cell) % LATTICE_SIDE;
    if ((line_of(node_at(at).cells, 0u, within.x) >> within.y) & 1u) == 0u {
        return DIMMED * f32(all(vec2<u32>(cell) < vec2(view.width, view.height)));
    }
    let stress = max(stress_along(at, 0u), stress_along(at, 1u));
    return vec4(for_target(on_scale(100.0 * f32(stress) / f32(FULL_STRESS))), 1.0);
}
