//! The coarse pictures that light, depth and soft gases are worked out in.

use wgpu::TextureView;

use super::canvas::{TILE, no_power_of_two};
use super::drawing::{BLANK, resize, texture};
use super::palette::{is_bolt, makes_fireball};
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
pub const HAZE_PIXELS: u32 = 4;
pub const BLOCK_PIXELS: u32 = 64;
/// All that glows in a square of so many texels of the lighting shines from one point, its *lamp*.
pub const LAMP_TEXELS: u32 = 4;
/// The rays of a lamp fill a rectangle of texels, with one each. A dim lamp uses fewer rows.
pub const RAYS: [u32; 2] = [8, 12];
/// A lighting with more cells to a texel's side is too coarse for shadows.
const MOST_SHADOWED_CELLS: u32 = 16;
/// A lighting with a finer step is taken if it has no more than so many texels. The finest costs
/// more for each, since a lamp covers more of them.
const FINER_STEPS: [(u32, f32); 2] = [(4, 5_000.0), (8, 16_000.0)];

/// What a block of the viewport is drawn with. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Needs {
    Nothing,
    Lighting,
    Haze,
    /// Takes the place of `Haze` in a world that may have bolts.
    Bolts,
}

/// How light spreads.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Light {
    /// Nothing in the world glows.
    #[default]
    None,
    /// From afar, it is a blur around what glows.
    Blurred,
    Shadowed,
}

/// The effects that a frame has.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub light: Light,
    pub depth: bool,
    pub haze: bool,
    bolts: bool,
    fireballs: bool,
    /// The canvas texels in one of the lighting, each way.
    step: u32,
}

impl Effects {
    /// Those that a world can show in a view.
    pub fn of(grid: &Grid, view: &View, viewport: [u32; 2]) -> Self {
        let slots = &grid.slots;
        let haze =
            view.level <= LAST_HAZY_LEVEL && slots.may_contain(|it| it.is_gas() || it.is_flash());
        let step = lighting_step(view, viewport);
        let glows = slots.has_heat || slots.has_nets || slots.may_contain(|it| it.look.glow > 0);
        let light = match glows {
            false => Light::None,
            true if step << view.level > MOST_SHADOWED_CELLS => Light::Blurred,
            true => Light::Shadowed,
        };
        let fireballs = light == Light::Shadowed && slots.may_contain(makes_fireball);
        let (depth, bolts) = (slots.may_contain(|it| it.is_liquid()), slots.may_contain(is_bolt));
        Self { light, depth, haze, bolts, fireballs, step }
    }

    fn any(self) -> bool {
        self.light != Light::None || self.depth || self.haze
    }

    pub fn needs(self) -> impl Iterator<Item = Needs> {
        let hazy = if self.bolts { Needs::Bolts } else { Needs::Haze };
        let all = [(Needs::Nothing, true), (Needs::Lighting, self.any()), (hazy, self.haze)];
        all.into_iter().filter_map(|(needs, occurs)| occurs.then_some(needs))
    }
}

fn lighting_step(view: &View, viewport: [u32; 2]) -> u32 {
    let world = [view.width, view.height].map(|side| (side >> view.level) as f32);
    let [across, down] = [0, 1].map(|n| world[n].min(viewport[n] as f32 * view.texels_per_pixel));
    let coarsest = if view.texels_per_pixel > 1.0 { 16 } else { 8 };
    let is_cheap = |(step, most): &(u32, f32)| across * down <= most * (step * step) as f32;
    FINER_STEPS.into_iter().find(is_cheap).map_or(coarsest, |(step, _)| step)
}

/// Each block is two triangles.
pub fn block_vertices(viewport: [u32; 2]) -> u32 {
    6 * viewport.map(|side| side.div_ceil(BLOCK_PIXELS)).iter().product::<u32>()
}

const PASSES: usize = 10;

/// The passes in order, each with what the shaders call the pictures that it fills.
fn passes(effects: Effects) -> [(Stage, &'static [&'static str]); PASSES] {
    let (light, glows) = (effects.light, effects.light != Light::None);
    [
        (Stage::GatherLight { glows, fine: effects.step < 8 }, &["sources", "origins"]),
        (Stage::FindLamps, &["lamps", "lamp_places"]),
        (Stage::SizeLamps, &["lamp_sizes"]),
        (Stage::CastRays, &["rays"]),
        (Stage::Shine, &["beams"]),
        (Stage::FindSurfaces, &["surfaces"]),
        (Stage::LevelSurfaces, &["levelled"]),
        (Stage::FinishLighting(light), &["lighting"]),
        (Stage::SortBlocks, &["blocks"]),
        (Stage::BlurGases { glows, fireballs: effects.fireballs }, &["haze", "outlines"]),
    ]
}

/// Those of each of the [`passes`]. Those that a frame does not need are blank.
pub struct Pictures([Vec<TextureView>; PASSES]);

impl Pictures {
    pub fn new(context: &Context) -> Self {
        Self(passes(Effects::default()).map(|(stage, names)| {
            names.iter().map(|_| texture(context, BLANK, stage.output().format)).collect()
        }))
    }

    /// Sizes the pictures for a frame, and tells `view` where they lie.
    pub fn fit(&mut self, context: &Context, view: &mut View, effects: Effects) {
        let step = effects.step.max(1);
        let (cells, viewport) = (step << view.level, [2, 3].map(|n| view.viewport[n] as u32));
        // Lamps keep their squares as the camera moves.
        let first = [0, 1].map(|axis| view.visible[axis] * TILE[axis] / cells);
        let first = first.map(|texel| texel - texel % LAMP_TEXELS);
        let lighting =
            [0, 1].map(|axis| (view.visible[axis + 2] * TILE[axis]).div_ceil(cells) - first[axis]);
        let lamps = lighting.map(|side| side.div_ceil(LAMP_TEXELS));
        let surfaces = [lighting[0], (lighting[1] * cells).div_ceil(cells.max(TILE_HEIGHT))];
        let [blocks, haze] =
            [BLOCK_PIXELS, HAZE_PIXELS].map(|pixels| viewport.map(|side| side.div_ceil(pixels)));
        // No picture that is in use has the size of a blank one.
        let padded = |size: [u32; 2]| size.map(|side| no_power_of_two(side.max(BLANK[0] + 1), 1));
        let rays = [0, 1].map(|axis| lamps[axis] * RAYS[axis]);
        let shadows = effects.light == Light::Shadowed;
        let sizes: [_; PASSES] = [
            // Gathering light also finds where the gases are.
            (effects.light != Light::None || effects.haze, lighting),
            (shadows, lamps),
            (shadows, lamps),
            (shadows, rays),
            (shadows, lighting),
            (effects.depth, surfaces),
            (effects.depth, surfaces),
            (effects.any(), lighting),
            (effects.any(), blocks),
            (effects.haze, haze),
        ];
        for (pictures, (is_needed, size)) in self.0.iter_mut().zip(sizes) {
            for picture in pictures {
                resize(context, picture, if is_needed { padded(size) } else { BLANK });
            }
        }
        view.lighting_corner = [0, 1].map(|axis| view.bounds[axis] + (first[axis] * step) as f32);
        view.lighting_size = padded(lighting).map(|side| side as f32);
        view.haze_size = padded(haze).map(|side| side as f32);
        view.lighting_step = step;
        view.deepest = (view.height / 3).clamp(64, 512);
        view.blocks = blocks[0];
        view.lamps = lamps;
        view.rays_size = padded(rays).map(|side| side as f32);
    }

    /// The passes that the frame needs, in order, with their pictures.
    pub fn needed(&self, effects: Effects) -> impl Iterator<Item = (Stage, &[TextureView])> {
        let all = passes(effects).into_iter().zip(&self.0);
        let all = all.map(|((stage, _), pictures)| (stage, pictures.as_slice()));
        all.filter(|(_, pictures)| pictures[0].texture().width() != BLANK[0])
    }

    pub fn resources(&self) -> impl Iterator<Item = (&'static str, &TextureView)> {
        let names = passes(Effects::default()).into_iter().flat_map(|(_, names)| names);
        names.copied().zip(self.0.iter().flatten())
    }
}
