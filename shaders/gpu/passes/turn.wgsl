// For a kernel that is called several times in a tick: which call this is.

struct Turn {
    list: u32,
    layer: u32,
}

@resource var<uniform> turn: Turn;
