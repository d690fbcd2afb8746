// Covering a target, whole or in blocks, and sampling the canvases from there.

#import render/view

@resource var canvas: texture_2d<f32>;
// The gases that give no light, premultiplied by how much of a texel they fill.
@resource var clouds: texture_2d<f32>;
// The light of those that do. Alpha is the share of blasts, plus ANY_GAS if there is any.
@resource var flames: texture_2d<f32>;
// The shares of walls, of liquids, of bolts, and of all that makes haze.
@resource var matter: texture_2d<f32>;
// The light that each texel of the lighting gives off. Alpha is the mean of that of `flames`.
@resource var sources: texture_2d<f32>;
// The sum of the lamps' light, with their fireballs in alpha.
@resource var beams: texture_2d<f32>;
// The colour is the light that falls on a place. Alpha goes from 0 for foam, through SHALLOW, to 1
// for the depths of a liquid.
@resource var lighting: texture_2d<f32>;
// What each block of the viewport needs, in red.
@resource var blocks: texture_2d<f32>;
@resource var wrapping: sampler;
@resource var clamping: sampler;

const SHALLOW = 64.0 / 255.0;

@vertex
fn whole_target(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return clip_position(vec2(f32(vertex & 1u) * 2.0, f32(vertex & 2u)));
}

// In the viewport's pixels. A block that has other needs than NEEDS shrinks to a point.
fn block_corner(vertex: u32, margin: f32) -> vec2<f32> {
    let block = vec2(vertex / 6u % view.blocks, vertex / 6u / view.blocks);
    let needs = textureLoad(blocks, min(block, textureDimensions(blocks) - 1u), 0).r;
    let is_wanted = u32(round(needs * 255.0)) == NEEDS;
    let corner = vec2<f32>(rectangle_corner(vertex) * u32(is_wanted));
    return (vec2<f32>(block) + corner) * f32(BLOCK_PIXELS) + (2.0 * corner - 1.0) * margin;
}

fn texel_at_pixel(pixel: vec2<f32>) -> vec2<f32> {
    return view.corner + pixel * view.texels_per_pixel;
}

// From canvas texels to those of the lighting.
fn on_lighting(texel: vec2<f32>) -> vec2<f32> {
    return (texel - view.lighting_corner) / f32(view.lighting_step);
}

// The texels of the world that are on the canvas, as left, top, right and bottom.
fn painted() -> vec4<f32> {
    let tile = vec2(BLOCK_WIDTH, 32u) >> vec2(view.level);
    return min(vec4<f32>(view.visible * tile.xyxy) + view.bounds.xyxy, ceil(view.bounds.zwzw));
}

// The nearest place that is at least `margin` inside an area from `painted`.
fn kept_within(area: vec4<f32>, texel: vec2<f32>, margin: vec2<f32>) -> vec2<f32> {
    return max(min(texel, area.zw - margin), area.xy + margin);
}

// `source` is `clouds`, `flames` or `matter`.
fn gas_at(source: texture_2d<f32>, texel: vec2<f32>, area: vec4<f32>) -> vec4<f32> {
    let half = vec2(f32(GAS_TEXEL_WIDTH), f32(GAS_TEXEL_HEIGHT)) / 2.0;
    let at = kept_within(area, texel, half);
    return textureSampleLevel(source, wrapping, at * (1.0 / vec2<f32>(view.canvas_size)), 0.0);
}

fn canvas_at(texel: vec2<f32>) -> vec4<f32> {
    let place = texel / vec2<f32>(view.canvas_size);
    return from_canvas(textureSampleLevel(canvas, wrapping, place, 0.0));
}

// How many of the 2×2 texels around a place on the canvas stop light. What glows does not, even if
// that is only from its heat.
fn walls_at(place: vec2<f32>) -> f32 {
    let alphas = textureGather(3, canvas, wrapping, place) * (255.0 / 127.0) - 128.0 / 127.0;
    return dot(vec4<f32>(abs(alphas) < vec4(0.75 * CLEAR)), vec4(1.0));
}

fn lighting_cells() -> u32 {
    return view.lighting_step << view.level;
}

fn first_lit_cell() -> vec2<u32> {
    return vec2<u32>(round(view.lighting_corner - view.bounds.xy)) << vec2(view.level);
}

fn brightest(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Some of the light comes back whatever the colour, or firelight would not show on water.
fn lit(color: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    let reflected = mix(color, vec3(brightest(color)), 0.55);
    return color * (1.0 - 0.75 * brightest(light)) + 1.6 * reflected * light;
}
