// Finds the bodies of the stirred clusters.

#import gpu/components/pieces

// The one node between the two squares of a full tile, given a square that follows them.
fn middle_node_before(square: Square) -> u32 {
    return node_at(square.index - square.x / 32u % 2u - 1u, 0u);
}

// Needs no union, which makes a large body cheap. Each square has a node on its left and on its top.
@compute @workgroup_size(2u * TILE_BATCH)
fn tie_interior(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if square.is_inside {
        let node = node_at(square.index, 0u);
        atomicStore(&moves[node], node - middle_node_before(square));
        atomicStore(&moves[node_at(square.index, 16u)], 16u * NODE_WORDS);
        atomicStore(&components[cluster_word(square.tile, CLUSTER)], CLUSTER_WORDS);
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn reset_nodes(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if !square.is_inside {
        return;
    }
    atomicStore(&components[cluster_word(square.tile, CLUSTER)], 0u);
    read_edges(square);
    let follows_full = square.x % BLOCK_WIDTH == 0u && is_full(square.tile - 1u);
    for (var rest = crossings(vec4(own_edges.xy, 0u, 0u)); has_any(rest); rest = without_first(rest)) {
        let node = first_node(rest);
        atomicStore(&moves[node], select(0u, node - middle_node_before(square), follows_full && rest.x != 0u));
#for word in range(3)
        atomicStore(&moves[node + {{ word + 1 }}], {{ "0u" if word else "ALL" }});
#endfor
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn unite_nodes(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    unite_tiles(square, invocation);
    begin_pieces(square);
    while next_piece() {
        unite_piece();
    }
}

// No piece's first node is in the interior, whose neighbours are full.
@compute @workgroup_size(2u * TILE_BATCH)
fn total_nodes(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    read_edges(square);
    for (var rest = crossings(vec4(own_edges.xy * u32(square.is_inside), 0u, 0u)); has_any(rest); rest = without_first(rest)) {
        add_at(component_root(first_node(rest)) + 1u, totals_at(first_node(rest) + 1u), false);
    }
}
