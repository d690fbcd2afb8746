// Counts the cells that a probe looks at, and sums their places or four bits of a field.

#import gpu/planes
#import gpu/tick
#import instruments/tally

// A stub if the world lacks the field, or the probe needs none.
@resource var<storage, read> field_layer: array<Quad>;

// Each mask has the rows whose number has one bit set.
fn sum_of_rows(rows: u32) -> u32 {
    let masks = vec4(0xaaaaaaaau, 0xccccccccu, 0xf0f0f0f0u, 0xff00ff00u);
    return dot(countOneBits(masks & vec4(rows)), vec4(1u, 2u, 4u, 8u))
        + 16u * countOneBits(rows >> 16u);
}

// The field stores each value XOR its blank one.
fn sum_of_layer(index: u32, rows: u32) -> u32 {
    var planes = vec4(0u);
    if index < arrayLength(&field_layer) {
        planes = from_quad(field_layer[index]);
    }
    let weights = vec4(1u, 2u, 4u, 8u) << vec4(call.layer_bit);
    let values = select(~planes, planes, (vec4(call.blank) & weights) == vec4(0u));
    return dot(countOneBits(values & vec4(rows)), weights);
}

fn tally_cells(item: u32) {
    let stretch = stretch_of(item);
    var cells = 0u;
    var sum = 0u;
    for (var x = stretch.left; x < stretch.right; x += 1u) {
        let index = word_index(x, stretch.band);
        let word = load(index);
        let rows = stretch.rows & select(rows_of(word, call.slot), occupied(word), call.slot == 0u);
        let count = countOneBits(rows);
        cells += count;
        sum += call.sums_x * count * x
            + call.sums_y * (count * stretch.band * 32u + sum_of_rows(rows))
            + sum_of_layer(index, rows);
    }
    // The field's other layers have the same cells.
    add_to_tally(select(0u, cells, call.layer_bit == 0u), sum);
}
