//! What the sand world and the arena have in common, as things that the window shows.

use std::path::PathBuf;
use std::sync::Arc;

use super::actions::Action;
use super::notices::Notices;
use super::transport::WindowStats;
use crate::gpu::Gpu;
use crate::{Materials, Result};

/// What both modes are made with.
#[derive(Clone)]
pub struct Services {
    pub gpu: Arc<Gpu>,
    pub window: Arc<winit::window::Window>,
    pub notices: Notices,
    pub seed: u64,
    pub materials: Materials,
    pub materials_file: Option<PathBuf>,
}

/// How far a mode is with quitting.
#[derive(Clone, Copy, PartialEq)]
pub enum QuitState {
    Staying,
    Storing,
    /// It has just put a question, which the user must get to see.
    Asking,
    Ready,
}

/// One of the two things that the window can show.
pub trait Mode {
    fn title(&self) -> String;

    /// Lays out the panels, does what `asked` holds and they add to it, and gives the world's room.
    fn show(
        &mut self,
        ui: &mut egui::Ui,
        asked: &mut Vec<Action>,
        stats: &WindowStats,
    ) -> egui::Rect;

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
    ) -> Result<()>;

    fn begin_to_quit(&mut self) {}

    fn quit_state(&mut self) -> QuitState {
        QuitState::Ready
    }

    /// Lets the simulation run as its controls say.
    fn resume(&mut self);

    /// Holds the simulation while it is out of sight.
    fn suspend(&mut self);
}
