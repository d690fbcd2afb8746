// The words that a canvas is painted from. Where cells are AVERAGED they come from the planes, and
// otherwise from the copies of src/render/words.rs.

#import gpu/planes
#import heat/planes
#import render/view

// A place is a column and a band. Those who read one pass `word_layout()` with it.
#if AVERAGED
fn word_layout() -> vec2<u32> {
    return vec2(1u, view.width);
}

fn word_at(place: vec2<u32>, strides: vec2<u32>) -> Word {
    return load(dot(place, strides));
}

// A world without heat has stubs for its temperatures.
fn heat_at(place: vec2<u32>, strides: vec2<u32>) -> Word {
    let index = dot(place, strides);
    return load_heat_if(index < arrayLength(&heat0), index);
}
#else
fn word_layout() -> vec2<u32> {
    return vec2(view.visible.x * BLOCK_WIDTH, max(view.visible.y, 1u) - 1u);
}

#for function, copy in [["word_at", "cells"], ["heat_at", "warmth"]]
#for n in range(LAYERS)
@resource var {{ copy }}{{ n }}: texture_2d<u32>;
#endfor

fn {{ function }}(place: vec2<u32>, first: vec2<u32>) -> Word {
    return Word(array(
#for n in range(LAYERS)
        textureLoad({{ copy }}{{ n }}, place - first, 0),
#endfor
    ));
}
#endfor
#endif
