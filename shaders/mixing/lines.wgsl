// The lines along which cells trade places. A workgroup takes a tile, and an invocation a line that
// ends in it.

#import gpu/activity
#import gpu/tick

// For each line, its trade: the places of two cells in bits 0 to 4 and 5 to 9. They are equal if
// there is none.
@resource var<storage, read_write> moves: array<u32>;

const_assert MIXING_LINE == 32u && BLOCK_WIDTH == 64u;

struct Line {
    // Where it would start without a shift, and where it does.
    origin: vec2<i32>,
    start: vec2<i32>,
    step: vec2<i32>,
    // Otherwise it has no word in `moves`.
    exists: bool,
}

fn line_of(tile: u32, invocation: u32) -> Line {
    let is_upright = tick.count % 2u == 0u;
    let corner = surroundings(tile).at * vec2(BLOCK_WIDTH, 32u);
    let along_row = vec2(invocation / 32u * 32u, invocation % 32u);
    let origin = vec2<i32>(corner + select(along_row, vec2(invocation, 0u), is_upright));
    let step = vec2(i32(!is_upright), i32(is_upright));
    let shift = i32(tick.count / 2u % 2u * MIXING_LINE / 2u);
    return Line(origin, origin - step * shift, step, is_inside(origin));
}

fn cell_of(line: Line, nth: u32) -> vec2<i32> {
    return line.start + line.step * i32(nth);
}

fn trade_word(tile: u32, invocation: u32) -> u32 {
    return tile * BLOCK_WIDTH + invocation;
}
