// Paints a list of dabs. Those of one word stand together, oldest first, and the invocation of the
// first applies them all.

#import dice
#import gpu/activity
#import gpu/heat
#import gpu/planes
#import gpu/sums
#import gpu/tick

struct Dab {
    // Column and band, 16 bits each.
    place: u32,
    // `paint` leaves only those that it has let through, for `paint_heat`.
    rows: u32,
    // The slot to paint, or ANY_SLOT to change temperatures alone. Then the one that may be painted over,
    // or ANY_SLOT. Each has 16 bits.
    slots: u32,
    // A number of steps, and perhaps WARMS or COOLS.
    heat: u32,
}

struct Dabs {
    count: u32,
    list: array<Dab>,
}

@resource var<storage, read_write> dabs: Dabs;

fn is_first_of_word(n: u32) -> bool {
    return n < dabs.count && (n == 0u || dabs.list[n - 1u].place != dabs.list[n].place);
}

@compute @workgroup_size(64)
fn paint(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_first_of_word(id.x) {
        return;
    }
    let place = dabs.list[id.x].place;
    let x = place & 0xffffu;
    let band = place >> 16u;
    var word = load(word_index(x, band));
    var changed = 0u;
    for (var n = id.x; n < dabs.count && dabs.list[n].place == place; n += 1u) {
        let slot = dabs.list[n].slots & 0xffffu;
        let over = dabs.list[n].slots >> 16u;
        let allowed = select(rows_of(word, over), ALL, over == ANY_SLOT);
        let reached = dabs.list[n].rows & allowed & select(~rows_of(word, slot), occupied(word), slot == ANY_SLOT);
        let rows = select(reached, 0u, slot == ANY_SLOT);
        dabs.list[n].rows = reached;
        var fresh = filled_with(slot << SHADE_BITS);
        if slot != 0u {
            fresh.layers[0].x = draw(tick.key, x, band, SHADE);
            fresh.layers[0].y = draw(tick.key, x, band, SHADE + 1u);
        }
        word = with_rows_of(word, fresh, rows);
        changed |= rows;
    }
    if changed != 0u {
        store(word_index(x, band), word);
        wake_around(x, x, band, changed);
    }
}

// Cooling is warming of the complement. Both saturate.
fn warmed(steps: Word, heat: u32) -> Word {
    let sense = filled_with(select(0u, ALL, (heat & COOLS) != 0u));
    let sum = added(masked(xor(steps, sense), select(0u, ALL, heat >= WARMS)), filled_with(heat), 0u);
    return xor(xor(sum.word, masked(inverted(sum.word), sum.carry)), sense);
}

// The planes are those of the temperatures.
@compute @workgroup_size(64)
fn paint_heat(@builtin(global_invocation_id) id: vec3<u32>) {
    if !is_first_of_word(id.x) {
        return;
    }
    let place = dabs.list[id.x].place;
    let x = place & 0xffffu;
    let band = place >> 16u;
    let before = load(word_index(x, band));
    var steps = flip_room(before);
    for (var n = id.x; n < dabs.count && dabs.list[n].place == place; n += 1u) {
        steps = with_rows_of(steps, warmed(steps, dabs.list[n].heat), dabs.list[n].rows);
    }
    let changed = rows_with_any(xor(flip_room(steps), before));
    if changed != 0u {
        store(word_index(x, band), flip_room(steps));
        mark_around(tick, HEATED, x, x, band, changed);
        note_heat(tile_of(x, band));
    }
}
