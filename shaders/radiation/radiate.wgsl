// Follows the ray of every hot surface cell. No cell is in two exchanges, but two cells of one word
// may be, so temperatures are changed by atomics. They are in steps.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/squares
#import gpu/sums
#import gpu/tick
#import gpu/worklists
#import radiation/optics
#import radiation/rays

#for n in range(LAYERS)
@resource var<storage, read_write> heat{{ n }}: array<array<atomic<u32>, 4>>;
#endfor

fn load_steps(index: u32) -> Word {
    var stored: Word;
#for n in range(4 * LAYERS)
    stored.layers[{{ n // 4 }}][{{ n % 4 }}] = atomicLoad(&heat{{ n // 4 }}[index][{{ n % 4 }}]);
#endfor
    return xor(stored, filled_with(ROOM));
}

fn index_of(cell: vec2<u32>) -> u32 {
    return word_index(cell.x, cell.y / 32u);
}

fn row_of(cell: vec2<u32>) -> u32 {
    return 1u << (cell.y % 32u);
}

fn change_steps(cell: vec2<u32>, before: u32, after: u32) {
#for n in range(LAYERS)
    for (var rest = ((before ^ after) >> {{ 4 * n }}u) & 15u; rest != 0u; rest &= rest - 1u) {
        atomicXor(&heat{{ n }}[index_of(cell)][firstTrailingBit(rest)], row_of(cell));
    }
#endfor
    note_fields(tile_of(cell.x, cell.y / 32u));
    mark_around(FIELDS_CHANGED, cell.x, cell.x, cell.y / 32u, row_of(cell));
}

fn sends(cell: vec2<u32>) -> bool {
    return (draw(tick.key, cell.x, cell.y / 32u, RADIATE) & row_of(cell)) != 0u;
}

fn yields(cell: vec2<u32>) -> bool {
    return (optics[index_of(cell)].yields & row_of(cell)) != 0u;
}

// Returns whether the ray has heat to carry, whatever the coins say. If they are against it,
// another ray may be changing either temperature, but then the world stays awake anyway.
fn send_ray(source: vec2<u32>, hot: u32, direction: Direction) -> bool {
    let end = vec2<u32>(end_of_ray(vec2<i32>(source), direction));
    if all(end == source) | !yields(end) {
        return false;
    }
    let cold = first_cell(load_steps(index_of(end)), row_of(end));
    let heat = carried(hot, cold, vec2<i32>(end) - vec2<i32>(source), direction);
    if (heat != 0u) & sends(source) & !sends(end) {
        change_steps(end, cold, cold + heat);
        if yields(source) {
            change_steps(source, hot, hot - heat);
        }
    }
    return heat != 0u;
}

// Whether some direction is untried since anything last changed within reach of a tile.
fn has_untried_rays(tile: u32) -> bool {
    const TILES_IN_REACH = vec2(RAY_REACH / BLOCK_WIDTH, RAY_REACH / 32u);
    const_assert RAY_REACH % BLOCK_WIDTH == 0u;
    let own = surroundings(tile);
    let first = max(own.at, TILES_IN_REACH) - TILES_IN_REACH;
    let sides = min(own.at + TILES_IN_REACH, own.last) + 1u - first;
    var youngest = age(tile, FIELDS_CHANGED);
    for (var n = 0u; (n < sides.x * sides.y) & (youngest > RAY_DIRECTIONS); n += 1u) {
        let other = (first.y + n / sides.x) * tick.strips + first.x + n % sides.x;
        youngest = min(age(other, CHANGED), min(age(other, FIELDS_CHANGED), age(other, REVISIT)));
    }
    return youngest <= RAY_DIRECTIONS;
}

// Of the two invocations of a column, one takes the even rows and one the odd rows.
fn radiate(tile: u32, invocation: u32) {
    const EVEN_ROWS: u32 = 0x55555555u;
    let x = tile % tick.strips * BLOCK_WIDTH + invocation % BLOCK_WIDTH;
    let band = tile / tick.strips;
    if tile == NO_ITEM || !has_word_at(x, band) {
        return;
    }
    let own_rows = EVEN_ROWS << (invocation / BLOCK_WIDTH);
    let surface = optics[word_index(x, band)].radiates & own_rows & exposed_rows(x, band);
    if surface == 0u {
        return;
    }
    let steps = load_steps(word_index(x, band));
    let sources = surface & greater(steps, filled_with(RADIANT_ABOVE));
    let direction = direction_of_tick();
    var has_heat_to_carry = false;
    for (var rest = sources; rest != 0u; rest &= rest - 1u) {
        let source = vec2(x, band * 32u + firstTrailingBit(rest));
        has_heat_to_carry |= send_ray(source, first_cell(steps, rest), direction);
    }
    // Only a coin may have put it off, and then the direction must come round again.
    if has_heat_to_carry {
        mark(tile, FIELDS_CHANGED);
    }
    if sources != 0u && has_untried_rays(tile) {
        mark(tile, RADIATING);
    }
}
