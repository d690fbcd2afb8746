// Counts the balls of each slot.

#import balls/ledger

@resource var<storage, read_write> counts: array<atomic<u32>>;

fn count_balls(id: u32) {
    if id < ledger.count {
        let ball = from_stored(balls[ledger.start + id]);
        atomicAdd(&counts[(ball.cell & CELL_BITS) >> SHADE_BITS], 1u);
    }
}
