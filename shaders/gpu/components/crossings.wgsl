// Where the mask crosses from one square into the next, and the nodes that stand for those places.
// A `vec4` here has a mask for each edge, in the order of gpu/edges.wgsl.

#import gpu/components/storage
#import gpu/edges

// Two runs start at least two cells apart, so an edge needs only so many.
const NODES_PER_EDGE: u32 = 16u;

fn square_across(square: Square, edge: u32) -> u32 {
    let step = select(1u, tick.squares_across, edge % 2u == 1u);
    return select(square.index - step, square.index + step, edge >= RIGHT_EDGE);
}

// The mask along each edge of a square.
fn mask_on_edges(square: Square) -> vec4<u32> {
    return vec4(
#for edge in ["LEFT_EDGE", "TOP_EDGE", "RIGHT_EDGE", "BOTTOM_EDGE"]
        atomicLoad(&components[square_word(square.index, {{ edge }})]),
#endfor
    );
}

// The mask right outside each edge. It is blank outside the world.
fn mask_across_edges(square: Square) -> vec4<u32> {
    let masks = vec4(
        atomicLoad(&components[square_word(square_across(square, LEFT_EDGE), RIGHT_EDGE)]),
        atomicLoad(&components[square_word(square_across(square, TOP_EDGE), BOTTOM_EDGE)]),
        atomicLoad(&components[square_word(square_across(square, RIGHT_EDGE), LEFT_EDGE)]),
        atomicLoad(&components[square_word(square_across(square, BOTTOM_EDGE), TOP_EDGE)]),
    );
    let has_right = square.x + 32u < tick.width;
    let has_lower = square.band + 1u < tick.bands;
    return select(vec4(0u), masks, vec4(square.x > 0u, square.band > 0u, has_right, has_lower));
}

// The first cell of each run that is on both sides of an edge.
fn crossings_between(inside: vec4<u32>, outside: vec4<u32>) -> vec4<u32> {
    let both = inside & outside;
    return both & ~(both << vec4(1u));
}

// Those on a square's left and top edges. The nodes of the others belong to its neighbours.
fn own_crossings(square: Square) -> vec4<u32> {
    let crossings = crossings_between(mask_on_edges(square), mask_across_edges(square));
    return vec4(crossings[LEFT_EDGE], crossings[TOP_EDGE], 0u, 0u);
}

// The node of the first of a square's `crossings`.
fn first_node(square: Square, crossings: vec4<u32>) -> u32 {
    let edge = first_edge(crossings);
    let owner = select(square.index, square_across(square, edge), edge >= RIGHT_EDGE);
    return node_at(owner, edge % 2u * NODES_PER_EDGE + firstTrailingBit(crossings[edge]) / 2u);
}
