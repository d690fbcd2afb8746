// How temperatures look: the glow of hot solids, and the colours of the heat view.

#import gpu/planes
#import heat/planes
#import render/scale
#import render/view

// The mean temperature of `rows`, in °C.
fn mean_celsius(stored: Word, rows: u32) -> f32 {
    let steps = masked(flip_room(stored), rows);
    var sum = vec4(0u);
#for n in range(LAYERS)
    sum += countOneBits(steps.layers[{{ n }}]) << (vec4(0u, 1u, 2u, 3u) + {{ 4 * n }}u);
#endfor
    return celsius(f32(sum.x + sum.y + sum.z + sum.w) / f32(max(countOneBits(rows), 1u)));
}

fn celsius(steps: f32) -> f32 {
    return (steps - f32(ROOM)) / f32(STEPS_PER_DEGREE) + 20.0;
}

// Dull red from 450 °C, then orange, yellow and white. Alpha is glow.
fn incandescent(color: vec4<f32>, degrees: f32) -> vec4<f32> {
    let onset = vec3(150.0, 650.0, 1200.0);
    let light = saturate((vec3(degrees) - onset) / vec3(750.0, 1100.0, 1200.0));
    let grain = 0.8 + 0.4 * color.g;
    let glowing = vec4(light * vec3(1.0, grain, grain), 0.55);
    return mix(color, glowing, smoothstep(450.0, 900.0, degrees));
}

// `radiant` is how much of `color` comes from materials that glow when they are hot.
fn with_heat(color: vec4<f32>, radiant: f32, degrees: f32) -> vec4<f32> {
    let natural = mix(color, incandescent(color, degrees), radiant);
    return select(natural, vec4(on_scale(degrees), 0.0), view.shows_heat != 0u);
}
