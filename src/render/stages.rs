//! The pipelines of a frame.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::drawing::{Drawing, OFFSCREEN};
use super::target::Output;
use crate::gpu::{Access, Context, Source, Tuning};
use crate::{Result, heat_scale};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// `hot` reads temperatures.
    Paint {
        averaged: bool,
        hot: bool,
    },
    Power,
    GatherLight,
    SpreadLight,
    Present {
        taps: u32,
        glows: bool,
        transparent: bool,
        output: Output,
    },
    Balls(Output),
    Stars(Output),
}

impl Stage {
    /// Those that a frame can need.
    pub fn all(output: Output, transparent: bool) -> impl Iterator<Item = Self> {
        let present = move |(taps, glows)| Self::Present { taps, glows, transparent, output };
        let presents = [(1, false), (1, true), (2, false), (2, true)].map(present);
        let paints = [0, 1, 2, 3].map(|n| Self::Paint { averaged: n % 2 == 1, hot: n >= 2 });
        let others = [
            Self::Power,
            Self::GatherLight,
            Self::SpreadLight,
            Self::Balls(output),
            Self::Stars(output),
        ];
        paints.into_iter().chain(presents).chain(others)
    }

    pub fn is_offscreen(self) -> bool {
        matches!(self, Self::Paint { .. } | Self::Power | Self::GatherLight | Self::SpreadLight)
    }

    fn output(self) -> Output {
        match self {
            Self::Present { output, .. } | Self::Balls(output) | Self::Stars(output) => output,
            _ => OFFSCREEN,
        }
    }

    /// The shader, with its vertex and fragment function.
    pub fn source(self, tuning: Tuning) -> Result<(String, [&'static str; 2])> {
        let (file, entry_points) = match self {
            Self::Paint { averaged: true, .. } => ("render/canvas", ["tile_corner", "many_cells"]),
            Self::Paint { averaged: false, .. } => ("render/canvas", ["tile_corner", "one_cell"]),
            Self::Power => ("render/nets", ["wired_tile_corner", "power"]),
            Self::GatherLight => ("render/present", ["whole_viewport", "gather_light"]),
            Self::SpreadLight => ("render/present", ["whole_viewport", "spread_light"]),
            Self::Present { .. } => ("render/present", ["whole_viewport", "present"]),
            Self::Balls(_) => ("render/balls", ["dot_corner", "dot_color"]),
            Self::Stars(_) => ("render/stars", ["star_corner", "star_color"]),
        };
        let (taps, glows, transparent) = match self {
            Self::Present { taps, glows, transparent, .. } => (taps, glows, transparent),
            _ => (1, false, false),
        };
        let stop = |(celsius, color): (f64, [u8; 3])| {
            [celsius as i32].into_iter().chain(color.map(i32::from)).collect::<Vec<_>>()
        };
        let source = Source::for_world(Access::Read, tuning)
            .variable("scale", Vec::from(heat_scale::STOPS.map(stop)))
            .constant("HOT", matches!(self, Self::Paint { hot: true, .. }))
            .constant("DRAWING", true)
            .constant("TAPS", taps)
            .constant("GLOWS", glows)
            .constant("TRANSPARENT", transparent)
            .constant("LINEAR_LIGHT", self.output().takes_linear_light());
        Ok((source.compose(file)?, entry_points))
    }

    pub fn compile(self, context: &Context) -> Result<Drawing> {
        let blend = match self {
            Self::Balls(_) | Self::Stars(_) => Some(BlendState::ALPHA_BLENDING),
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
