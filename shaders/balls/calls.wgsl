// The sizes of the dispatches and of the draw call, which only the GPU knows.

struct Calls {
    fly: vec4<u32>,
    compact: vec4<u32>,
    draw: vec4<u32>,
}

@resource var<storage, read_write> calls: Calls;

fn size_calls(flying: u32, to_compact: u32) {
    calls.fly = vec4((flying + BALL_GROUP - 1u) / BALL_GROUP, 1u, 1u, 0u);
    calls.compact = vec4((to_compact + BALL_GROUP - 1u) / BALL_GROUP, 1u, 1u, 0u);
    calls.draw = vec4(flying * BALL_VERTICES, 1u, 0u, 0u);
}
