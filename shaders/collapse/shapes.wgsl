// The shapes of bodies, as in src/systems/collapse/shape.rs.

#import collapse/bodies

// In this order:
// - 32 words for each block of either half, and then for each block of the ground
// - what `bins.wgsl` keeps
@resource var<storage, read_write> shapes: array<atomic<u32>>;

struct Shape {
    size: vec2<i32>,
    first_word: u32,
}

fn blocks_across(size: vec2<i32>) -> u32 {
    return u32(size.x + 31) / 32u;
}

fn blocks_for(size: vec2<i32>) -> u32 {
    return blocks_across(size) * (u32(size.y + 31) / 32u);
}

fn ground_shape() -> Shape {
    return Shape(vec2(i32(tick.width), i32(tick.height)), 2u * tick.room_for_blocks * 32u);
}

fn shape_in(half: u32, id: u32) -> Shape {
    let first_block = half * tick.room_for_blocks + bodies.slots[id].records[half].first_block;
    return Shape(bodies.slots[id].records[half].body.size, first_block * 32u);
}

fn shape_of(id: u32) -> Shape {
    return shape_in(bodies.half, id);
}

fn whole(shape: Shape) -> Bounds {
    return Bounds(vec2(0), shape.size - 1);
}

fn block_at(shape: Shape, cell: vec2<i32>) -> Bounds {
    let low = cell & vec2(-32);
    return Bounds(low, min(low + 32, shape.size) - 1);
}

// A block with its body, as most kernels begin.
struct Block {
    id: u32,
    shape: Shape,
    // Which of the shape's blocks it is, and its cells.
    nth: u32,
    own: Bounds,
    placed: Placement,
}

fn block_in(half: u32, block: u32) -> Block {
    return block_of_body(half, body_of(block), block);
}

fn block_of_body(half: u32, id: u32, block: u32) -> Block {
    var shape = ground_shape();
    var nth = block - tick.room_for_blocks;
    var body: Body;
    if id != GROUND {
        shape = shape_in(half, id);
        nth = block - bodies.slots[id].records[half].first_block;
        body = bodies.slots[id].records[half].body;
    }
    let across = blocks_across(shape.size);
    let own = block_at(shape, vec2<i32>(vec2(nth % across, nth / across) * 32u));
    return Block(id, shape, nth, own, placement_of(body));
}

// For a cell within the size.
fn word_of(shape: Shape, cell: vec2<i32>) -> u32 {
    return shape.first_word + (u32(cell.y) & ~31u) * blocks_across(shape.size) + u32(cell.x);
}

// The word that a cell is in, which is blank outside the size.
fn word_at(shape: Shape, cell: vec2<i32>) -> u32 {
    let is_there = all(vec2<u32>(cell) < vec2(u32(shape.size.x), u32(shape.size.y + 31) & ~31u));
    return select(0u, atomicLoad(&shapes[select(0u, word_of(shape, cell), is_there)]), is_there);
}

fn has_row(rows: u32, y: i32) -> bool {
    return ((rows >> (u32(y) % 32u)) & 1u) != 0u;
}

fn has(shape: Shape, cell: vec2<i32>) -> bool {
    return has_row(word_at(shape, cell), cell.y);
}

// The 32 rows from row `y` on, of the word that this is in and the one below.
fn rows_from(y: i32, upper: u32, lower: u32) -> u32 {
    return joined_rows(vec4(upper), vec4(lower), u32(y) % 32u).x;
}

// The 32 cells from `top` down.
fn column_at(shape: Shape, top: vec2<i32>) -> u32 {
    return rows_from(top.y, word_at(shape, top), word_at(shape, top + vec2(0, 32)));
}

// Of the `wanted` rows of a word of the world, those that the part `own` of a shape lies in.
fn placed_rows(shape: Shape, own: Bounds, placed: Placement, top: vec2<i32>, wanted: u32) -> u32 {
    let start = top - placed.at + placed.pivot;
    var rows = select(0u, column_at(shape, start) & rows_in(own, start), placed.angle == 0);
    for (var rest = select(wanted, 0u, placed.angle == 0); rest != 0u; rest &= rest - 1u) {
        let cell = to_own(placed, first_of(rest, top));
        rows |= select(0u, rest & (0u - rest), is_in(own, cell) & has(shape, cell));
    }
    return rows & wanted;
}

// Those of a block, which lies in `area`.
fn block_rows(block: Block, area: Bounds, top: vec2<i32>) -> u32 {
    return placed_rows(block.shape, block.own, block.placed, top, rows_in(area, top));
}
