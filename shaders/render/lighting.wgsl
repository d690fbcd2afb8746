// Works out the lighting from the canvases, afresh for each frame. It is coarse, and fixed to the
// world, so that it does not shimmer as the camera moves. Without LIGHT, nothing in the world
// glows.

#import render/depth
#import render/nodes
#import render/screen
#import render/view

const SHOCK_COLOR = vec3(0.9, 0.95, 1.0);

fn sample_light(texel: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(sources, clamping, texel / view.lighting_size, 0.0).rgb;
}

// From 0 to 1. The front of a shock is where the air is squeezed fast. Wind, a draught and steady
// pressure squeeze none.
fn shock_at(cell: vec2<f32>) -> f32 {
    let node = vec2<i32>(cell / f32(NODE_SIDE));
    // A wind that leaves by an open side flows into its last node, and no further.
    if node.x == 0 || cell.x + f32(NODE_SIDE) >= f32(view.width) {
        return 0.0;
    }
    let here = air_of(node);
    let inflow = air_of(node - vec2(1, 0)).x + air_of(node - vec2(0, 1)).y - here.x - here.y;
    return max(inflow - 0.05, 0.0) / (max(inflow, 0.0) + 0.8) * saturate(here.z / 4.0);
}

@fragment
fn finish_lighting(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let depth = depth_at(vec2<u32>(position.xy));
    let alpha = SHALLOW + depth * select(SHALLOW, 1.0 - SHALLOW, depth > 0.0);
#if LIGHT
#if SHADOWS
    let light = textureLoad(beams, vec2<u32>(position.xy), 0).rgb;
#else
    var light = vec3(0.0);
#for corner in ["-0.5, -0.5", "0.5, -0.5", "-0.5, 0.5", "0.5, 0.5"]
    light += 0.25 * sample_light(position.xy + vec2({{ corner }}));
#endfor
#endif
    // A small lamp gets much of the light that a lake of lava does.
    let power = max(brightest(light), 0.000001);
    let strength = max(0.95 * sqrt(power / (power + 0.1)) - 0.02, 0.0);
    // The sources are squared colours.
    let color = pow(light / power + 0.0001, vec3(0.65)) * strength;
    let shock = shock_at(vec2<f32>(first_lit_cell()) + position.xy * f32(lighting_cells()));
    // It also goes through loose heaps, but shows only in the open.
    let texel = view.lighting_corner + position.xy * f32(view.lighting_step);
    let is_open = abs(canvas_at(kept_within(painted(), texel, vec2(0.5))).a) > CLEAR;
    return vec4(color + (1.0 - color) * SHOCK_COLOR * shock * f32(is_open), alpha);
#else
    return vec4(vec3(0.0), alpha);
#endif
}

// Most of a picture has no gas and no light, and is drawn without looking for them.
@fragment
fn sort_block(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = floor(position.xy) * f32(BLOCK_PIXELS);
    let top_left = texel_at_pixel(pixel);
    let bottom_right = texel_at_pixel(pixel + f32(BLOCK_PIXELS));
    let last = view.lighting_size - 1.0;
    let start = vec2<u32>(clamp(on_lighting(top_left) - 1.0, vec2(0.0), last));
    let end = vec2<u32>(clamp(on_lighting(bottom_right) + 1.0, vec2(0.0), last));
    let last_source = textureDimensions(sources) - 1u;
    let last_beam = textureDimensions(beams) - 1u;
    var needs = NEEDS_NOTHING;
    for (var y = start.y; y <= end.y; y += 1u) {
        for (var x = start.x; x <= end.x; x += 1u) {
            let light = textureLoad(lighting, vec2(x, y), 0) - vec4(0.0, 0.0, 0.0, SHALLOW);
            let is_lit = any(abs(light) > vec4(0.002));
            let gas = textureLoad(sources, min(vec2(x, y), last_source), 0).a;
            let has_gas = gas + textureLoad(beams, min(vec2(x, y), last_beam), 0).a > 0.0;
            needs = max(needs, max(NEEDS_LIGHTING * u32(is_lit), NEEDS_HAZE * u32(has_gas)));
        }
    }
    let is_outside = any(top_left >= view.bounds.zw) || any(bottom_right < view.bounds.xy);
    return vec4(f32(select(needs, NEEDS_NOTHING, is_outside)) / 255.0);
}
