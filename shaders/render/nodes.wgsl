// Reading the air.

#import render/view

// As in air/nodes.wgsl. It is a blank stub in a world whose air is still.
@resource var<storage, read> air: array<vec2<i32>>;

// The wind across and down, in cells a tick, and the pressure in kilopascals.
fn air_of(node: vec2<i32>) -> vec3<f32> {
    let count = (vec2(view.width, view.height) + NODE_SIDE - 1u) / NODE_SIDE;
    let at = min(vec2<u32>(max(node, vec2(0))), count - 1u);
    let stored = air[min(at.y * count.x + at.x, arrayLength(&air) - 1u)];
    let wind = vec2<f32>(vec2(stored.x << 16u, stored.x) >> vec2(16u));
    return vec3(wind / f32(WIND_STEPS), f32(stored.y) / f32(PRESSURE_STEPS));
}
