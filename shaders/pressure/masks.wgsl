// A word of the grid as liquids with weight see it. A cell of such a liquid is *wet*.
// src/systems/pressure/cpu/mod.rs has the rule.

struct Cells {
    wet: u32,
    // Wet, with more of itself on top.
    covered: u32,
    // Wet, with another such liquid to the left or on top.
    border: u32,
    // Wet, with a grain on top that will sink.
    burdened: u32,
    fixed: u32,
    empty: u32,
    falls: u32,
}

// `Cells` in four masks, which can be shifted together. Three of them have two meanings:
//
//   x      y         z        w
//   wet    covered   border   burdened
//   dry    fixed     empty    falls
//
// Every wet cell falls.
alias PackedCells = vec4<u32>;

fn packed(cells: Cells) -> PackedCells {
    let if_wet = vec3(cells.covered, cells.border, cells.burdened) & vec3(cells.wet);
    let if_dry = vec3(cells.fixed, cells.empty, cells.falls) & vec3(~cells.wet);
    return vec4(cells.wet, if_wet | if_dry);
}

fn unpacked(masks: PackedCells) -> Cells {
    let wet = masks.x;
    let if_wet = masks.yzw & vec3(wet);
    let if_dry = masks.yzw & vec3(~wet);
    return Cells(wet, if_wet.x, if_wet.y, if_wet.z, if_dry.x, if_dry.y, if_dry.z | wet);
}

// The *top* of a column of one liquid is its highest cell.
fn tops_among(cells: Cells) -> u32 {
    return cells.wet & ~cells.covered;
}
