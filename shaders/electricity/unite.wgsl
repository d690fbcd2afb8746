// Unites the pieces of the stirred clusters across their ports, and keeps the outcome until they
// change again. Meanwhile `moves` has a node for each of a square's own ports.

#import electricity/wiring
#import gpu/activity
#import gpu/components/pieces

// As a mask for each edge.
fn own_ports(square: Square) -> vec4<u32> {
    return vec4(summary(square, LEFT_PORTS), summary(square, TOP_PORTS), 0u, 0u);
}

fn first_port(ports: vec4<u32>) -> u32 {
    let edge = first_edge(ports);
    return port_on(edge, firstTrailingBit(ports[edge]));
}

fn node_of_port(square: Square, port: u32) -> u32 {
    return owner_of_port(square.index, port, all_squares()) * OWN_PORTS + port % OWN_PORTS;
}

fn reset_ports(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    for (var rest = own_ports(square); has_any(rest); rest = without_first(rest)) {
        atomicStore(&moves[node_of_port(square, first_port(rest))], 0u);
    }
    atomicStore(&components[cluster_word(square.tile, CLUSTER)], 0u);
    // The addresses in its netlist are about to change.
    set_summary(square, NETLIST, 0u);
    mark(square.tile, SWITCHED);
}

// The port by which the piece at `port` goes.
fn naming_port(square: Square, port: u32) -> u32 {
    let along_row = is_crossed_along_row(port / 32u);
    let position = port % 32u;
    let side = select(31u, 0u, port < OWN_PORTS);
    let column = select(position, side, along_row);
    let row = select(side, position, along_row);
    let place = vec2(square.x + column, square.band);
    let is_crossing = has_bit_at(roles_at(place).crossings, row);
    return label_of(cell_in_word(place, row), along_row && is_crossing, all_squares()) - 1u;
}

fn unite_ports(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    unite_tiles(square, invocation);
    for (var rest = ports_of(square); has_any(rest); rest = without_first(rest)) {
        let port = first_port(rest);
        let node = node_of_port(square, port);
        unite_component(node, node_of_port(square, naming_port(square, port)));
    }
}

// A part has its state in the bit of the cell at its root port, which no other part can want. On
// the left that is the cell's second bit, as if it were a crossing.
fn address_of_root(root: u32) -> u32 {
    let edge = root % OWN_PORTS / 32u;
    let position = root % 32u;
    let cell = select(32u * position, SQUARE_CELLS + position, edge == LEFT_EDGE);
    return address_of_cell(root / OWN_PORTS, cell);
}

fn keep_addresses(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    for (var rest = own_ports(square); has_any(rest); rest = without_first(rest)) {
        let port = first_port(rest);
        let root = component_root(node_of_port(square, port));
        atomicStore(&parts[square.index * PART_WORDS + port], address_of_root(root));
    }
}
