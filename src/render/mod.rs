//! Drawing a world that lives on the GPU.
//!
//! One render pass paints changed tiles from the planes onto a canvas that covers what is in sight,
//! at about one texel a pixel. Another scales the canvas to the screen. So a frame costs by the
//! window's pixels and by what changed, and nothing is read back.

#[cfg(feature = "app")]
mod arena;
mod camera;
mod canvas;
mod drawing;
#[cfg(feature = "app")]
mod glyphs;
#[cfg(feature = "app")]
mod photograph;
mod renderer;
mod stages;
mod target;
#[cfg(all(test, feature = "app"))]
pub mod tests;
mod uniforms;

pub use camera::Camera;
pub use renderer::{Renderer, ViewMode};
pub use target::Target;
#[cfg(feature = "app")]
pub use {arena::ArenaRenderer, drawing::offscreen};
