// Finds the cells of lakes: those whose row of wet cells is closed at both ends. A row that *leaks*
// at one end tells the squares along it, as far as a pipe.

#import gpu/activity
#import gpu/components/mask
#import pressure/cells

// A square's leak words are masks of rows: those that a leak can pass from edge to edge,
const THROUGH: u32 = 0u;
// those that take a leak out of the square, for each way,
const OUTWARD: u32 = 1u;
// and those that bring one in, for each way.
const INWARD: u32 = 3u;
const_assert INWARD + 2u == LEAK_WORDS;

// The ways.
const TO_RIGHT: u32 = 0u;
const TO_LEFT: u32 = 1u;

// The cells of a column that a leak can pass: those that are wet and in no pipe.
fn passable(x: u32, band: u32, own: Cells) -> u32 {
    let above = cells_at(x, band - 1u).fixed;
    let below = cells_at(x, band + 1u).fixed;
    // `pipe_rows` is sure of only 16 rows at a time.
    let upper_half = pipe_rows((above >> 24u) | (own.fixed << 8u)) >> 8u;
    let lower_half = pipe_rows((own.fixed >> 8u) | (below << 24u)) << 8u;
    return own.wet & ~((upper_half & 0xffffu) | (lower_half & 0xffff0000u));
}

fn leak_rows(square: u32, word: u32) -> u32 {
    return atomicLoad(&hydraulics[leak_word(square, word)]);
}

// Returns the rows that have changed.
fn set_leak_rows(square: u32, word: u32, rows: u32) -> u32 {
    return atomicExchange(&hydraulics[leak_word(square, word)], rows) ^ rows;
}

@compute @workgroup_size(2u * TILE_BATCH)
fn find_leaks(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) invocation: u32,
) {
    let square = listed_square(workgroup, invocation);
    if !square.is_inside {
        return;
    }
    var through = ALL;
    var to_right = 0u;
    var to_left = 0u;
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var x = square.x; x < square.x + 32u; x += 1u) {
        let right = cells_at(x + 1u, square.band);
        let open = passable(x, square.band, own);
        through &= open;
        to_right = (to_right | empty_left) & open;
        to_left |= right.empty & through;
        empty_left = own.empty;
        own = right;
    }
    var changed = set_leak_rows(square.index, THROUGH, through);
    changed |= set_leak_rows(square.index, OUTWARD + TO_RIGHT, to_right);
    changed |= set_leak_rows(square.index, OUTWARD + TO_LEFT, to_left);
    if changed != 0u {
        atomicStore(&hydraulics[leaks_changed_word(square.band)], tick.now);
    }
}

// An invocation takes one band, one way.
@compute @workgroup_size(2u * BANDS_TOGETHER)
fn carry_leaks(@builtin(global_invocation_id) id: vec3<u32>) {
    let band = id.x / 2u;
    let way = id.x % 2u;
    if band >= tick.bands || atomicLoad(&hydraulics[leaks_changed_word(band)]) != tick.now {
        return;
    }
    var leaking = 0u;
    for (var n = 0u; n < tick.squares_across; n += 1u) {
        let across = select(n, tick.squares_across - 1u - n, way == TO_LEFT);
        let square = band * tick.squares_across + across;
        if set_leak_rows(square, INWARD + way, leaking) != 0u {
            mark(tile_of(across * 32u, band), WETTED);
        }
        leaking = (leaking & leak_rows(square, THROUGH)) | leak_rows(square, OUTWARD + way);
    }
}

// What the walk to the right keeps of a column for the walk back.
struct Seen {
    passable: u32,
    empty_right: u32,
}

@compute @workgroup_size(2u * TILE_BATCH)
fn confine(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) invocation: u32,
) {
    let square = listed_square(workgroup, invocation);
    if !square.is_inside {
        return;
    }
    var confined: SquareMask;
    var seen: array<Seen, 32>;
    var wet = 0u;
    var leaking = leak_rows(square.index, INWARD + TO_RIGHT);
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let right = cells_at(square.x + column + 1u, square.band);
        let open = passable(square.x + column, square.band, own);
        leaking = (leaking | empty_left) & open;
        // Where two liquids meet, one cell is left out, so that a lake has one material.
        confined[column] = own.wet & ~own.border & ~leaking;
        seen[column] = Seen(open, right.empty);
        wet |= own.wet;
        empty_left = own.empty;
        own = right;
    }
    leaking = leak_rows(square.index, INWARD + TO_LEFT);
    for (var column = 31; column >= 0; column -= 1) {
        leaking = (leaking | seen[column].empty_right) & seen[column].passable;
        confined[column] &= ~leaking;
    }
    set_mask(square, &confined, wet != 0u);
}
