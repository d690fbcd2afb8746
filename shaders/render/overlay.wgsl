// For a view that is drawn over all of the viewport.

#import render/view

// In cells.
fn place_at(position: vec2<f32>) -> vec2<f32> {
    return view.corner_cell + (position - view.viewport.xy) / view.pixels_per_cell;
}

@vertex
fn whole_view(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return clip_position(vec2<f32>(rectangle_corner(vertex)));
}
