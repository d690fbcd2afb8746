// From the canvas to the screen, with the lighting and the haze where a block needs them.

#import render/output
#import render/screen
#import render/view

// How much of each texel of the canvas is not empty, in red.
@resource var coverage: texture_2d<f32>;
@resource var haze: texture_2d<f32>;

const SURROUND = vec3(0.027, 0.031, 0.043);
// What is left of a liquid's colour at the greatest depth.
const DEEP = vec3(0.3, 0.36, 0.48);

// A software driver reads these much faster than it does a uniform.
struct Pixel {
    @builtin(position) position: vec4<f32>,
    // Where it is on the lighting, and on the haze.
    @location(0) @interpolate(linear) places: vec4<f32>,
    // From the target's pixels to canvas texels: an offset, a factor, and the taps in a texel.
    @location(1) @interpolate(flat) to_texel: vec4<f32>,
    @location(2) @interpolate(flat) bounds: vec4<f32>,
    // The middle of the world's last texel, and the size of one as a share of the canvas.
    @location(3) @interpolate(flat) texels: vec4<f32>,
}

@vertex
fn present_corner(@builtin(vertex_index) vertex: u32) -> Pixel {
    let pixel = min(block_corner(vertex, 0.0), view.viewport.zw);
    return Pixel(
        clip_position(pixel / view.viewport.zw),
        vec4(on_lighting(texel_at_pixel(pixel)) / view.lighting_size, pixel / (view.haze_size * f32(HAZE_PIXELS))),
        vec4(texel_at_pixel(-view.viewport.xy), view.texels_per_pixel, max(f32(TAPS) / view.texels_per_pixel, 1.0)),
        view.bounds,
        vec4(ceil(view.bounds.zw) - 0.5, 1.0 / vec2<f32>(view.canvas_size)),
    );
}

// The exact average over a square of at most one texel, from one bilinear sample.
fn average(source: texture_2d<f32>, pixel: Pixel, centre: vec2<f32>) -> vec4<f32> {
    let edge = round(centre);
    let at = clamp(edge + clamp((centre - edge) * pixel.to_texel.w, vec2(-0.5), vec2(0.5)), pixel.bounds.xy + 0.5, pixel.texels.xy);
    return textureSampleLevel(source, wrapping, at * pixel.texels.zw, 0.0);
}

fn pixel_average(source: texture_2d<f32>, pixel: Pixel, texel: vec2<f32>) -> vec4<f32> {
    var sum = vec4(0.0);
#for down in range(TAPS)
#for across in range(TAPS)
    sum += average(source, pixel, texel + (vec2<f32>({{ across }}, {{ down }}) - f32(TAPS - 1u) / 2.0) / f32(TAPS) * pixel.to_texel.z);
#endfor
#endfor
    return sum * (1.0 / f32(TAPS * TAPS));
}

// The result is premultiplied.
@fragment
fn present(pixel: Pixel) -> @location(0) vec4<f32> {
    let texel = pixel.to_texel.xy + pixel.position.xy * pixel.to_texel.z;
    let cells = from_canvas(pixel_average(canvas, pixel, texel));
#if TRANSPARENT
    var color = vec4(cells.rgb, pixel_average(coverage, pixel, texel).r);
#else
    var color = vec4(cells.rgb, 1.0);
#endif
#if NEEDS != NEEDS_NOTHING
    let here = textureSampleLevel(lighting, clamping, pixel.places.xy, 0.0);
    let dimmed = color.rgb * mix(vec3(1.0), DEEP, here.a * max(-cells.a, 0.0));
    // What gives light keeps its own colour.
    let light = here.rgb * saturate(1.0 - 2.0 * max(cells.a, 0.0));
    color = vec4(min(lit(dimmed, light), vec3(color.a)), color.a);
    let halo = here.rgb * brightest(here.rgb) * 0.35;
    color += (1.0 - color) * vec4(halo, brightest(halo));
#endif
#if NEEDS == NEEDS_HAZE
    let gas = textureSampleLevel(haze, clamping, pixel.places.zw, 0.0);
    // Under a liquid's surface a gas fills its own cells, which are dark on the canvas, or bubbles would be holes.
    let bubble = saturate(10.0 * here.a) * saturate(3.0 - 12.0 * brightest(cells.rgb));
    let thickened = gas * min(1.0 + 5.0 * bubble, 1.0 / max(gas.a, 0.001));
    color = thickened + (1.0 - thickened.a) * color;
#endif
    let is_in_world = all(texel >= pixel.bounds.xy) & all(texel < pixel.bounds.zw);
#if TRANSPARENT
    return select(vec4(0.0), vec4(for_target(color.rgb / max(color.a, 0.001)) * color.a, color.a), is_in_world);
#else
    return vec4(for_target(select(SURROUND, color.rgb, is_in_world)), 1.0);
#endif
}
