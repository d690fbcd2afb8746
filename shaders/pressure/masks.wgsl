// A word of the grid as liquids with weight see it. A cell of such a liquid is *wet*.
// src/systems/pressure/cpu/liquids.rs has the rule.

struct Cells {
    wet: u32,
    // Wet, with more of itself on top.
    covered: u32,
    // Wet, with another such liquid to the left or on top.
    border: u32,
    // Wet, with a grain on top that will sink.
    burdened: u32,
    // Of a liquid that siphons, with nothing on top or a roof that seals.
    clings: u32,
    fixed: u32,
    empty: u32,
    falls: u32,
    // The fixed cells that pass pressure, and those that drive any liquid left, right and up.
    valves: u32,
    pumps: vec3<u32>,
}

// `Cells` in four masks, which can be shifted together. The first is of the wet cells, which all
// fall. The other three make a number, whose meaning depends on that:
//
//   y z w   wet                  dry
//   0 0 1   burdened             falls
//   0 1 0   z alone is `border`  empty
//   0 1 1                        pumps up
//   1 0 0   covered              fixed, and nothing more
//   1 0 1   clings               valve
//   1 1 0                        pumps left
//   1 1 1                        pumps right
alias PackedCells = vec4<u32>;

fn packed(cells: Cells) -> PackedCells {
    let if_wet = vec3(cells.covered | cells.clings, cells.border, cells.burdened | cells.clings);
    let pumps = cells.pumps;
    let if_dry = vec3(
        cells.fixed & ~pumps.z,
        cells.empty | pumps.x | pumps.y | pumps.z,
        cells.falls | cells.valves | pumps.y | pumps.z,
    );
    return vec4(cells.wet, (if_wet & vec3(cells.wet)) | (if_dry & vec3(~cells.wet)));
}

fn unpacked(masks: PackedCells) -> Cells {
    let wet = masks & masks.xxxx;
    let dry = masks & ~masks.xxxx;
    var cells: Cells;
    cells.wet = masks.x;
    cells.covered = wet.y & ~wet.w;
    cells.border = wet.z;
    cells.burdened = wet.w & ~wet.y;
    cells.clings = wet.y & wet.w;
    cells.fixed = dry.y | (dry.z & dry.w);
    cells.empty = dry.z & ~cells.fixed;
    cells.falls = (dry.w & ~cells.fixed) | masks.x;
    cells.valves = dry.y & ~dry.z & dry.w;
    cells.pumps = vec3(dry.y & ~dry.w, dry.y & dry.w, ~dry.y & dry.w) & dry.zzz;
    return cells;
}

// The *top* of a column of one liquid is its highest cell.
fn tops_among(cells: Cells) -> u32 {
    return cells.wet & ~cells.covered;
}
