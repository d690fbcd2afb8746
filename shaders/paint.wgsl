// Paints the cells of a mask. One invocation owns one word.

struct Paint {
    left: u32,
    columns: u32,
    first_band: u32,
    slot: u32,
    // The one slot that may be painted over, or all ones for any.
    over: u32,
}

@resource var<uniform> brush: Paint;
@resource var<storage, read> mask: array<u32>;

@compute @workgroup_size(64)
fn paint(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= brush.columns {
        return;
    }
    let x = brush.left + id.x;
    let band = brush.first_band + id.y;
    let old = load(word_index(x, band));
    let allowed = select(rows_of(old, brush.over), ALL, brush.over == ALL);
    let rows = mask[id.y * brush.columns + id.x] & allowed & ~rows_of(old, brush.slot);
    if rows != 0u {
        var fresh = filled_with(brush.slot << SHADE_BITS);
        if brush.slot != 0u {
            fresh.v0.x = draw(tick.key, x, band, SHADE);
            fresh.v0.y = draw(tick.key, x, band, SHADE + 1u);
        }
        store(word_index(x, band), xor(old, masked(xor(old, fresh), rows)));
        stir(x, x, band, rows);
    }
}
