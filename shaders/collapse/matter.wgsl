// What is in each cell as the phase begins, and what holds it. A word of the world is named by any
// of its cells, which may be outside the world.

#import collapse/shapes
#import gpu/quad

// Four masks for each word of the grid:
//
//             SOLID_PLANE   HEAVY_PLANE   LIGHT_PLANE   FLAME_PLANE
//   movable        1             0             0
//   waiting        1             0             0             1
//   anchored       1             1             0
//   belt           1             1             0             1
//   powder         0             1             1
//   liquid         0             1             0
//   gas            0             0             1
//   flame          0             0             0             1
@resource var<storage, read_write> sorted: array<Quad>;

const SOLID_PLANE: u32 = 0u;
const HEAVY_PLANE: u32 = 1u;
const LIGHT_PLANE: u32 = 2u;
const FLAME_PLANE: u32 = 3u;

// The field. Within a tick, its last two planes have the cells that a moving body wants, and those
// that two want or that a particle is moved to.
@resource var<storage, read_write> holds0: array<array<atomic<u32>, 4>>;
const HELD_PLANE: u32 = 0u;
const OWNED_PLANE: u32 = 1u;
const CLAIMED_PLANE: u32 = 2u;
const CONTESTED_PLANE: u32 = 3u;
// What they have before the survey, and before anything moves.
const REPAINTED_PLANE: u32 = CLAIMED_PLANE;
const BREAKING_PLANE: u32 = CONTESTED_PLANE;

// Beside the kinds of part in the word AWAITED: something else must be judged first.
const TOO_EARLY: u32 = 1u;

// Outside the world it is all wall.
struct Matter {
    solid: u32,
    anchored: u32,
    powder: u32,
    liquid: u32,
    // Neither solid nor empty.
    loose: u32,
    flame: u32,
    // The cells of parts that are yet to be fitted, and those of conveyors.
    waiting: u32,
    belt: u32,
}

fn is_in_grid(at: vec2<i32>) -> bool {
    return all(vec2<u32>(at) < vec2(tick.width, tick.bands * 32u));
}

fn index_at(at: vec2<i32>) -> u32 {
    return select(0u, word_index(u32(at.x), u32(at.y) / 32u), is_in_grid(at));
}

fn word_of_tile(tile: u32, column: u32) -> vec2<i32> {
    return vec2<i32>(vec2(tile % tick.strips * BLOCK_WIDTH + column, tile / tick.strips * 32u));
}

fn sorted_at(at: vec2<i32>) -> vec4<u32> {
    return select(vec4(ALL, ALL, 0u, 0u), from_quad(sorted[index_at(at)]), is_in_grid(at));
}

fn matter_of(planes: vec4<u32>) -> Matter {
    let solid = planes[SOLID_PLANE];
    let heavy = planes[HEAVY_PLANE] & ~solid;
    let light = planes[LIGHT_PLANE] & ~solid;
    let flame = planes[FLAME_PLANE] & ~solid;
    let parts = planes[FLAME_PLANE] & solid;
    let anchored = solid & planes[HEAVY_PLANE];
    let loose = heavy | light | flame;
    let belt = parts & anchored;
    return Matter(solid, anchored, heavy & light, heavy & ~light, loose, flame, parts ^ belt, belt);
}

fn matter_at(at: vec2<i32>) -> Matter {
    return matter_of(sorted_at(at));
}

// That of the 32 cells from `top` down.
fn matter_from(top: vec2<i32>) -> Matter {
    return matter_of(joined_rows(sorted_at(top), sorted_at(top + vec2(0, 32)), u32(top.y) % 32u));
}

fn holds_at(at: vec2<i32>, plane: u32) -> u32 {
    return select(0u, atomicLoad(&holds0[index_at(at)][plane]), is_in_grid(at));
}

fn holds_from(top: vec2<i32>, plane: u32) -> u32 {
    return rows_from(top.y, holds_at(top, plane), holds_at(top + vec2(0, 32), plane));
}

fn bit_of(at: vec2<i32>) -> u32 {
    return 1u << (u32(at.y) % 32u);
}

#for kind in ["solid", "powder", "liquid", "loose", "flame"]
fn is_{{ kind }}(at: vec2<i32>) -> bool {
    return has_row(matter_at(at).{{ kind }}, at.y);
}

#endfor
fn is_firm(at: vec2<i32>) -> bool {
    let matter = matter_at(at);
    return has_row(matter.solid | matter.powder, at.y);
}

fn empty_rows(at: vec2<i32>) -> u32 {
    let matter = matter_at(at);
    return ~(matter.solid | matter.loose);
}

fn movable_rows(at: vec2<i32>) -> u32 {
    let matter = matter_at(at);
    return matter.solid & ~matter.anchored;
}

fn stray_rows(at: vec2<i32>) -> u32 {
    return movable_rows(at) & ~(holds_at(at, HELD_PLANE) | holds_at(at, OWNED_PLANE));
}
