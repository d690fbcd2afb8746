// Blurs the gases into clouds and flames, on a coarse copy of the viewport. The result is
// premultiplied.

#import render/screen
#import render/view

const FIREBALL = vec3(1.0, 0.33, 0.05);
// The four samples of the blur.
const TAPS_ACROSS = vec4(-1.0, 0.35, 1.0, -0.35);
const TAPS_DOWN = vec4(-0.5, -1.5, 0.5, 1.5);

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

// From -1 to 1. It rises as the world runs.
fn billows(cell: vec2<f32>) -> f32 {
    let at = cell * 0.19 + vec2(0.0, 0.09 * f32(view.tick));
    let warped = at + 0.9 * sin(at.yx * vec2(0.83, 1.21) + at * 0.37);
    return sin(warped.x) * sin(warped.y);
}

struct Haze {
    @location(0) color: vec4<f32>,
    // How much of that alpha may have come through a wall, how much bolt is near, and that times
    // how far the bolt lies to the right and below, about a half.
    @location(1) outlines: vec4<f32>,
}

@fragment
fn blur_gases(@builtin(position) position: vec4<f32>) -> Haze {
    let texel = texel_at_pixel(position.xy * f32(HAZE_PIXELS));
    let area = painted();
    var burning = vec3(0.0);
    var gas = vec4(0.0);
    var around = vec4(0.0);
    // How much more of each kind of matter there is to the right, and below.
    var rightward = vec4(0.0);
    var downward = vec4(0.0);
    var walls = vec4(0.0);
#for tap in range(4)
    {
        let offset = vec2(TAPS_ACROSS[{{ tap }}], TAPS_DOWN[{{ tap }}]);
#if LIGHT
        burning += 0.25 * gas_at(flames, texel + offset * vec2(1.0, 1.4), area).rgb;
#endif
        gas += 0.25 * gas_at(clouds, texel + offset * vec2(1.7, 1.2), area);
        let found = 0.25 * gas_at(matter, texel + offset * vec2(1.7, 1.4), area);
        around += found;
        walls[{{ tap }}] = found.r;
        rightward += offset.x * found;
        downward += offset.y * found;
    }
#endfor
    // A gas is as thick beside a wall or in a liquid as it is in the open.
    gas /= max(1.0 - around.r - around.g, max(gas.a, 0.1));
#if LIGHT
    let place = on_lighting(texel) / view.lighting_size;
    let light = textureSampleLevel(lighting, clamping, place, 0.0).rgb;
#else
    let light = vec3(0.0);
#endif
#if FIREBALLS
    let heat = textureSampleLevel(beams, clamping, place, 0.0).a;
    let cell = (texel - view.bounds.xy) * f32(1u << view.level);
    let fireball = max(heat * (1.0 + 0.35 * billows(cell)) - 0.08, 0.0);
    burning += FIREBALL * fireball * (0.3 + fireball);
#else
    let fireball = 0.0;
#endif
    // A wisp shows, and a thick cloud still lets a little through.
    let cloud_color = saturate(lit(gas.rgb / max(gas.a, 0.001), light));
    let cloud = vec4(cloud_color, 1.0) * gas.a / (gas.a + 0.2);
    let flame = flame_color(burning);
    // Close up it gives way to the cells.
    let strength = mix(1.0, 0.4, smoothstep(8.0, 24.0, view.pixels_per_cell));

    // Gas may have come through any wall that lies in its direction.
    let to_gas = vec2(rightward.a, downward.a) / max(around.a, 0.001);
    let facing = saturate(to_gas.x * TAPS_ACROSS + to_gas.y * TAPS_DOWN);
    let leak = saturate(150.0 * dot(walls, facing)) * saturate(1.0 - 4.0 * fireball);
    let bolt = vec3(around.b, rightward.b, downward.b) * strength / max(around.b, 0.25);
    let color = (flame + (1.0 - flame.a) * cloud) * strength;
    return Haze(color, vec4(leak * color.a, bolt.x, 0.5 + 0.33 * bolt.yz));
}
