// Asking the plan about any cell.

#import collapse/masks
#import collapse/spans

// masks.wgsl says what it has. It is up to date only within each strip's span.
@resource var<storage, read_write> moves: array<u32>;

const AHEAD: vec2<i32> = vec2(0, {{ 1 if DOWNWARD else -1 }});

fn shifting_span(x: u32) -> vec2<u32> {
    return widened_span(x, {{ "FALLERS" if DOWNWARD else "RISERS" }});
}

fn has_moved(point: vec2<i32>) -> bool {
    if !is_inside(point) {
        return false;
    }
    let band = u32(point.y) / 32u;
    let span = shifting_span(u32(point.x));
    let rows = moves[column_index(u32(point.x), band)];
    return band >= span.x && band < span.y && ((rows >> (u32(point.y) % 32u)) & 1u) != 0u;
}

// The cell that the run at `start`, or right behind it, has left.
fn far_end(start: vec2<i32>) -> vec2<i32> {
    var point = start;
    while has_moved(point - AHEAD) {
        point -= AHEAD;
    }
    return point;
}

// A place on the outline of what has moved, as in src/systems/collapse/cpu/shift.rs.
struct Edge {
    cell: vec2<i32>,
    outward: vec2<i32>,
    // The outer corners so far, less the inner ones.
    turns: i32,
}

fn next_edge(edge: Edge) -> Edge {
    let along = vec2(edge.outward.y, -edge.outward.x);
    let ahead = edge.cell + along;
    if !has_moved(ahead) {
        return Edge(edge.cell, along, edge.turns + 1);
    }
    if !has_moved(ahead + edge.outward) {
        return Edge(ahead, edge.outward, edge.turns);
    }
    return Edge(ahead + edge.outward, -along, edge.turns - 1);
}
