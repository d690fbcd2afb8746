// The sizes of the dispatches and of the draw call, which only the GPU knows.

#import balls/ledger

struct BallDispatch {
    @size(16) workgroups: vec3<u32>,
}

struct BallDraw {
    vertices: u32,
    instances: u32,
    first_vertex: u32,
    first_instance: u32,
}

struct Calls {
    each_ball: BallDispatch,
    fly: BallDispatch,
    land: BallDispatch,
    draw: BallDraw,
}

@resource var<storage, read_write> calls: Calls;

fn dispatch_for(count: u32) -> BallDispatch {
    return BallDispatch(vec3((count + BALL_GROUP - 1u) / BALL_GROUP, 1u, 1u));
}

fn size_calls(flying: u32, before_landing: u32) {
    calls.each_ball = dispatch_for(flying);
    calls.fly = dispatch_for((flying + FLOWN_TOGETHER - 1u) / FLOWN_TOGETHER);
    calls.land = dispatch_for(before_landing);
    calls.draw = BallDraw(flying * BALL_VERTICES, 1u, 0u, 0u);
}
