// The lattice's two fields.

#import collapse/lattice
#import dice
#import gpu/tick

// Atomic, since a node's stress is written while others read its cells.
@resource var<storage, read_write> routes: array<array<atomic<u32>, 2>>;
@resource var<storage, read_write> loads: array<vec2<i32>>;

// A weight, its moment, and a circulation in the low 16 bits.
alias Flow = vec3<i32>;

fn is_in_lattice(at: vec2<i32>) -> bool {
    return is_inside(at * LATTICE);
}

fn lattice_index(at: vec2<i32>) -> u32 {
    let across = (tick.width + LATTICE_SIDE - 1u) / LATTICE_SIDE;
    return select(0u, u32(at.y) * across + u32(at.x), is_in_lattice(at));
}

fn node_words(at: vec2<i32>) -> vec2<u32> {
    let index = lattice_index(at);
    let words = vec2(atomicLoad(&routes[index][0]), atomicLoad(&routes[index][1]));
    return select(vec2(0u), words, is_in_lattice(at));
}

fn node_at(at: vec2<i32>) -> Node {
    return unpacked_node(node_words(at));
}

fn flow_of(at: vec2<i32>, node: Node) -> Flow {
    return Flow(loads[lattice_index(at)], i32(node.circulation));
}

fn loop_number(at: vec2<i32>, axis: u32) -> Flow {
    return Flow(0, 0, i32(scramble(u32(at.x | (at.y << 12u)) * 2u + axis + 1u) | 1u));
}

// Each invocation of a tile has one node of either colour.
fn node_of_tile(tile: u32, invocation: u32, colour: u32) -> vec2<i32> {
    const_assert BLOCK_WIDTH == 64u && LATTICE_SIDE == 4u;
    let row = invocation / 8u;
    let corner = vec2(tile % tick.strips * 16u, tile / tick.strips * 8u);
    return vec2<i32>(corner + vec2(invocation % 8u * 2u + (row + colour) % 2u, row));
}
