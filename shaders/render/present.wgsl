// From the canvas to the screen, with the lighting and the haze where a block needs them.

#import render/output
#import render/screen
#import render/view

// How much of each texel of the canvas is not empty, in red.
@resource var coverage: texture_2d<f32>;
@resource var haze: texture_2d<f32>;
// As in `Haze`.
@resource var outlines: texture_2d<f32>;

const SURROUND = vec3(0.027, 0.031, 0.043);
// What is left of a liquid's colour at the greatest depth.
const DEEP = vec3(0.3, 0.36, 0.48);
const FOAM = vec3(0.93, 0.97, 1.0);

struct Pixel {
    // Where it is on those two textures, from 0 to 1.
    on_lighting: vec2<f32>,
    on_haze: vec2<f32>,
    // The canvas texel at the target's top left.
    origin: vec2<f32>,
    texels_per_pixel: f32,
    taps_per_texel: f32,
    // As in `View`.
    bounds: vec4<f32>,
    // The middle of the world's last texel.
    last_texel: vec2<f32>,
    // As a share of the canvas.
    texel_size: vec2<f32>,
}

// A `Pixel` on its way from the vertex stage. lavapipe reads these much faster than a uniform, and
// draws a tenth slower if each member has a location to itself.
struct PackedPixel {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) places: vec4<f32>,
    @location(1) @interpolate(flat) scale: vec4<f32>,
    @location(2) @interpolate(flat) bounds: vec4<f32>,
    @location(3) @interpolate(flat) texels: vec4<f32>,
}

fn unpack_pixel(packed: PackedPixel) -> Pixel {
    return Pixel(
        packed.places.xy,
        packed.places.zw,
        packed.scale.xy,
        packed.scale.z,
        packed.scale.w,
        packed.bounds,
        packed.texels.xy,
        packed.texels.zw,
    );
}

@vertex
fn present_corner(@builtin(vertex_index) vertex: u32) -> PackedPixel {
    let pixel = min(block_corner(vertex, 0.0), view.viewport.zw);
    let lighting_place = on_lighting(texel_at_pixel(pixel)) / view.lighting_size;
    let taps_per_texel = max(f32(TAPS) / view.texels_per_pixel, 1.0);
    return PackedPixel(
        clip_position(pixel / view.viewport.zw),
        vec4(lighting_place, pixel / (view.haze_size * f32(HAZE_PIXELS))),
        vec4(texel_at_pixel(-view.viewport.xy), view.texels_per_pixel, taps_per_texel),
        view.bounds,
        vec4(ceil(view.bounds.zw) - 0.5, 1.0 / vec2<f32>(view.canvas_size)),
    );
}

// The exact average over a square of at most one texel, from one bilinear sample.
fn average(source: texture_2d<f32>, pixel: Pixel, centre: vec2<f32>) -> vec4<f32> {
    let edge = round(centre);
    let past_edge = clamp((centre - edge) * pixel.taps_per_texel, vec2(-0.5), vec2(0.5));
    let at = clamp(edge + past_edge, pixel.bounds.xy + 0.5, pixel.last_texel);
    return textureSampleLevel(source, wrapping, at * pixel.texel_size, 0.0);
}

// From a pixel's centre to one of its TAPS by TAPS samples, in texels.
fn tap_offset(pixel: Pixel, tap: vec2<f32>) -> vec2<f32> {
    return (tap - f32(TAPS - 1u) / 2.0) / f32(TAPS) * pixel.texels_per_pixel;
}

fn pixel_average(source: texture_2d<f32>, pixel: Pixel, texel: vec2<f32>) -> vec4<f32> {
    var sum = vec4(0.0);
#for down in range(TAPS)
#for across in range(TAPS)
    sum += average(source, pixel, texel + tap_offset(pixel, vec2<f32>({{ across }}, {{ down }})));
#endfor
#endfor
    return sum * (1.0 / f32(TAPS * TAPS));
}

// From 0 to 1, and the same all over a texel.
fn speckle(texel: vec2<f32>) -> f32 {
    let mixed = fract(floor(texel) * vec2(0.7549, 0.5698)) + vec2(0.3, 0.7);
    return fract(mixed.x * mixed.y * 97.0);
}

// The result is premultiplied.
@fragment
fn present(packed: PackedPixel) -> @location(0) vec4<f32> {
    let pixel = unpack_pixel(packed);
    let texel = pixel.origin + packed.position.xy * pixel.texels_per_pixel;
    let cells = from_canvas(pixel_average(canvas, pixel, texel));
#if TRANSPARENT
    var color = vec4(cells.rgb, pixel_average(coverage, pixel, texel).r);
#else
    var color = vec4(cells.rgb, 1.0);
#endif
#if NEEDS != NEEDS_NOTHING
    let here = textureSampleLevel(lighting, clamping, pixel.on_lighting, 0.0);
    let liquid = saturate((-cells.a - GASEOUS) / (1.0 - GASEOUS));
    let open = saturate((-cells.a - CLEAR) / (VACANT - CLEAR)) * (1.0 - liquid);
    let depth = saturate((here.a - SHALLOW) / (1.0 - SHALLOW));
    let froth = 3.0 * (1.0 - here.a / SHALLOW) - 1.6 * speckle(texel - pixel.bounds.xy) - 0.1;
    let deepened = color.rgb * mix(vec3(1.0), DEEP, depth * liquid);
    let dimmed = mix(deepened, FOAM, 0.85 * saturate(froth) * liquid);
    // What gives light keeps its own colour.
    let light = here.rgb * saturate(1.0 - 2.0 * max(cells.a, 0.0));
    color = vec4(min(lit(dimmed, light), vec3(color.a)), color.a);
    // Open space shows the light as a wall behind it would. A transparent target has no such wall.
    let halo = here.rgb * (0.25 * brightest(here.rgb) + {{ 0.0 if TRANSPARENT else 0.38 }} * open);
    color += (1.0 - color) * vec4(halo, brightest(halo));
#endif
#if NEEDS == NEEDS_HAZE
    let near = textureSampleLevel(outlines, clamping, pixel.on_haze, 0.0);
    // Haze shows on gas and on what burns, and in empty cells unless it came through a wall.
    let is_gas = saturate((-cells.a - VACANT) / (GASEOUS - VACANT));
    let blurred = textureSampleLevel(haze, clamping, pixel.on_haze, 0.0);
    let leak = saturate(1.4 * near.r / max(blurred.a, 0.004));
    let shown = max(open * (1.0 - leak * (1.0 - is_gas)), saturate(4.0 * cells.a - 1.0));
    let gas = blurred * shown;
    color = gas + (1.0 - gas.a) * color;
#endif
#if BOLTS
    // A bolt is a line through the middle of its cells, which bridges the gaps between them.
    let aside = (near.ba - 0.5) * vec2(5.0, 1.7);
    let core = saturate(1.2 - dot(aside, aside) / (near.g * near.g + 0.0001));
    color += (1.0 - color) * (core * saturate(6.0 * near.g - 0.3) * shown);
#endif
    let is_in_world = all(texel >= pixel.bounds.xy) & all(texel < pixel.bounds.zw);
#if TRANSPARENT
    let straight = for_target(color.rgb / max(color.a, 0.001));
    return select(vec4(0.0), vec4(straight * color.a, color.a), is_in_world);
#else
    return vec4(for_target(select(SURROUND, color.rgb, is_in_world)), 1.0);
#endif
}
