// The runs of valves and pumps, as the plan leaves them in `moves`. Cells go through them toward
// one edge in each round, from the *intake* before a run to the *outlet* after it.

#import gpu/activity
#import gpu/edges
#import gpu/quad
#import gpu/squares

// The rows of a word in which a run starts whose intake has a cell that would go through.
struct RunStarts {
    // The cell goes to any empty outlet.
    eager: u32,
    // It goes to one that has a drop under it.
    to_drop: u32,
}

// The rows in which a run ends. A pump's run goes on to the last cell of any liquid ahead of it.
struct RunEnds {
    rows: u32,
    // Those whose outlet is empty.
    open: u32,
    // Those of the open ones whose outlet has a drop under it.
    over_drop: u32,
}

struct RunPlan {
    starts: RunStarts,
    ends: RunEnds,
}

// A RunPlan for each word. Two planes have the starts, and two the kind of end, as a number:
// 0 none, 1 blocked, 2 open, 3 open and over a drop.
@resource var<storage, read_write> moves: array<Quad>;

fn store_run_plan(place: vec2<u32>, plan: RunPlan) {
    let blocked = plan.ends.rows & ~plan.ends.open;
    let starts = vec2(plan.starts.eager, plan.starts.to_drop);
    let ends = vec2(blocked | plan.ends.over_drop, plan.ends.open);
    moves[padded_index(place.x, place.y)] = to_quad(vec4(starts, ends));
}

fn run_plan_at(place: vec2<u32>) -> RunPlan {
    let planes = from_quad(moves[padded_index(place.x, place.y)]);
    let ends = RunEnds(planes.z | planes.w, planes.w, planes.z & planes.w);
    return RunPlan(RunStarts(planes.x, planes.y), ends);
}

// The edge of this round. The left one stands for both sides, which take turns as in row flow.
fn heading() -> u32 {
    let side = select(HEADING_LEFT, HEADING_RIGHT, tick.flows_right != 0u);
    return select(call.edge, side, call.edge == HEADING_LEFT);
}

fn is_up_or_down(edge: u32) -> bool {
    return edge % 2u == 1u;
}

// The *place* of an invocation's word, which is its column and band. A workgroup takes a tile.
fn word_in_tile(tile: u32, column: u32) -> vec2<u32> {
    let square = square_of(tile, 0u);
    return vec2(square.x + column, square.band);
}
