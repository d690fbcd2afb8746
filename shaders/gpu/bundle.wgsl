// The layers that a mover has been given. They lie one after another in `planes0`.
//
// Layers have numbers: first come the CELL_LAYERS that cells may have, and then one for every four
// bits that a particle may carry. `call.layers` has a bit for each that is bound.

#import gpu/tick

const LAYERS_OF_CELLS: u32 = (1u << CELL_LAYERS) - 1u;

// What must happen once, such as waking tiles, happens in the call that has the first layer.
fn has_first_layer() -> bool {
    return (call.layers & 1u) != 0u;
}

// Those that are worth moving. The carried ones are blank unless the place `is_laden`.
fn layers_to_move(is_laden: bool) -> u32 {
    return call.layers & select(LAYERS_OF_CELLS, ALL, is_laden);
}

// Where the first of `layers` starts, in words.
fn start_of_first(layers: u32) -> u32 {
    let earlier = (layers - 1u) & ~layers;
    return countOneBits(call.layers & earlier) * tick.layer_words;
}

// Where a particle has the four bits of the first of some layers.
struct Nibble {
    is_carried: bool,
    shift: u32,
}

fn nibble_of_first(layers: u32) -> Nibble {
    let layer = firstTrailingBit(layers);
    let is_carried = layer >= CELL_LAYERS;
    return Nibble(is_carried, 4u * select(layer, layer - CELL_LAYERS, is_carried));
}
