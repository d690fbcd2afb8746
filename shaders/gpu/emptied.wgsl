// Blanks one layer of a carried field in the cells that a rule has emptied. Movers count on an
// empty cell having nothing in any carried field. A workgroup takes a tile.

#import gpu/planes
#import gpu/squares
#import gpu/worklists

@resource var<storage, read_write> field_layer: array<Quad>;

@compute @workgroup_size(BLOCK_WIDTH)
fn clear_emptied(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) column: u32,
) {
    let square = square_of(list_item(workgroup, 1u, 0u), 0u);
    if has_word_at(square.x + column, square.band) {
        let index = word_index(square.x + column, square.band);
        let kept = occupied(load(index));
        field_layer[index] = to_quad(from_quad(field_layer[index]) & vec4(kept));
    }
}
