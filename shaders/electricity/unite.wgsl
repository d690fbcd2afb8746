// Unites the pieces of the stirred clusters across their ports, and keeps the outcome until they change again.

#import electricity/wiring
#import gpu/activity
#import gpu/components/pieces

fn own_ports(square: Square) -> vec4<u32> {
    return vec4(summary(square, LEFT_PORTS), summary(square, TOP_PORTS), 0u, 0u);
}

fn first_port(ports: vec4<u32>) -> u32 {
    return first_edge(ports) * 32u + firstTrailingBit(ports[first_edge(ports)]);
}

fn node_of_port(square: Square, port: u32) -> u32 {
    return owner_of_port(square.index, port, all_squares()) * OWN_PORTS + port % OWN_PORTS;
}

@compute @workgroup_size(2u * TILE_BATCH)
fn reset_ports(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    for (var rest = own_ports(square); has_any(rest); rest = without_first(rest)) {
        atomicStore(&moves[node_of_port(square, first_port(rest))], 0u);
    }
    if square.is_inside {
        atomicStore(&components[cluster_word(square.tile, CLUSTER)], 0u);
        atomicStore(&components[summary_word(square.index, NETLIST)], 0u);
        mark(square.tile, SWITCHED);
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn unite_ports(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    unite_tiles(square, invocation);
    for (var rest = ports_of(square); has_any(rest); rest = without_first(rest)) {
        let port = first_port(rest);
        let along_row = port / 32u % 2u == 0u;
        let far = select(0u, 31u, port >= OWN_PORTS);
        let cell = vec2(square.x, square.band * 32u) + select(vec2(port % 32u, far), vec2(far, port % 32u), along_row);
        let crosses = ((roles_at(vec2(cell.x, square.band)).crossings >> (cell.y % 32u)) & 1u) != 0u;
        unite_component(node_of_port(square, port), node_of_port(square, label_of(cell, along_row && crosses, all_squares()) - 1u));
    }
}

// A part has its state in a bit of the cell at its root. No other part can want that bit.
@compute @workgroup_size(2u * TILE_BATCH)
fn keep_addresses(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    for (var rest = own_ports(square); has_any(rest); rest = without_first(rest)) {
        let root = component_root(node_of_port(square, first_port(rest)));
        let cell = select(root % 32u * 32u, SQUARE_CELLS + root % 32u, root % OWN_PORTS < 32u);
        atomicStore(&parts[square.index * PART_WORDS + first_port(rest)], address_of_cell(root / OWN_PORTS, cell));
    }
}
