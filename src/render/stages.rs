//! The pipelines of a frame.

use wgpu::BlendState;

use super::drawing::{Drawing, OFFSCREEN};
use super::target::Output;
use crate::Result;
use crate::gpu::{Access, Context, Source};
use crate::materials::MAX_IDS;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    Paint { buffers: usize, averaged: bool },
    GatherLight,
    SpreadLight,
    Present { taps: u32, glows: bool, transparent: bool, output: Output },
    Balls(Output),
    Stars(Output),
}

impl Stage {
    fn output(self) -> Output {
        match self {
            Self::Present { output, .. } | Self::Balls(output) | Self::Stars(output) => output,
            _ => OFFSCREEN,
        }
    }

    /// The shader, with its vertex and fragment function.
    pub fn source(self) -> Result<(String, [&'static str; 2])> {
        let (file, entry_points) = match self {
            Self::Paint { averaged: true, .. } => ("render/canvas", ["tile_corner", "many_cells"]),
            Self::Paint { averaged: false, .. } => ("render/canvas", ["tile_corner", "one_cell"]),
            Self::GatherLight => ("render/present", ["whole_viewport", "gather_light"]),
            Self::SpreadLight => ("render/present", ["whole_viewport", "spread_light"]),
            Self::Present { .. } => ("render/present", ["whole_viewport", "present"]),
            Self::Balls(_) => ("render/balls", ["dot_corner", "dot_color"]),
            Self::Stars(_) => ("render/stars", ["star_corner", "star_color"]),
        };
        let buffers = if let Self::Paint { buffers, .. } = self { buffers } else { 1 };
        let (taps, glows, transparent) = match self {
            Self::Present { taps, glows, transparent, .. } => (taps, glows, transparent),
            _ => (1, false, false),
        };
        let source = Source::for_planes(buffers, Access::Read)
            .with_balls()
            .constants(&[("MAX_IDS", MAX_IDS as u32), ("TAPS", taps)])
            .constant("GLOWS", glows)
            .constant("TRANSPARENT", transparent)
            .constant("LINEAR_LIGHT", self.output().takes_linear_light());
        Ok((source.compose(file)?, entry_points))
    }

    pub fn compile(self, context: &Context) -> Result<Drawing> {
        let blend = match self {
            Self::Balls(_) | Self::Stars(_) => Some(BlendState::ALPHA_BLENDING),
            Self::Present { transparent: true, .. } => {
                Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            _ => None,
        };
        let (wgsl, entry_points) = self.source()?;
        Drawing::new(context, &wgsl, entry_points, self.output(), blend)
    }
}
