//! Which tiles are in sight, and where they lie on the canvas.

use super::Camera;
use super::uniforms::View;
use crate::world::{BLOCK_WIDTH, Size, TILE_HEIGHT};

/// At this level a texel is as tall as a tile.
const MAX_LEVEL: u32 = TILE_HEIGHT.ilog2();
pub const TILE: [u32; 2] = [BLOCK_WIDTH, TILE_HEIGHT];
/// The texels that are painted round the viewport, so that their light and haze reach into it.
const MARGIN: f64 = 32.0;

/// lavapipe compiles a shader again when a side of its texture becomes a power of two.
pub fn no_power_of_two(side: u32, step: u32) -> u32 {
    if side.is_power_of_two() { side + step } else { side }
}

/// The members of the view that follow from the camera. The canvas never shrinks from `old_size`,
/// and no side of it is above `limit`.
pub fn layout(
    world: Size,
    camera: &Camera,
    viewport: [u32; 2],
    old_size: [u32; 2],
    limit: u32,
) -> View {
    let sides = world.sides();
    let (from, to) = (camera.corner, camera.cell_at(viewport.map(f64::from)));
    let tiles = |cell: [f64; 2], level: u32, margin: f64, round: fn(f64) -> f64| {
        [0, 1].map(|axis| {
            let tile = round((cell[axis] + margin * f64::from(1 << level)) / f64::from(TILE[axis]));
            (tile as u32).min(sides[axis].div_ceil(TILE[axis]))
        })
    };
    let mut level = ((-camera.pixels_per_cell.log2()) as u32).min(MAX_LEVEL);
    let (first, last, needed) = loop {
        let (first, last) =
            (tiles(from, level, -MARGIN, f64::floor), tiles(to, level, MARGIN, f64::ceil));
        let needed = [0, 1].map(|axis| ((last[axis] - first[axis]) * TILE[axis]) >> level);
        if needed[0].max(needed[1]) <= limit {
            break (first, last, needed);
        }
        level += 1;
    };
    let side = |needed: u32| no_power_of_two(needed.max(1).next_multiple_of(256), BLOCK_WIDTH);
    let canvas_size = [0, 1].map(|axis| old_size[axis].max(side(needed[axis]).min(limit)));

    // Whole turns of the canvas are taken off, which leaves an f32 enough precision.
    let texels = |cells: f64| cells / f64::from(1 << level);
    let turns = [0, 1]
        .map(|axis| texels(from[axis]) - texels(from[axis]).rem_euclid(canvas_size[axis].into()));
    let on_canvas =
        |cell: [f64; 2]| [0, 1].map(|axis| (texels(cell[axis]) - turns[axis].round()) as f32);
    let ([left, top], [right, bottom]) = (on_canvas([0.0; 2]), on_canvas(sides.map(f64::from)));
    View {
        level,
        width: world.width,
        height: world.height,
        strips: world.strips(),
        visible: [first[0], first[1], last[0], last[1]],
        canvas_size,
        bounds: [left, top, right, bottom],
        corner: on_canvas(from),
        corner_cell: from.map(|cell| cell as f32),
        texels_per_pixel: texels(1.0 / camera.pixels_per_cell) as f32,
        pixels_per_cell: camera.pixels_per_cell as f32,
        ..View::default()
    }
}
