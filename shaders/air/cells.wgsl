// The 4×16 cells of a stack, as a `Pair`. A mask has two columns in each word, the left one in the
// low half. Each node has four bits of each column:
//
//   x   column 1    column 0        y   column 3    column 2
//       3333....0000                    3333....0000

#import air/stacks
#import gpu/planes
#import reactions/masks
#import records/aero

const_assert NODE_SIDE == 4u && NODE_COLUMN == 2u;

const FIRST_SQUARE: u32 = 0x000f000fu;
const TOP_ROWS = PairMask(0x11111111u);
const BOTTOM_ROWS = PairMask(0x88888888u);
// Where each node's bits of a column start.
const NODE_SHIFTS = vec4(0u, 4u, 8u, 12u);

// The first column and the band of a stack's words, and the first of its rows in those.
struct StackPlace {
    x: u32,
    band: u32,
    row: u32,
}

fn place_of_stack(stack: vec2<i32>) -> StackPlace {
    return StackPlace(u32(stack.x) * NODE_SIDE, u32(stack.y) / 8u, u32(stack.y) % 8u * NODE_SIDE);
}

// From the same mask of its four whole words.
fn mask_from(words: vec4<u32>, place: StackPlace) -> PairMask {
    let rows = words >> vec4(place.row);
    return (rows.xz & vec2(0xffffu)) | (rows.yw << vec2(16u));
}

fn columns_of(cells: PairMask) -> vec4<u32> {
    return (cells.xxyy >> vec4(0u, 16u, 0u, 16u)) & vec4(0xffffu);
}

fn two_columns(place: StackPlace, x: u32) -> Word {
    let left = load_if(x < tick.width, word_index(x, place.band));
    let right = load_if(x + 1u < tick.width, word_index(x + 1u, place.band));
    let low = masked(shifted_up(left, place.row), 0xffffu);
    return xor(low, shifted_down(shifted_up(right, place.row), 16u));
}

fn stack_cells(place: StackPlace) -> Pair {
    return Pair(two_columns(place, place.x), two_columns(place, place.x + 2u));
}

fn rows_in_world(place: StackPlace) -> PairMask {
    return mask_from(vec4(rows_inside(place.band)), place);
}

fn cells_in_world(place: StackPlace) -> PairMask {
    let is_inside = place.x + vec4(0u, 1u, 2u, 3u) < vec4(tick.width);
    return rows_in_world(place) & mask_from(select(vec4(0u), vec4(ALL), is_inside), place);
}

// The cells of the nodes that pass a test.
fn squares_where(passes: vec4<bool>) -> PairMask {
    return PairMask(any_of(select(vec4(0u), vec4(FIRST_SQUARE) << NODE_SHIFTS, passes)));
}

fn counts_of(cells: PairMask) -> vec4<i32> {
    let twos = cells - ((cells >> vec2(1u)) & vec2(0x55555555u));
    let fours = (twos & vec2(0x33333333u)) + ((twos >> vec2(2u)) & vec2(0x33333333u));
    let eights = vec4(fours.x + fours.y) >> NODE_SHIFTS;
    return vec4<i32>((eights & vec4(15u)) + ((eights >> vec4(16u)) & vec4(15u)));
}

fn has_any_of(cells: PairMask) -> vec4<bool> {
    return ((vec4(in_either(cells)) >> NODE_SHIFTS) & vec4(FIRST_SQUARE)) != vec4(0u);
}

// The cells under these, and over them, within a square.
fn under(cells: PairMask) -> PairMask {
    return (cells << vec2(1u)) & ~TOP_ROWS;
}

fn over(cells: PairMask) -> PairMask {
    return (cells >> vec2(1u)) & ~BOTTOM_ROWS;
}

// What the cells are to the air.
struct Kinds {
    // It can be in them. Past an open side it can.
    clear: PairMask,
    fixed: PairMask,
    choking: PairMask,
    bursting: PairMask,
    triggering: PairMask,
    // They stir it, or are blown.
    involved: PairMask,
    // The greatest in each square.
    bracing: vec4<u32>,
}

fn kinds_of(cells: Pair, place: StackPlace) -> Kinds {
    var kinds: Kinds;
    kinds.clear = select(cells_in_world(place), rows_in_world(place), tick.has_open_edges != 0u);
    var rest = particles_in(cells);
    // It tests at the bottom, as gpu/traits.wgsl explains.
    loop {
        let slot = first_slot_in(cells, rest);
        let own = cells_of(cells, slot) & rest;
        let aero = aero_record(slot);
        kinds.clear ^= select(NO_CELLS, own, aero.is_airtight);
        kinds.fixed |= select(NO_CELLS, own, aero.is_fixed);
        kinds.choking |= select(NO_CELLS, own, aero.chokes);
        kinds.bursting |= select(NO_CELLS, own, aero.bursts);
        kinds.triggering |= select(NO_CELLS, own, aero.triggers);
        kinds.involved |= select(NO_CELLS, own, aero.is_blown | aero.stirs);
        kinds.bracing = max(kinds.bracing, select(vec4(0u), vec4(aero.bracing), has_any_of(own)));
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    return kinds;
}

// The cells that air can get to from their node.
fn reached_through(clear: PairMask) -> PairMask {
    var reached = clear & PairMask(0u, 0x1111u);
#for _ in range(REACH)
    {
        let rightward = (reached << vec2(16u)) | PairMask(0u, reached.x >> 16u);
        let leftward = (reached >> vec2(16u)) | PairMask(reached.y << 16u, 0u);
        reached |= clear & (under(reached) | over(reached) | rightward | leftward);
    }
#endfor
    return reached;
}
