// Which part of a circuit a cell belongs to, and that part's state. A *part* is a net, or a patch
// of one source or consumer.
//
// A cell's *label* names its *piece*, which is what its square has of its part. A piece that leaves
// the square goes by one of the square's *ports*, and any other by its first cell:
//
//   0                       the cell has no part
//   1 + port                ports go by edges, 32 to each: left, top, right, bottom
//   1 + PORTS + cell        cells go by columns, as 32 * column + row
//
// A crossing is in a second piece along its row, and is cell number SQUARE_CELLS + cell in that.
//
// A part's *address* is that of its one bit of state in `parts`. The bit says that it has power, or
// of a source that it senses something.

#import table

// Labels of 16 bits, for eight rows of a column to a texel. After those of all words come the
// labels that crossings have along their rows.
@resource var labels: texture_2d<u32>;
// PART_WORDS for each square: the addresses of the parts at its own ports, and then a bit of state
// for each of its 2 * SQUARE_CELLS cell numbers.
#if DRAWING
@resource var<storage, read> parts: array<u32>;

fn part_word(index: u32) -> u32 {
    return parts[index];
}
#else
@resource var<storage, read_write> parts: array<atomic<u32>>;

fn part_word(index: u32) -> u32 {
    return atomicLoad(&parts[index]);
}

fn mark_part(address: u32) {
    atomicOr(&parts[address / 32u], 1u << (address % 32u));
}
#endif

const PORTS: u32 = 128u;
// Those on the left and the top. A port on the right or the bottom is the neighbour's.
const OWN_PORTS: u32 = 64u;
const SQUARE_CELLS: u32 = 1024u;

// `squares` are those across and down the world.
fn label_texel(cell: vec2<u32>, along_row: bool, squares: vec2<u32>) -> vec2<u32> {
    let band = cell.y / 32u + select(0u, squares.y, along_row);
    let word = band * squares.x * 32u + cell.x;
    let index = (word * 32u + cell.y % 32u) / LABELS_PER_TEXEL;
    return vec2(index % WIRING_WIDTH, index / WIRING_WIDTH);
}

fn label_of(cell: vec2<u32>, along_row: bool, squares: vec2<u32>) -> u32 {
    let texel = textureLoad(labels, label_texel(cell, along_row, squares), 0);
    let nth = cell.y % LABELS_PER_TEXEL;
    return (texel[nth / 2u] >> (nth % 2u * 16u)) & 0xffffu;
}

fn owner_of_port(square: u32, port: u32, squares: vec2<u32>) -> u32 {
    let is_at_bottom = port >= OWN_PORTS + 32u;
    let neighbour = square + select(1u, squares.x, is_at_bottom);
    return select(neighbour, square, port < OWN_PORTS);
}

fn address_of_cell(square: u32, cell: u32) -> u32 {
    return (square * PART_WORDS + OWN_PORTS) * 32u + cell;
}

// The address of the part of a cell that has a label.
fn part_at(cell: vec2<u32>, along_row: bool, squares: vec2<u32>) -> u32 {
    let piece = label_of(cell, along_row, squares) - 1u;
    let square = cell.y / 32u * squares.x + cell.x / 32u;
    if piece < PORTS {
        return part_word(owner_of_port(square, piece, squares) * PART_WORDS + piece % OWN_PORTS);
    }
    return address_of_cell(square, piece - PORTS);
}

fn is_marked(address: u32) -> bool {
    return ((part_word(address / 32u) >> (address % 32u)) & 1u) != 0u;
}
