//! The engine on your own device, for programs that use wgpu 30. It needs the feature `wgpu-30`.
//!
//! Nothing here submits, waits, or starts a thread. docs/embedding.md walks through a small game.
//!
//! ```no_run
//! use sandsweep::wgpu_30::{Camera, Context, GpuWorld, Renderer, Target};
//! use sandsweep::{Edits, Shape, World};
//!
//! # fn game(device: &wgpu::Device, queue: &wgpu::Queue, screen: &wgpu::TextureView, format: wgpu::TextureFormat) -> sandsweep::Result<()> {
//! let context = Context::new(device, queue)?;
//! let mut world = GpuWorld::new(&context, &World::new(640, 360)?)?;
//! let mut renderer = Renderer::new(&context)?;
//! let sand = world.materials().handle("sand")?;
//!
//! // Each frame:
//! let mut encoder = device.create_command_encoder(&Default::default());
//! world.edit(&mut encoder, Edits::new().place(Shape::circle((320, 20), 4), sand))?;
//! world.step(&mut encoder, 2)?;
//! let mut ground = world.solids_near(&mut encoder, (320, 350), 8)?;
//! let target = Target::new(screen, format);
//! renderer.draw(&mut encoder, target, &world.view(), &Camera::new([0.0, 0.0], 2.0))?;
//! queue.submit([encoder.finish()]);
//!
//! // In a later frame:
//! if let Some(solids) = ground.try_take()? {
//!     println!("{} cells to stand on", solids.len());
//! }
//! # Ok(()) }
//! ```

pub use crate::gpu::{Context, GpuWorld, Readback, WorldView};
pub use crate::render::{Camera, Renderer, Target, ViewMode};
