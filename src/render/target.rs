//! Where a frame goes.

use wgpu::{TextureFormat, TextureFormatFeatureFlags, TextureUsages, TextureView};

use crate::gpu::Context;
use crate::{Error, Result};

/// A texture to draw into, and how.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    texture: &'a TextureView,
    format: TextureFormat,
    pub(crate) viewport: [u32; 4],
    pub(super) scale_factor: f32,
    pub(super) is_transparent: bool,
}

/// What a pipeline must know of its target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Output {
    pub format: TextureFormat,
    pub samples: u32,
    /// How many of that kind it fills at once.
    pub textures: usize,
}

impl Output {
    pub fn takes_linear_light(self) -> bool {
        use TextureFormat::{R16Float, Rg11b10Ufloat, Rg16Float, Rgba16Float};
        use TextureFormat::{R32Float, Rg32Float, Rgba32Float};
        let floats =
            [R16Float, Rg16Float, Rgba16Float, R32Float, Rg32Float, Rgba32Float, Rg11b10Ufloat];
        self.format.is_srgb() || floats.contains(&self.format)
    }
}

impl<'a> Target<'a> {
    /// All of a texture. wgpu cannot be asked about a view, so `format` must be the view's own, and
    /// a view of a smaller mip level needs a [viewport](Self::viewport).
    ///
    /// sRGB and float formats are given linear light. Other formats are given the colours as they
    /// are written in the materials file. So an 8-bit texture ends with the same bytes, sRGB or
    /// not.
    pub fn new(view: &'a TextureView, format: TextureFormat) -> Self {
        let viewport = [0, 0, view.texture().width(), view.texture().height()];
        Self { texture: view, format, viewport, scale_factor: 1.0, is_transparent: false }
    }

    /// Draws only into these pixels: left, top, width and height.
    pub fn viewport(self, viewport: [u32; 4]) -> Self {
        Self { viewport, ..self }
    }

    /// Draws over what the texture holds, which shows in empty cells and beyond the world. The
    /// result has premultiplied alpha.
    pub fn transparent(self) -> Self {
        Self { is_transparent: true, ..self }
    }

    /// The pixels in a point of the display, which size balls and stars. It is 1 unless set.
    pub fn scale_factor(self, scale_factor: f32) -> Self {
        Self { scale_factor, ..self }
    }

    /// All of a texture whose view has its own format.
    pub(crate) fn whole(view: &'a TextureView) -> Self {
        Self::new(view, view.texture().format())
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.viewport[2], self.viewport[3]]
    }

    pub(super) fn output(&self) -> Output {
        Output { format: self.format, samples: self.texture.texture().sample_count(), textures: 1 }
    }

    /// Finds what would otherwise be a panic in wgpu, and spoil the caller's encoder.
    pub(super) fn check(&self, context: &Context) -> Result<()> {
        let (texture, [left, top, width, height]) = (self.texture.texture(), self.viewport);
        let abilities = self.format.guaranteed_format_features(context.device.features());
        let problem = if !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            "it lacks the usage RENDER_ATTACHMENT".to_owned()
        } else if self.format.remove_srgb_suffix() != texture.format().remove_srgb_suffix() {
            format!("its format is {:?}, not {:?}", texture.format(), self.format)
        } else if !abilities.flags.contains(TextureFormatFeatureFlags::BLENDABLE) {
            format!("{:?} is not a colour format that can be blended", self.format)
        } else if left.saturating_add(width) > texture.width()
            || top.saturating_add(height) > texture.height()
        {
            format!("the viewport {:?} reaches past its edge", self.viewport)
        } else {
            return Ok(());
        };
        Err(Error::Invalid(format!("cannot draw into this texture: {problem}")))
    }

    /// A pass that draws over what is there.
    pub(crate) fn pass<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        let mut pass = pass_over(encoder, std::slice::from_ref(self.texture), wgpu::LoadOp::Load);
        let [left, top, width, height] = self.viewport;
        pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(left, top, width, height);
        pass
    }
}

/// A pass that draws over all of some textures of one size.
pub fn pass_over<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    textures: &[TextureView],
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = |view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &Vec::from_iter(textures.iter().map(attachment).map(Some)),
        ..Default::default()
    })
}
