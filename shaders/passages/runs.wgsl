// The runs of valves and pumps, as the plan leaves them in `moves`. Cells go through them toward one edge in
// each round.

#import gpu/activity
#import gpu/edges
#import gpu/quad
#import gpu/squares

// For each word: the first cells of the runs whose intake goes to any empty outlet, and of those whose intake
// needs one with a drop under it. Then the last cells as two planes: 1 is blocked, 2 open, and 3 has a drop. A pump's
// run goes on to the last cell of any liquid ahead of it.
@resource var<storage, read_write> moves: array<Quad>;

// The left edge stands for both sides, which take turns as in row flow.
fn heading() -> u32 {
    return select(call.edge, 2u * tick.flows_right, call.edge == 0u);
}

// The column and band of an invocation, in a workgroup that takes a tile.
fn listed_word(workgroup: vec3<u32>, column: u32) -> vec2<u32> {
    let square = square_of(list_item(workgroup, 1u, 0u), 0u);
    return vec2(square.x + column, square.band);
}
