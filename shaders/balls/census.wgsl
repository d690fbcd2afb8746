// Counts the balls of each slot.

#import balls/ledger

@resource var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(BALL_GROUP)
fn count_balls(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < ledger.count {
        let ball = from_stored(balls[ledger.start + id.x]);
        atomicAdd(&counts[(ball.cell & CELL_BITS) >> SHADE_BITS], 1u);
    }
}
