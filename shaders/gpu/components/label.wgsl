// Finds the components of the stirred clusters. An invocation takes a square.

#import gpu/components/pieces

// The one node between the two squares of the tile to the left, which must be full.
fn middle_node_before(square: Square) -> u32 {
    return node_at(square.index - half_of(square) - 1u, 0u);
}

// The interior needs no union, which makes a large component cheap. A square there has one node on
// its left, which is tied to the tile before, and one on its top, which is tied to that node.
fn tie_interior(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if square.is_inside {
        let left = node_at(square.index, 0u);
        let top = node_at(square.index, NODES_PER_EDGE);
        atomicStore(&moves[left], left - middle_node_before(square));
        atomicStore(&moves[top], top - left);
        atomicStore(&components[cluster_word(square.tile, CLUSTER)], CLUSTER_WORDS);
    }
}

// Makes each node of the rim a root, but ties those that face a full tile on their left to it,
// since that may be in the interior and unite nothing.
fn reset_nodes(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    atomicStore(&components[cluster_word(square.tile, CLUSTER)], 0u);
    let follows_full = half_of(square) == 0u && is_full(square.tile - 1u);
    for (var rest = own_crossings(square); has_any(rest); rest = without_first(rest)) {
        let node = first_node(square, rest);
        let is_tied = follows_full && first_edge(rest) == LEFT_EDGE;
        atomicStore(&moves[node], select(0u, node - middle_node_before(square), is_tied));
        clear_totals_at(node);
    }
}

fn unite_nodes(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    unite_tiles(square, invocation);
    var piece = before_first_piece(square, invocation);
    while next_piece(&piece) {
        unite_nodes_around(piece);
    }
}
