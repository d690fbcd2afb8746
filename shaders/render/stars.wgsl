// Draws each star as a glowing disc.

#import render/output
#import render/view

// In the viewport's pixels.
struct Disc {
    centre: vec2<f32>,
    @size(8) radius: f32,
}

@resource var<uniform> stars: array<Disc, MAX_STARS>;

const GLOW_RADII = 5.0;

struct Corner {
    @builtin(position) position: vec4<f32>,
    // In radii from the centre.
    @location(0) place: vec2<f32>,
}

@vertex
fn star_corner(@builtin(vertex_index) vertex: u32) -> Corner {
    let star = stars[vertex / 3u];
    let angle = f32(vertex % 3u) * radians(120.0);
    let place = 2.0 * GLOW_RADII * vec2(cos(angle), sin(angle));
    return Corner(clip_position((star.centre + star.radius * place) / view.viewport.zw), place);
}

@fragment
fn star_color(corner: Corner) -> @location(0) vec4<f32> {
    let away = length(corner.place);
    let core = saturate((1.1 - away) * 5.0);
    let glow = saturate(1.0 - away / GLOW_RADII);
    let color = mix(vec3(1.0, 0.72, 0.3), vec3(1.0, 0.98, 0.88), core);
    return vec4(for_target(color), max(core, glow * glow * glow * 1.3));
}
