// Adds balls to the end of the list, as far as there is room.

#import balls/calls
#import balls/ledger

@resource var<storage, read> launched: array<StoredBall>;

@compute @workgroup_size(BALL_GROUP)
fn append_balls(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&launched) && ledger.count + id.x < MAX_BALLS {
        balls[ledger.start + ledger.count + id.x] = launched[id.x];
    }
}

@compute @workgroup_size(1)
fn count_appended() {
    ledger.count = min(ledger.count + arrayLength(&launched), MAX_BALLS);
    size_calls(ledger.count, 0u);
}
