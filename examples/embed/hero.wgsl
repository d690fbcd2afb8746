// Draws the hero into a viewport that is just its size.

struct Corner {
    @builtin(position) position: vec4<f32>,
    // In cells from its top left.
    @location(0) place: vec2<f32>,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> Corner {
    let fraction = vec2(f32(vertex & 1u) * 2.0, f32(vertex & 2u));
    return Corner(vec4(fraction.x * 2.0 - 1.0, 1.0 - fraction.y * 2.0, 0.0, 1.0), fraction * vec2(6.0, 12.0));
}

@fragment
fn color(corner: Corner) -> @location(0) vec4<f32> {
    let cell = vec2<u32>(corner.place);
    let is_edge = cell.x == 0u || cell.x == 5u;
    if (is_edge && (cell.y < 4u || cell.y > 7u)) || (cell.y > 9u && (cell.x == 2u || cell.x == 3u)) {
        discard;
    }
    var paint = select(vec3(0.8, 0.04, 0.03), vec3(0.02, 0.03, 0.15), cell.y > 7u);
    paint = select(paint, vec3(0.9, 0.55, 0.35), cell.y < 4u);
    return vec4(select(paint, vec3(0.1, 0.03, 0.01), cell.y == 0u), 1.0);
}
