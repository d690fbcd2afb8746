// Blanks some layers of a carried field in the cells that a rule has emptied. Movers count on an
// empty cell having nothing in any carried field. A workgroup takes a tile.

#import gpu/planes
#import gpu/squares
#import gpu/worklists

@resource var<storage, read_write> field_layers: array<Quad>;

fn clear_emptied(tile: u32, column: u32) {
    let square = square_of(tile, 0u);
    if has_word_at(square.x + column, square.band) {
        let index = word_index(square.x + column, square.band);
        let kept = occupied(load(index));
        for (var word = index; word < arrayLength(&field_layers); word += tick.layer_words) {
            field_layers[word] = to_quad(from_quad(field_layers[word]) & vec4(kept));
        }
    }
}
