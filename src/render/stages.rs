//! The pipelines of a frame.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use super::drawing::{Drawing, OFFSCREEN};
use super::effects::{BLOCK_PIXELS, GAS_TEXEL, HAZE_PIXELS, LAMP_TEXELS, Light, Needs, RAYS};
use super::palette::{CLEAR, GASEOUS, NO_ROLE, SHOWS_POWER, VACANT};
use super::target::Output;
use crate::gpu::{Access, Context, Source, Tuning};
use crate::systems::heat::TEMPERATURE;
use crate::{Result, scales};

/// The air view has a streak in each square of so many points.
pub const STREAK_SPACING: u32 = 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// `hot` reads temperatures.
    Paint {
        averaged: bool,
        hot: bool,
    },
    PaintGases {
        averaged: bool,
    },
    Power,
    /// `glows` is false for a world in which nothing does. A `fine` lighting takes fewer samples.
    GatherLight {
        glows: bool,
        fine: bool,
    },
    FindLamps,
    SizeLamps,
    CastRays,
    Shine,
    FindSurfaces,
    LevelSurfaces,
    FinishLighting(Light),
    SortBlocks,
    BlurGases {
        glows: bool,
        fireballs: bool,
    },
    Present {
        taps: u32,
        needs: Needs,
        transparent: bool,
        output: Output,
    },
    Pressure(Output),
    Streaks(Output),
    Stress(Output),
    Balls(Output),
    Stars(Output),
}

impl Stage {
    /// Those that a frame can need.
    pub fn all(output: Output, transparent: bool) -> impl Iterator<Item = Self> {
        let present =
            move |needs| [1, 2].map(|taps| Self::Present { taps, needs, transparent, output });
        let presents = [Needs::Nothing, Needs::Lighting, Needs::Haze, Needs::Bolts]
            .into_iter()
            .flat_map(present);
        let paints = [0, 1, 2, 3].map(|n| Self::Paint { averaged: n % 2 == 1, hot: n >= 2 });
        let lit = |glows| {
            let gather = |fine| Self::GatherLight { glows, fine };
            [gather(false), gather(true), Self::BlurGases { glows, fireballs: false }]
        };
        let others = [
            Self::PaintGases { averaged: false },
            Self::PaintGases { averaged: true },
            Self::Power,
            Self::FindLamps,
            Self::SizeLamps,
            Self::CastRays,
            Self::Shine,
            Self::FindSurfaces,
            Self::LevelSurfaces,
            Self::FinishLighting(Light::None),
            Self::FinishLighting(Light::Blurred),
            Self::FinishLighting(Light::Shadowed),
            Self::SortBlocks,
            Self::BlurGases { glows: true, fireballs: true },
            Self::Pressure(output),
            Self::Streaks(output),
            Self::Stress(output),
            Self::Balls(output),
            Self::Stars(output),
        ];
        paints.into_iter().chain(presents).chain(lit(false)).chain(lit(true)).chain(others)
    }

    pub fn is_offscreen(self) -> bool {
        !matches!(self, Self::Present { .. }) && self.overlaid().is_none()
    }

    /// Its target, if it is drawn over the cells.
    fn overlaid(self) -> Option<Output> {
        match self {
            Self::Pressure(it)
            | Self::Streaks(it)
            | Self::Stress(it)
            | Self::Balls(it)
            | Self::Stars(it) => Some(it),
            _ => None,
        }
    }

    pub fn output(self) -> Output {
        let floats = Output { format: TextureFormat::Rgba16Float, ..OFFSCREEN };
        match self {
            Self::Present { output, .. } => output,
            Self::GatherLight { .. } | Self::FindLamps => Output { textures: 2, ..floats },
            Self::SizeLamps | Self::CastRays | Self::Shine => floats,
            Self::FindSurfaces | Self::LevelSurfaces => floats,
            Self::BlurGases { .. } => Output { textures: 2, ..OFFSCREEN },
            Self::PaintGases { .. } => Output { textures: 3, ..OFFSCREEN },
            _ => self.overlaid().unwrap_or(OFFSCREEN),
        }
    }

    /// The shader, with its vertex and fragment function.
    pub fn source(self, tuning: Tuning) -> Result<(String, [&'static str; 2])> {
        let (file, entry_points) = match self {
            Self::Paint { averaged: true, .. } => ("render/canvas", ["tile_corner", "many_cells"]),
            Self::Paint { averaged: false, .. } => ("render/canvas", ["tile_corner", "one_cell"]),
            Self::Power => ("render/nets", ["wired_tile_corner", "power"]),
            Self::PaintGases { .. } => ("render/canvas", ["tile_corner", "gas_cells"]),
            Self::GatherLight { .. } => ("render/lamps", ["whole_target", "gather_light"]),
            Self::FindLamps => ("render/lamps", ["whole_target", "find_lamp"]),
            Self::SizeLamps => ("render/lamps", ["whole_target", "size_lamp"]),
            Self::CastRays => ("render/shadows", ["rays_corner", "cast_ray"]),
            Self::Shine => ("render/shadows", ["beam_corner", "shine"]),
            Self::LevelSurfaces => ("render/lighting", ["whole_target", "level_surface"]),
            Self::FindSurfaces => ("render/lighting", ["whole_target", "find_surface"]),
            Self::FinishLighting(_) => ("render/lighting", ["whole_target", "finish_lighting"]),
            Self::SortBlocks => ("render/lighting", ["whole_target", "sort_block"]),
            Self::BlurGases { .. } => ("render/haze", ["hazy_corner", "blur_gases"]),
            Self::Present { .. } => ("render/present", ["present_corner", "present"]),
            Self::Pressure(_) => ("render/air", ["whole_view", "pressure_color"]),
            Self::Streaks(_) => ("render/air", ["streak_corner", "streak_color"]),
            Self::Stress(_) => ("render/stress", ["whole_view", "stress_color"]),
            Self::Balls(_) => ("render/balls", ["dot_corner", "dot_color"]),
            Self::Stars(_) => ("render/stars", ["star_corner", "star_color"]),
        };
        let (taps, needs, transparent) = match self {
            Self::Present { taps, needs, transparent, .. } => (taps, needs, transparent),
            _ => (1, Needs::Haze, false),
        };
        let glows = match self {
            Self::GatherLight { glows, .. } | Self::BlurGases { glows, .. } => glows,
            _ => self != Self::FinishLighting(Light::None),
        };
        let stop = |&(value, color): &scales::Stop| {
            [value as i32].into_iter().chain(color.map(i32::from)).collect::<Vec<_>>()
        };
        let scale = match self {
            Self::Pressure(_) => scales::PRESSURE,
            Self::Stress(_) => scales::STRESS,
            _ => scales::HEAT,
        };
        let source = Source::for_world(Access::Read, tuning)
            .variable("scale", Vec::from_iter(scale.iter().map(stop)))
            .constant("STREAK_SPACING", STREAK_SPACING)
            .constant("HOT", matches!(self, Self::Paint { hot: true, .. }))
            .constant(
                "AVERAGED",
                matches!(
                    self,
                    Self::Paint { averaged: true, .. } | Self::PaintGases { averaged: true }
                ),
            )
            .constant("LIGHT", glows)
            .constant("SHADOWS", self == Self::FinishLighting(Light::Shadowed))
            .constant("FINE", matches!(self, Self::GatherLight { fine: true, .. }))
            .constant("LAMP_TEXELS", LAMP_TEXELS)
            .constants(&[("RAYS_ACROSS", RAYS[0]), ("RAYS_DOWN", RAYS[1])])
            .constants(&[("CLEAR_BYTE", CLEAR.into()), ("VACANT_BYTE", VACANT.into())])
            .constant("GASEOUS_BYTE", GASEOUS)
            .constant("DRAWING", true)
            .constant("TEMPERATURE_BIT", TEMPERATURE.first_bit())
            .constant("TAPS", taps)
            .constants(&[("GAS_TEXEL_WIDTH", GAS_TEXEL[0]), ("GAS_TEXEL_HEIGHT", GAS_TEXEL[1])])
            .constants(&[("HAZE_PIXELS", HAZE_PIXELS), ("BLOCK_PIXELS", BLOCK_PIXELS)])
            .constants(&[("NO_ROLE", NO_ROLE), ("SHOWS_POWER", SHOWS_POWER)])
            .constant("NEEDS", (needs as u32).min(Needs::Haze as u32))
            .constant("BOLTS", needs == Needs::Bolts)
            .constant("FIREBALLS", matches!(self, Self::BlurGases { fireballs: true, .. }))
            .constant("NEEDS_NOTHING", Needs::Nothing as u32)
            .constant("NEEDS_LIGHTING", Needs::Lighting as u32)
            .constant("NEEDS_HAZE", Needs::Haze as u32)
            .constant("TRANSPARENT", transparent)
            .constant("LINEAR_LIGHT", self.output().takes_linear_light());
        Ok((source.compose(file)?, entry_points))
    }

    pub fn compile(self, context: &Context) -> Result<Drawing> {
        let sum = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
        let blend = match self {
            Self::Shine => Some(BlendState { color: sum, alpha: sum }),
            _ if self.overlaid().is_some() => Some(BlendState::ALPHA_BLENDING),
            Self::Power => Some(BlendState {
                color: BlendComponent::OVER,
                // The constant is how much a live wire glows.
                alpha: BlendComponent {
                    src_factor: BlendFactor::Constant,
                    dst_factor: BlendFactor::One,
                    operation: BlendOperation::Add,
                },
            }),
            Self::Present { transparent: true, .. } => {
                Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            _ => None,
        };
        let (wgsl, entry_points) = self.source(context.tuning)?;
        Drawing::new(context, &wgsl, entry_points, self.output(), blend)
    }
}
