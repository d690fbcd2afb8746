// From the canvas to the screen, with a halo round what glows.

#import render/output
#import render/view

@resource var canvas: texture_2d<f32>;
// How much of each texel of the canvas is not empty, in red.
@resource var coverage: texture_2d<f32>;
@resource var wrapping: sampler;
// Covers the viewport, at low resolution.
@resource var halo: texture_2d<f32>;
@resource var clamping: sampler;

const SURROUND = vec3(0.027, 0.031, 0.043);

struct Screen {
    @builtin(position) position: vec4<f32>,
    @location(0) fraction: vec2<f32>,
}

@vertex
fn whole_viewport(@builtin(vertex_index) vertex: u32) -> Screen {
    let fraction = vec2(f32(vertex & 1u) * 2.0, f32(vertex & 2u));
    return Screen(clip_position(fraction), fraction);
}

fn is_in_world(texel: vec2<f32>) -> bool {
    return all(texel >= view.bounds.xy) && all(texel < view.bounds.zw);
}

// The exact average over a square of at most one texel, from one bilinear sample.
fn average(source: texture_2d<f32>, centre: vec2<f32>, side: f32) -> vec4<f32> {
    let edge = round(centre);
    let at = clamp(edge + clamp((centre - edge) / side, vec2(-0.5), vec2(0.5)), view.bounds.xy + 0.5, ceil(view.bounds.zw) - 0.5);
    return textureSampleLevel(source, wrapping, at / vec2<f32>(view.canvas_size), 0.0);
}

fn pixel_average(source: texture_2d<f32>, texel: vec2<f32>) -> vec3<f32> {
    let side = view.texels_per_pixel / f32(TAPS);
    var sum = vec3(0.0);
#for down in range(TAPS)
#for across in range(TAPS)
    sum += average(source, texel + (vec2<f32>({{ across }}, {{ down }}) - f32(TAPS - 1u) / 2.0) * side, min(side, 1.0)).rgb;
#endfor
#endfor
    return sum / f32(TAPS * TAPS);
}

// The result is premultiplied.
@fragment
fn present(screen: Screen) -> @location(0) vec4<f32> {
    let texel = view.corner + (screen.position.xy - view.viewport.xy) * view.texels_per_pixel;
#if TRANSPARENT
    var color = select(vec4(0.0), vec4(pixel_average(canvas, texel), pixel_average(coverage, texel).r), is_in_world(texel));
#else
    var color = vec4(select(SURROUND, pixel_average(canvas, texel), is_in_world(texel)), 1.0);
#endif
#if GLOWS
    let light = textureSampleLevel(halo, clamping, screen.fraction, 0.0).rgb;
    color += (1.0 - color) * vec4(light, max(light.r, max(light.g, light.b)));
#endif
#if TRANSPARENT
    return vec4(for_target(color.rgb / max(color.a, 0.001)) * color.a, color.a);
#else
    return vec4(for_target(color.rgb), 1.0);
#endif
}

// One of the 3×3 points from (-1, -1) to (1, 1).
fn tap_offset(tap: u32) -> vec2<f32> {
    return vec2(f32(tap % 3u), f32(tap / 3u)) - 1.0;
}

@fragment
fn gather_light(screen: Screen) -> @location(0) vec4<f32> {
    let reach = vec2(dpdx(screen.fraction.x), dpdy(screen.fraction.y));
    var light = vec3(0.0);
    for (var tap = 0u; tap < 9u; tap += 1u) {
        let texel = view.corner + (screen.fraction + tap_offset(tap) / 3.0 * reach) * view.viewport.zw * view.texels_per_pixel;
        let color = average(canvas, texel, 1.0);
        light += select(vec3(0.0), color.rgb * color.rgb * color.a, is_in_world(texel));
    }
    return vec4(light / 9.0, 1.0);
}

@fragment
fn spread_light(screen: Screen) -> @location(0) vec4<f32> {
    let reach = 1.5 / vec2<f32>(textureDimensions(halo));
    var light = vec3(0.0);
    for (var tap = 0u; tap < 9u; tap += 1u) {
        let weights = 2.0 - abs(tap_offset(tap));
        light += textureSampleLevel(halo, clamping, screen.fraction + tap_offset(tap) * reach, 0.0).rgb * weights.x * weights.y;
    }
    // Sparse flames get most of the halo that a lake of lava does.
    light /= 16.0;
    return vec4(light * 1.6 / (1.0 + 2.2 * max(light.r, light.g)), 1.0);
}
