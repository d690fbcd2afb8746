// Finds the cells of lakes: those whose row of wet cells is closed at both ends. A row that *leaks*
// at one end tells the squares along it, as far as a pipe. A workgroup takes a band.

#import gpu/activity
#import gpu/components/mask
#import gpu/relay
#import pressure/cells
#import pressure/outlets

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

fn find_leaks(square: Square) {
    note_outlets(square);
    var through = ALL;
    var to_right = 0u;
    var to_left = 0u;
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var x = square.x; x < square.x + 32u; x += 1u) {
        let right = cells_at(x + 1u, square.band);
        let open = passable(x, square.band, own);
        let outlets = note(square, x - square.x, OUTLET_ROWS);
        through &= open;
        to_right = (to_right | (empty_left & ~outlets)) & open;
        to_left |= right.empty & ~outlets & through;
        empty_left = own.empty;
        own = right;
    }
    set_leak_rows(square.index, THROUGH, through);
    set_leak_rows(square.index, OUTWARD + TO_RIGHT, to_right);
    set_leak_rows(square.index, OUTWARD + TO_LEFT, to_left);
}

fn square_in(band: u32, across: u32) -> Square {
    return square_of(tile_of(across * 32u, band), across % 2u);
}

// The square that lies `step` from where leaks set out, going one way.
fn square_along(band: u32, step: u32, way: u32) -> Square {
    return square_in(band, select(step, tick.squares_across - 1u - step, way == TO_LEFT));
}

fn relay_at(band: u32, step: u32) -> Relay {
    let one = square_along(band, step, TO_RIGHT).index;
    let other = square_along(band, step, TO_LEFT).index;
    let outward = vec2(leak_rows(one, OUTWARD + TO_RIGHT), leak_rows(other, OUTWARD + TO_LEFT));
    return Relay(outward, vec2(leak_rows(one, THROUGH), leak_rows(other, THROUGH)));
}

fn let_leaks_in(band: u32, step: u32, way: u32, rows: u32) {
    let square = square_along(band, step, way);
    if leak_rows(square.index, INWARD + way) != rows {
        set_leak_rows(square.index, INWARD + way, rows);
        mark(square.tile, WETTED);
        stir_band(band);
    }
}

fn carry_leaks(band: u32, invocation: u32) {
    let leg = leg_of(invocation, tick.squares_across);
    var own = NO_RELAY;
    for (var step = leg.start; step < leg.end; step += 1u) {
        own = followed_by(own, relay_at(band, step));
    }
    var leaks = coming_into(leg, own, invocation, 0u);
    for (var step = leg.start; step < leg.end; step += 1u) {
        let_leaks_in(band, step, TO_RIGHT, leaks.x);
        let_leaks_in(band, step, TO_LEFT, leaks.y);
        leaks = handed_on(relay_at(band, step), leaks);
    }
}

// What the walk to the right keeps of a column for the walk back.
struct Seen {
    passable: u32,
    leaks_right: u32,
}

// Notes what later kernels need to look at in a square that has its new mask.
fn note_surroundings(square: Square) {
    // The tops that may be too high for their lake to level: its own, and those just above it.
    var high = vec2(0u);
    var rim = vec3(0u);
    var left = cells_at(square.x - 1u, square.band);
    var own = cells_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let x = square.x + column;
        let right = cells_at(x + 1u, square.band);
        let confined = mask_at(x, square.band);
        let leaks = leaking(own, confined);
        let tops_above = tops_among(cells_at(x, square.band - 1u));
        high.x |= tops_among(own) & leaks & (leaks >> 1u) & ~(confined >> 2u);
        high.y |= leaks & 1u & ((tops_above >> 30u) | ((tops_above >> 31u) & ~(confined >> 1u)));

        let lower = cells_at(x, square.band + 1u);
        let beside = left.empty | left.pumps.y | right.empty | right.pumps.x;
        let under = (own.empty | leaks | own.pumps.z) >> 1u;
        let in_lower = (lower.empty | lower.wet | lower.pumps.z) << 31u;
        let open = vec3(beside | under, in_lower, (own.empty >> 1u) | (lower.empty << 31u));
        rim |= vec3<u32>((open & vec3(confined)) != vec3(0u)) << vec3(column);
        left = own;
        own = right;
    }
    set_leak_rows(square.index, RIM_COLUMNS, rim.x);
    set_leak_rows(square.index, OPEN_BELOW, rim.y);
    set_leak_rows(square.index, EXIT_COLUMNS, rim.z);
    if high.x != 0u {
        mark(square.tile, LEAKING);
    }
    if high.y != 0u {
        mark(square.tile - tick.strips, LEAKING);
    }
}

fn confine_square(square: Square) {
    var confined: SquareMask;
    var seen: array<Seen, 32>;
    var present = 0u;
    var leaks = leak_rows(square.index, INWARD + TO_RIGHT);
    var empty_left = cells_at(square.x - 1u, square.band).empty;
    var own = cells_at(square.x, square.band);
    for (var column = 0u; column < 32u; column += 1u) {
        let right = cells_at(square.x + column + 1u, square.band);
        let open = passable(square.x + column, square.band, own);
        let outlets = note(square, column, OUTLET_ROWS);
        leaks = (leaks | (empty_left & ~outlets)) & open;
        // Where two liquids meet, one cell is left out, so that a lake has one density.
        confined[column] = (own.wet & ~own.border & ~leaks) | own.valves;
        seen[column] = Seen(open, right.empty & ~outlets);
        present |= own.wet | own.valves;
        empty_left = own.empty;
        own = right;
    }
    leaks = leak_rows(square.index, INWARD + TO_LEFT);
    for (var column = 31; column >= 0; column -= 1) {
        leaks = (leaks | seen[column].leaks_right) & seen[column].passable;
        confined[column] &= ~leaks;
    }
    set_mask(square, &confined, present != 0u);
    note_surroundings(square);
}

// An invocation takes every SHARING-th square of its band. This has a bit for each of those in
// whose tile one of two marks is at most `patience` ticks old.
fn own_squares(band: u32, invocation: u32, marks: vec2<u32>, patience: u32) -> u32 {
    const_assert MAX_SIDE / 32u / SHARING <= 32u;
    var squares = 0u;
    for (var across = invocation; across < tick.squares_across; across += SHARING) {
        let tile = tile_of(across * 32u, band);
        let is_fresh = min(age(tile, marks.x), age(tile, marks.y)) <= patience;
        squares |= u32(is_fresh) << (across / SHARING);
    }
    return squares;
}

fn confine(band: u32, invocation: u32) {
    if band == NO_ITEM {
        return;
    }
    let wetted = own_squares(band, invocation, vec2(WETTED), 0u);
    for (var rest = wetted; rest != 0u; rest &= rest - 1u) {
        find_leaks(square_in(band, invocation + SHARING * firstTrailingBit(rest)));
    }
    storageBarrier();
    carry_leaks(band, invocation);
    storageBarrier();
    let due = own_squares(band, invocation, vec2(WETTED, BIDDEN), BID_PATIENCE);
    for (var rest = due; rest != 0u; rest &= rest - 1u) {
        confine_square(square_in(band, invocation + SHARING * firstTrailingBit(rest)));
    }
}
