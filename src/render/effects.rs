//! The coarse pictures that light, depth and soft gases are worked out in.

use wgpu::TextureView;

use super::canvas::{TILE, no_power_of_two};
use super::drawing::{BLANK, resize, texture};
use super::stages::Stage;
use super::uniforms::View;
use crate::gpu::{Context, Grid};
use crate::world::TILE_HEIGHT;

/// The canvas texels in one of the canvas of gases. Tall ones cost less to paint, and suit what
/// rises.
pub const GAS_TEXEL: [u32; 2] = [2, 4];
/// From further away, averaging makes gases soft enough.
const LAST_HAZY_LEVEL: u32 = 2;
/// The side of a texel of the haze, and of a block, in pixels.
pub const HAZE_PIXELS: u32 = 3;
pub const BLOCK_PIXELS: u32 = 64;

/// What a block of the viewport is drawn with. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Needs {
    Nothing,
    Lighting,
    Haze,
}

/// The effects that a frame has.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub light: bool,
    pub depth: bool,
    pub haze: bool,
}

impl Effects {
    /// Those that a world can show on a canvas of that level.
    pub fn of(grid: &Grid, level: u32) -> Self {
        let slots = &grid.slots;
        let haze = level <= LAST_HAZY_LEVEL && slots.may_contain(|it| it.is_gas());
        let light = slots.has_heat || slots.has_nets || slots.may_contain(|it| it.look.glow > 0);
        Self { light, depth: slots.may_contain(|it| it.is_liquid()), haze }
    }

    fn any(self) -> bool {
        self.light || self.depth || self.haze
    }

    pub fn needs(self) -> impl Iterator<Item = Needs> {
        let all = [(Needs::Nothing, true), (Needs::Lighting, self.any()), (Needs::Haze, self.haze)];
        all.into_iter().filter_map(|(needs, occurs)| occurs.then_some(needs))
    }
}

/// Each block is two triangles.
pub fn block_vertices(viewport: [u32; 2]) -> u32 {
    6 * viewport.map(|side| side.div_ceil(BLOCK_PIXELS)).iter().product::<u32>()
}

/// The pass that fills each picture, in order, and its name in the shaders.
fn pictures(light: bool) -> [(Stage, &'static str); 6] {
    [
        (Stage::GatherLight { light }, "sources"),
        (Stage::SpreadLight, "spread"),
        (Stage::FindSurfaces, "surfaces"),
        (Stage::FinishLighting { light }, "lighting"),
        (Stage::SortBlocks, "blocks"),
        (Stage::BlurGases { light }, "haze"),
    ]
}

/// One of [`pictures`] each. Those that a frame does not need are blank.
pub struct Pictures([TextureView; 6]);

impl Pictures {
    pub fn new(context: &Context) -> Self {
        Self(pictures(true).map(|(stage, _)| texture(context, BLANK, stage.output().format)))
    }

    /// Sizes the pictures for a frame, and tells `view` where they lie.
    pub fn fit(&mut self, context: &Context, view: &mut View, effects: Effects) {
        let step = if view.texels_per_pixel > 1.0 { 16 } else { 8 };
        let (cells, viewport) = (step << view.level, [2, 3].map(|n| view.viewport[n] as u32));
        let first = [0, 1].map(|axis| view.visible[axis] * TILE[axis] / cells);
        let lighting =
            [0, 1].map(|axis| (view.visible[axis + 2] * TILE[axis]).div_ceil(cells) - first[axis]);
        let surfaces = [lighting[0], (lighting[1] * cells).div_ceil(cells.max(TILE_HEIGHT))];
        let [blocks, haze] =
            [BLOCK_PIXELS, HAZE_PIXELS].map(|pixels| viewport.map(|side| side.div_ceil(pixels)));
        // No picture that is in use has the size of a blank one.
        let padded = |size: [u32; 2]| size.map(|side| no_power_of_two(side.max(BLANK[0] + 1), 1));
        let sizes = [
            // Gathering light also finds where the gases are.
            (effects.light || effects.haze, lighting),
            (effects.light, lighting),
            (effects.depth, surfaces),
            (effects.any(), lighting),
            (effects.any(), blocks),
            (effects.haze, haze),
        ];
        for (picture, (is_needed, size)) in self.0.iter_mut().zip(sizes) {
            resize(context, picture, if is_needed { padded(size) } else { BLANK });
        }
        view.lighting_corner = [0, 1].map(|axis| view.bounds[axis] + (first[axis] * step) as f32);
        view.lighting_size = padded(lighting).map(|side| side as f32);
        view.haze_size = padded(haze).map(|side| side as f32);
        view.lighting_step = step;
        view.deepest = (view.height / 3).clamp(64, 512);
        view.blocks = blocks[0];
    }

    /// Those that the frame needs, in order, with the pass that fills each.
    pub fn needed(&self, effects: Effects) -> Vec<(Stage, TextureView)> {
        let all = pictures(effects.light).into_iter().map(|(stage, _)| stage).zip(self.0.clone());
        all.filter(|(_, picture)| picture.texture().width() != BLANK[0]).collect()
    }

    pub fn resources(&self) -> impl Iterator<Item = (&'static str, &TextureView)> {
        pictures(true).into_iter().map(|(_, name)| name).zip(&self.0)
    }
}
