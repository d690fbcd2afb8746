// From the canvas to the screen, with a halo round what glows.

@resource var canvas: texture_2d<f32>;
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
fn average(centre: vec2<f32>, side: f32) -> vec4<f32> {
    let edge = round(centre);
    let at = clamp(edge + clamp((centre - edge) / side, vec2(-0.5), vec2(0.5)), view.bounds.xy + 0.5, ceil(view.bounds.zw) - 0.5);
    return textureSampleLevel(canvas, wrapping, at / vec2<f32>(view.canvas_size), 0.0);
}

@fragment
fn present(screen: Screen) -> @location(0) vec4<f32> {
    let texel = view.corner + (screen.position.xy - view.viewport.xy) * view.texels_per_pixel;
    let side = view.texels_per_pixel / f32(TAPS);
    var color = vec3(0.0);
#for down TAPS
#for across TAPS
    color += average(texel + (vec2(f32($across), f32($down)) - f32(TAPS - 1u) / 2.0) * side, min(side, 1.0)).rgb;
#end
#end
    color = select(SURROUND, color / f32(TAPS * TAPS), is_in_world(texel));
#if GLOWS
    color += (1.0 - color) * textureSampleLevel(halo, clamping, screen.fraction, 0.0).rgb;
#end
    return vec4(color, 1.0);
}

@fragment
fn gather_light(screen: Screen) -> @location(0) vec4<f32> {
    let reach = vec2(dpdx(screen.fraction.x), dpdy(screen.fraction.y));
    var light = vec3(0.0);
#for tap 9
    let texel$tap = view.corner + (screen.fraction + (vec2(f32($tap % 3), f32($tap / 3)) - 1.0) / 3.0 * reach) * view.viewport.zw * view.texels_per_pixel;
    let color$tap = average(texel$tap, 1.0);
    light += select(vec3(0.0), color$tap.rgb * color$tap.rgb * color$tap.a, is_in_world(texel$tap));
#end
    return vec4(light / 9.0, 1.0);
}

@fragment
fn spread_light(screen: Screen) -> @location(0) vec4<f32> {
    let reach = 1.5 / vec2<f32>(textureDimensions(halo));
    var light = vec3(0.0);
#for tap 9
    let offset$tap = vec2(f32($tap % 3), f32($tap / 3)) - 1.0;
    light += textureSampleLevel(halo, clamping, screen.fraction + offset$tap * reach, 0.0).rgb * (2.0 - abs(offset$tap.x)) * (2.0 - abs(offset$tap.y));
#end
    // Sparse flames get most of the halo that a lake of lava does.
    light /= 16.0;
    return vec4(light * 1.6 / (1.0 + 2.2 * max(light.r, light.g)), 1.0);
}
