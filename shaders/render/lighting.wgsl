// Works out the lighting from the canvases, afresh for each frame. It is coarse, and fixed to the
// world, so that it does not shimmer as the camera moves. Without LIGHT, nothing in the world
// glows.

#import render/depth
#import render/screen
#import render/view

// The light that each texel gives off, with alpha above 0 if it has any gas.
@resource var sources: texture_2d<f32>;
// That light, spread along rows.
@resource var spread: texture_2d<f32>;

fn light_at(place: vec2<f32>) -> vec3<f32> {
    let color = from_canvas(textureSampleLevel(canvas, wrapping, place, 0.0));
    return color.rgb * color.rgb * max(color.a - 0.004, 0.0);
}

@fragment
fn gather_light(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let step = f32(view.lighting_step);
    let corner = view.lighting_corner + floor(position.xy) * step;
    let area = painted();
    let scale = 1.0 / vec2<f32>(view.canvas_size);
    var light = vec3(0.0);
#for tap in range(16 if LIGHT else 0)
    {
        let texel = corner + vec2({{ tap % 4 }}.5, {{ tap // 4 }}.5) / 4.0 * step;
        light += light_at(kept_within(area, texel, vec2(0.5)) * scale);
    }
#endfor
    var gas = vec4(0.0);
#for tap in range(8)
    {
        let texel = corner + vec2({{ tap % 4 }}.5 / 4.0, {{ tap // 4 }}.5 / 2.0) * step;
        gas += gas_at(flames, texel, area);
    }
#endfor
    return vec4(light / 16.0 + gas.rgb / 8.0, gas.a);
}

fn sample_light(source: texture_2d<f32>, place: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(source, clamping, place, 0.0).rgb;
}

// Light reaches 48 cells, and from afar still two texels.
fn blurred(source: texture_2d<f32>, centre: vec2<f32>, axis: vec2<f32>) -> vec3<f32> {
    let stride = axis * max(8.0 / f32(view.lighting_step << view.level), 0.3) / view.lighting_size;
    let at = centre / view.lighting_size;
    var sum = vec3(0.0);
#set weights = [0.02, 0.09, 0.27, 0.24, 0.27, 0.09, 0.02]
#for offset in [-5.3, -3.35, -1.4, 0.0, 1.4, 3.35, 5.3]
    sum += {{ weights[loop.index0] }} * sample_light(source, at + {{ offset }} * stride);
#endfor
    return sum;
}

@fragment
fn spread_light(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return vec4(blurred(sources, position.xy, vec2(1.0, 0.0)), 0.0);
}

@fragment
fn finish_lighting(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let depth = depth_at(vec2<u32>(position.xy));
#if LIGHT
    var light = 0.7 * blurred(spread, position.xy, vec2(0.0, 1.0));
    // It is much brighter close to its source.
#for corner in ["-0.5, -0.5", "0.5, -0.5", "-0.5, 0.5", "0.5, 0.5"]
    light += 0.1 * sample_light(sources, (position.xy + vec2({{ corner }})) / view.lighting_size);
#endfor
    // A small lamp gets much of the light that a lake of lava does.
    let power = max(brightest(light), 0.000001);
    let strength = max(0.9 * sqrt(power / (power + 0.07)) - 0.05, 0.0);
    // The sources are squared colours.
    return vec4(pow(light / power + 0.0001, vec3(0.65)) * strength, depth);
#else
    return vec4(vec3(0.0), depth);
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
    var needs = NEEDS_NOTHING;
    for (var y = start.y; y <= end.y; y += 1u) {
        for (var x = start.x; x <= end.x; x += 1u) {
            let is_lit = any(textureLoad(lighting, vec2(x, y), 0) != vec4(0.0));
            let has_gas = textureLoad(sources, min(vec2(x, y), last_source), 0).a > 0.0;
            needs = max(needs, max(NEEDS_LIGHTING * u32(is_lit), NEEDS_HAZE * u32(has_gas)));
        }
    }
    let is_outside = any(top_left >= view.bounds.zw) || any(bottom_right < view.bounds.xy);
    return vec4(f32(select(needs, NEEDS_NOTHING, is_outside)) / 255.0);
}
