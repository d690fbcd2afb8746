//! Drawing a world that lives on the GPU.
//!
//! One render pass paints changed tiles from the planes onto a canvas that covers what is in sight,
//! at about one texel a pixel. Light, depth and soft gases are worked out on coarser pictures, and
//! a last pass brings it all to the screen. So a frame costs by the window's pixels and by what
//! changed, and nothing is read back.

#[cfg(feature = "app")]
mod arena;
mod camera;
mod canvas;
mod drawing;
mod effects;
#[cfg(feature = "app")]
mod glyphs;
mod palette;
#[cfg(feature = "app")]
mod photograph;
mod renderer;
mod stages;
mod target;
#[cfg(all(test, feature = "app"))]
pub mod tests;
mod uniforms;
mod words;

pub use camera::Camera;
pub use renderer::{Renderer, ViewMode};
pub use target::Target;
#[cfg(feature = "app")]
pub use {arena::ArenaRenderer, drawing::offscreen};
