// Which part of a circuit a cell belongs to, and that part's state. A *part* is a net, or a patch of one
// source or load.
//
// A cell's *label* names its piece, which is what its square has of its part. A piece that leaves the square
// goes by one of the square's 128 *ports*, 32 along each edge, and any other by its first cell. A part's
// *address* is that of its one bit of state, which says that it has power, or of a source that it senses
// something.

#import table

// Eight labels to a texel, and so four texels to a word. Each is one more than its port, or than PORTS and
// its cell. After all words come the labels that crossings have along their rows.
@resource var labels: texture_2d<u32>;
// PART_WORDS for each square: the addresses for its left and top ports, then a bit for each cell, and then
// another for the piece that the cell may have along its row.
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
const OWN_PORTS: u32 = 64u;
const SQUARE_CELLS: u32 = 1024u;

// `squares` are those across and down.
fn label_texel(cell: vec2<u32>, along_row: bool, squares: vec2<u32>) -> vec2<u32> {
    let band = cell.y / 32u + select(0u, squares.y, along_row);
    let index = (band * squares.x * 32u + cell.x) * 4u + cell.y % 32u / 8u;
    return vec2(index % WIRING_WIDTH, index / WIRING_WIDTH);
}

fn label_of(cell: vec2<u32>, along_row: bool, squares: vec2<u32>) -> u32 {
    let pair = textureLoad(labels, label_texel(cell, along_row, squares), 0)[cell.y / 2u % 4u];
    return (pair >> (cell.y % 2u * 16u)) & 0xffffu;
}

// A port on the right or the bottom is the neighbour's.
fn owner_of_port(square: u32, port: u32, squares: vec2<u32>) -> u32 {
    return square + select(0u, select(1u, squares.x, port >= OWN_PORTS + 32u), port >= OWN_PORTS);
}

fn address_of_cell(square: u32, cell: u32) -> u32 {
    return (square * PART_WORDS + OWN_PORTS) * 32u + cell;
}

// For a cell that has a label.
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
