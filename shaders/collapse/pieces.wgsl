// The pieces of the blocks of the ground, and of bodies that have been cut. It is the union-find of
// gpu/components, on shapes in their own frames. Each component becomes a *child*: a body in the
// next list, or part of one.
//
// A block has the nodes on its right and bottom edges. So a root lies in its component's first
// block, which gives the children the order that the CPU finds them in.

#import collapse/bins
#import collapse/matter
#import collapse/surveyed
#import gpu/components/pieces

// The words of a block in `moves`: 32 nodes, its mask along each edge, no less than its number of
// pieces, and how many children start in it. That last becomes the id of the first.
const EDGE_WORDS: u32 = 32u;
const PIECE_COUNT: u32 = EDGE_WORDS + 4u;
const CHILDREN: u32 = PIECE_COUNT + 1u;
const_assert CHILDREN < BLOCK_NOTES;

fn block_note(block: u32, word: u32) -> u32 {
    return atomicLoad(&moves[block * BLOCK_NOTES + word]);
}

fn set_block_note(block: u32, word: u32, value: u32) {
    atomicStore(&moves[block * BLOCK_NOTES + word], value);
}

// What becomes of a component. Once all are united, its root has the highest of its pieces'.
// It starts a body, and is so many children after the first of the root's block:
const RANKED: u32 = 1u << 31u;
// It joins a body. The lower the id, the higher the verdict:
const HOSTED: u32 = 3u << 30u;
const LAST_HOST: u32 = (1u << 24u) - 1u;
// It was held, and so joins none:
const LOOSENED: u32 = ALL - 1u;
const HELD: u32 = ALL;

fn is_hosted(verdict: u32) -> bool {
    return verdict >= HOSTED && verdict < LOOSENED;
}

// A block, as the tick found it.
struct Cut {
    item: u32,
    block: Block,
    // A body that has not been cut is one piece, whatever its shape.
    is_whole: bool,
}

fn cut_of(item: u32) -> Cut {
    let block = block_in(bodies.old_half, item);
    let flags = atomicLoad(&bodies.slots[block.id].records[bodies.old_half].flags);
    return Cut(item, block, block.id != GROUND && (flags & BODY_CUT) == 0u);
}

fn column_top(cut: Cut, column: u32) -> vec2<i32> {
    return cut.block.own.low + vec2(i32(column), 0);
}

fn block_across(cut: Cut, edge: u32) -> u32 {
    let step = select(1u, blocks_across(cut.block.shape.size), edge % 2u == 1u);
    return select(cut.item - step, cut.item + step, edge >= RIGHT_EDGE);
}

fn before_first_piece_of(cut: Cut, invocation: u32) -> Piece {
    var piece: Piece;
    let count = select(block_note(cut.item, PIECE_COUNT), 1u, cut.is_whole);
    piece.sharer = invocation % FLOOD_SHARERS;
    piece.is_only = count == 1u;
    if !cut.is_whole {
        let own = cut.block.own;
        let has_neighbour = vec4(own.low > vec2(0), own.high < cut.block.shape.size - 1);
#for edge in range(4)
        piece.on_edges[{{ edge }}] = block_note(cut.item, EDGE_WORDS + {{ edge }}u);
        if has_neighbour[{{ edge }}] {
            let opposite = EDGE_WORDS + {{ (edge + 2) % 4 }}u;
            piece.across_edges[{{ edge }}] = block_note(block_across(cut, {{ edge }}u), opposite);
        }
#endfor
    }
    for (var column = select(32u, 0u, count > 1u); column < 32u; column += 1u) {
        let rows = word_at(cut.block.shape, column_top(cut, column));
        unseen_cells[column][piece.sharer] = rows;
        piece.unseen_columns |= u32(rows != 0u) << column;
    }
    return piece;
}

// The cells of a piece in the first of `columns`.
fn rows_of_piece(cut: Cut, piece: Piece, columns: u32) -> u32 {
    let column = firstTrailingBit(columns);
    if piece.is_only {
        return word_at(cut.block.shape, column_top(cut, column));
    }
    return flooded_rows(piece, column);
}

fn first_node_of(cut: Cut, crossings: vec4<u32>) -> u32 {
    let edge = first_edge(crossings);
    let owner = select(block_across(cut, edge), cut.item, edge >= RIGHT_EDGE);
    let nth = edge % 2u * NODES_PER_EDGE + firstTrailingBit(crossings[edge]) / 2u;
    return owner * BLOCK_NOTES + nth;
}

// For a piece that is not a whole component, once all are united.
fn root_of_piece(cut: Cut, piece: Piece) -> u32 {
    var node = first_node_of(cut, piece_crossings(piece));
    var back = atomicLoad(&moves[node]);
    while back != 0u && back < RANKED {
        node -= back;
        back = atomicLoad(&moves[node]);
    }
    return node;
}

// What a piece of the ground touches. It reads no holds but the piece's own, since others change.
fn own_verdict(cut: Cut, piece: Piece) -> u32 {
    var verdict = 0u;
    let columns = select(0u, piece.columns, cut.block.id == GROUND);
    for (var rest = columns; rest != 0u && verdict != HELD; rest &= rest - 1u) {
        let top = column_top(cut, firstTrailingBit(rest));
        let rows = rows_of_piece(cut, piece, rest);
        verdict = max(verdict, select(0u, LOOSENED, (rows & holds_at(top, HELD_PLANE)) != 0u));
        let own = anchored_and_owned(top);
        for (var edge = select(0u, 4u, rows == 0u); edge < 4u; edge += 1u) {
            let step = vec2<i32>(step_across(edge));
            let other = anchored_and_owned(top + step * vec2(1, 32));
            let is_anchored = (rows & facing(own.x, other.x, edge)) != 0u;
            verdict = select(verdict, HELD, is_anchored && bodies.fitted == 0u);
            var touching = select(0u, rows & facing(own.y, other.y, edge), verdict < LOOSENED);
            for (; touching != 0u; touching &= touching - 1u) {
                let at = first_of(touching, top);
                let host = owner_of(bodies.old_half, 0u, at + step);
                if host != GROUND && joins_across(at, edge) {
                    verdict = max(verdict, HOSTED + LAST_HOST - host);
                }
            }
        }
    }
    return verdict;
}

fn joins_across(at: vec2<i32>, edge: u32) -> bool {
    return bodies.fitted != PART_ROPE && (bodies.fitted != PART_PISTON || part_of(at).edge == edge);
}

// The second has the solids that are not being judged, too.
fn anchored_and_owned(top: vec2<i32>) -> vec2<u32> {
    let inside = select(0u, rows_inside(u32(top.y) / 32u), is_in_grid(top));
    let owned = movable_rows(top) & ~word_at(ground_shape(), top);
    return vec2(matter_at(top).anchored & inside, owned);
}

struct Fate {
    verdict: u32,
    // ALL for a piece that is a whole component.
    root: u32,
}

fn fate_of(cut: Cut, piece: Piece) -> Fate {
    if is_whole_component(piece) {
        return Fate(own_verdict(cut, piece), ALL);
    }
    let root = root_of_piece(cut, piece);
    return Fate(atomicLoad(&moves[root]), root);
}

// The id of the child that a piece goes to, once all are numbered. `rank` counts the children that
// have started in this block so far.
fn child_of(cut: Cut, fate: Fate, rank: ptr<function, u32>) -> u32 {
    var block = select(fate.root / BLOCK_NOTES, cut.item, fate.root == ALL);
    var nth = select(fate.verdict - RANKED, *rank, fate.root == ALL);
    if cut.is_whole || is_hosted(fate.verdict) {
        let host = select(HOSTED + LAST_HOST - fate.verdict, cut.block.id, cut.is_whole);
        block = bodies.slots[host].records[bodies.old_half].first_block;
        nth = 0u;
    } else if block == cut.item {
        *rank = max(*rank, nth + 1u);
    }
    return block_note(block, CHILDREN) + nth;
}
