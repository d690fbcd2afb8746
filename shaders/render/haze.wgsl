// Blurs the gases into clouds and flames, on a coarse copy of the viewport. The result is
// premultiplied.

#import render/screen
#import render/view

// The margin is for the bilinear samples at a block's edge.
@vertex
fn hazy_corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    let pixel = block_corner(vertex, f32(HAZE_PIXELS));
    return clip_position(pixel / (view.haze_size * f32(HAZE_PIXELS)));
}

// Like film, each channel saturates by itself. So an orange flame is red where it is thin, and
// yellow and then white where it is thick.
fn flame_color(light: vec3<f32>) -> vec4<f32> {
    let density = brightest(light);
    let hue = light / max(density, 0.0001);
    let exposure = density * (5.0 + 26.0 * density);
    let tint = mix(hue * hue, hue, saturate(3.0 * density)) + 0.03 * density;
    let color = 1.0 - exp(-exposure * tint);
    return vec4(color, brightest(color)) * smoothstep(0.0, 0.09, density);
}

@fragment
fn blur_gases(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = texel_at_pixel(position.xy * f32(HAZE_PIXELS));
    let area = painted();
    var burning = vec3(0.0);
    var gas = vec4(0.0);
#for offset in ["-1.0, -0.5", "0.35, -1.5", "1.0, 0.5", "-0.35, 1.5"]
#if LIGHT
    burning += 0.25 * gas_at(flames, texel + vec2({{ offset }}) * vec2(1.0, 1.4), area).rgb;
#endif
    gas += 0.25 * gas_at(clouds, texel + vec2({{ offset }}) * vec2(1.7, 1.2), area);
#endfor
#if LIGHT
    let place = on_lighting(texel) / view.lighting_size;
    let light = textureSampleLevel(lighting, clamping, place, 0.0).rgb;
#else
    let light = vec3(0.0);
#endif
    // A wisp shows, and a thick cloud still lets a little through.
    let cloud_color = saturate(lit(gas.rgb / max(gas.a, 0.001), light));
    let cloud = vec4(cloud_color, 1.0) * gas.a / (gas.a + 0.2);
    let flame = flame_color(burning);
    // Close up it gives way to the cells.
    let strength = mix(1.0, 0.4, smoothstep(8.0, 24.0, view.pixels_per_cell));
    return (flame + (1.0 - flame.a) * cloud) * strength;
}
