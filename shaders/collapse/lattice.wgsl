// The nodes of the lattice, as src/systems/collapse/lattice.rs describes them. Kernels and the
// stress view share this.

const LATTICE: i32 = i32(LATTICE_SIDE);

struct Node {
    cells: u32,
    is_body: bool,
    route: u32,
    distance: u32,
    circulation: u32,
    stress: vec2<u32>,
    overloaded: u32,
}

fn unpacked_node(words: vec2<u32>) -> Node {
    let stress = (vec2(words.x) >> vec2(16u, 21u)) & vec2(31u);
    let way = words.y >> 16u;
    let halves = words & vec2(0xffffu);
    let route = (way >> 12u) & 7u;
    return Node(halves.x, way >= 0x8000u, route, way & 0xfffu, halves.y, stress, words.x >> 26u);
}

fn packed_node(node: Node) -> vec2<u32> {
    let judged = node.stress.x | (node.stress.y << 5u) | (node.overloaded << 10u);
    let way = node.distance | (node.route << 12u) | (u32(node.is_body) << 15u);
    return vec2(node.cells, node.circulation & 0xffffu) | (vec2(judged, way) << vec2(16u));
}

fn axis_step(axis: u32) -> vec2<i32> {
    return vec2(1 - i32(axis), i32(axis));
}

// Every fourth of 16 bits, as four.
fn gathered(bits: u32) -> u32 {
    return (((bits & 0x1111u) * 0x1248u) >> 12u) & 15u;
}

fn line_of(cells: u32, axis: u32, line: u32) -> u32 {
    return select(gathered(cells >> line), (cells >> (4u * line)) & 15u, axis == 0u);
}

fn is_linked(node: Node, next: Node, axis: u32) -> bool {
    let pairs = node.cells | (node.cells >> select(8u, 2u, axis == 0u));
    let lines = select((pairs | (pairs >> 4u)) & 15u, gathered(pairs | (pairs >> 1u)), axis == 0u);
    let touches = (line_of(node.cells, axis, 3u) & line_of(next.cells, axis, 0u)) != 0u;
    return touches && node.is_body == next.is_body && countOneBits(lines & ~(lines << 1u)) == 1u;
}
