// Paints a list of dabs. Those of one word stand together, oldest first, and the invocation of the
// first applies them all.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/tick

struct Dab {
    // Column and band, 16 bits each.
    place: u32,
    rows: u32,
    // The slot to paint, and the one that may be painted over or ANY_SLOT, 16 bits each.
    slots: u32,
}

struct Dabs {
    count: u32,
    list: array<Dab>,
}

@resource var<storage, read> dabs: Dabs;

@compute @workgroup_size(64)
fn paint(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= dabs.count || (id.x > 0u && dabs.list[id.x - 1u].place == dabs.list[id.x].place) {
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
        let rows = dabs.list[n].rows & allowed & ~rows_of(word, slot);
        var fresh = filled_with(slot << SHADE_BITS);
        if slot != 0u {
            fresh.layers[0].x = draw(tick.key, x, band, SHADE);
            fresh.layers[0].y = draw(tick.key, x, band, SHADE + 1u);
        }
        word = xor(word, masked(xor(word, fresh), rows));
        changed |= rows;
    }
    if changed != 0u {
        store(word_index(x, band), word);
        wake_around(x, x, band, changed);
    }
}
