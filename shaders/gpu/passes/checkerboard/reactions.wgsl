// Reactions are rare per cell, so masks find the blocks that may hold one, and only those are
// looked up in the table.

#import dice
#import gpu/passes/checkerboard/pair
#import gpu/planes
#import gpu/tick

// First an index, by own slot and then other slot, with decay as one more other: the start of the
// rules shifted left by 8, plus their number. A rule is its chance; its products and sides; and its
// purpose.
@resource var<storage, read> rules: array<u32>;

const ABOVE: u32 = 1u;
const BELOW: u32 = 2u;
const BESIDE: u32 = 4u;
const UNCHANGED: u32 = 0xfffu;

// For the generated `may_react`: the cells with an orthogonal neighbour, in their block, that is
// set in their own column or in the other.
fn next_to(own: u32, other: u32) -> u32 {
    return other | ((own & UPPER) << 1u) | ((own >> 1u) & UPPER);
}

// fn may_react(left: Word, right: Word) -> u32, generated from the material table.
{{ may_react }}

// FXC cannot store to a vector at an index that is known only at run time.
fn with_corner(cells: vec4<u32>, corner: u32, cell: u32) -> vec4<u32> {
    return select(cells, vec4(cell), vec4(0u, 1u, 2u, 3u) == vec4(corner));
}

// The index entry for a corner's turn, or 0 if either cell is spent.
fn rules_for(cells: vec4<u32>, spent: u32, own: u32, turn: u32) -> u32 {
    let other = own ^ (2u - turn);
    var entry = 0u;
    if (spent & ((1u << own) | (1u << other))) == 0u {
        entry = rules[slot_of(cells[own]) * (SLOTS + 1u) + select(slot_of(cells[other]), SLOTS, turn == 2u)];
    }
    return entry;
}

fn product(cell: u32, slot: u32, shade: u32) -> u32 {
    let made = select((slot << SHADE_BITS) | (shade & 3u), 0u, slot == 0u);
    return select(made, cell, slot == UNCHANGED);
}

// The corners are numbered as in src/cpu/checkerboard.rs, and `corner` is where number 3 lies.
fn react_block(before: vec4<u32>, outside: u32, corner: vec2<u32>, restless: ptr<function, bool>) -> vec4<u32> {
    var cells = before;
    var spent = outside;
    let order = draw(tick.key, corner.x, corner.y, CORNER_ORDER) % 4u;

    // A corner has three turns: the cell above or below, the cell beside, and decay.
    for (var n = 0u; n < 4u; n += 1u) {
        let own = n ^ order;
        let entries = vec3(rules_for(cells, spent, own, 0u), rules_for(cells, spent, own, 1u), rules_for(cells, spent, own, 2u));
        // One loop takes the rules of all three turns.
        let counts = entries & vec3(0xffu);
        let firsts = vec3(0u, counts.x, counts.x + counts.y);
        for (var tried = 0u; tried < firsts.z + counts.z && (spent & (1u << own)) == 0u; tried += 1u) {
            let turn = u32(tried >= firsts.y) + u32(tried >= firsts.z);
            let rule = (entries[turn] >> 8u) + 3u * (tried - firsts[turn]);
            let effect = rules[rule + 1u];
            let side = select(BESIDE, select(ABOVE, BELOW, own < 2u), turn == 0u);
            if ((effect >> 24u) & side) != 0u {
                *restless = true;
                let drawn = draw(tick.key, corner.x - 1u + own % 2u, corner.y - 1u + own / 2u, rules[rule + 2u] + turn);
                if succeeds(drawn, rules[rule]) {
                    let other = own ^ (2u - turn);
                    cells = with_corner(cells, other, product(cells[other], (effect >> 12u) & UNCHANGED, drawn >> 2u));
                    cells = with_corner(cells, own, product(cells[own], effect & UNCHANGED, drawn));
                    spent |= (1u << own) | (1u << other);
                }
            }
        }
    }
    return cells;
}

fn two_cells(upper: u32, lower: u32, row: u32) -> Word {
    return shifted_down(xor(masked(filled_with(upper), 1u), masked(filled_with(lower), 2u)), row);
}

fn react(pair: ptr<function, Pair>, inside: vec2<u32>, x: u32, band: u32) {
    let candidates = may_react(pair.left, pair.right);
    var restless = pair.restless;
    for (var blocks = (candidates | (candidates >> 1u)) & UPPER; blocks != 0u; blocks &= blocks - 1u) {
        let row = firstTrailingBit(blocks);
        let before = vec4(cell_at(pair.left, row), cell_at(pair.right, row), cell_at(pair.left, row + 1u), cell_at(pair.right, row + 1u));
        let outside = dot((~inside.xyxy >> vec4(row, row, row + 1u, row + 1u)) & vec4(1u), vec4(1u, 2u, 4u, 8u));
        let corner = vec2(x, band * 32u + row + 1u - tick.shift_y);
        let difference = before ^ react_block(before, outside, corner, &restless);
        pair.left = xor(pair.left, two_cells(difference.x, difference.z, row));
        pair.right = xor(pair.right, two_cells(difference.y, difference.w, row));
    }
    pair.restless = restless;
}
