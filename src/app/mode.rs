//! What the sand world and the arena have in common, as things that the window shows.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::actions::Action;
use super::editor::Storage;
use super::file_dialog::FileDialog;
use super::menus::Menus;
use super::notices::Notices;
use super::transport::WindowStats;
use crate::gpu::Gpu;
use crate::{Materials, Result};

/// What both modes are made with.
#[derive(Clone)]
pub struct Services {
    pub gpu: Arc<Gpu>,
    pub file_dialog: FileDialog,
    /// The ticks that are queued on the GPU may take this long.
    pub slice: Duration,
    pub notices: Notices,
    pub storage: Storage,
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
pub trait Mode: Any {
    fn title(&self) -> String;

    fn menus(&self) -> &Menus;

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

    /// Whether a dialog that the user has asked for is on its way.
    fn awaits_dialog(&self) -> bool {
        false
    }

    fn begin_to_quit(&mut self) {}

    fn quit_state(&mut self) -> QuitState {
        QuitState::Ready
    }

    /// Lets the simulation run as its controls say.
    fn resume(&mut self);

    /// Holds the simulation while it is out of sight.
    fn suspend(&mut self);

    /// Hurries what is not stored yet, since a page that is out of sight may end without a word.
    #[cfg(target_family = "wasm")]
    fn store_now(&mut self);

    /// Whether ending now would lose more than a moment's work.
    #[cfg(target_family = "wasm")]
    fn is_at_risk(&self, has_storage: bool) -> bool;

    #[cfg(target_family = "wasm")]
    fn transport(&self) -> &super::transport::Transport;
}
