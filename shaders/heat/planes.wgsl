// Temperatures as 16 bit planes, in the `Word` of gpu/planes.wgsl. A buffer has each temperature's
// steps XOR the room's, so that empty cells and cold tiles are blank.

#import gpu/planes

#for n in range(LAYERS)
@resource var<storage, {{ access }}> heat{{ n }}: array<Quad>;
#endfor

fn load_heat_if(wanted: bool, index: u32) -> Word {
    var word: Word;
    if wanted {
#for n in range(LAYERS)
        word.layers[{{ n }}] = from_quad(heat{{ n }}[index]);
#endfor
    }
    return word;
}

#if access == "read_write"
fn store_heat(index: u32, word: Word) {
#for n in range(LAYERS)
    heat{{ n }}[index] = to_quad(word.layers[{{ n }}]);
#endfor
}
#endif

// From what is stored to steps, or back.
fn flip_room(word: Word) -> Word {
    return xor(word, filled_with(ROOM));
}
