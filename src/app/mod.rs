//! The window.
//!
//! A [`worker`] thread owns each simulation and runs it by the clock. The window's thread sends it
//! jobs and draws from its buffers, so neither waits for the other's slow work.

mod actions;
mod arena;
mod editor;
mod exits;
mod framing;
mod mode;
mod notices;
mod pacing;
mod runner;
mod sand;
mod screen;
mod shell;
mod theme;
mod transport;
mod viewport;
mod watch;
mod worker;
mod workspace;

use std::path::PathBuf;
use std::sync::Arc;

pub use sand::demo_size;
pub use shell::Display;

use crate::critters::Setup;
use crate::gpu::Gpu;
use crate::{Materials, World};

/// What the window opens with.
pub struct Launch {
    /// The one that the opening was sized for. Another is taken if it cannot draw on the display.
    pub gpu: Arc<Gpu>,
    /// Part of the name of the adapter that the user asked for.
    pub adapter: Option<String>,
    pub seed: u64,
    pub materials: Materials,
    pub materials_file: Option<PathBuf>,
    pub opening: Opening,
}

pub enum Opening {
    /// A world, and the scene's name or the path that it came from.
    Sand(Box<World>, PathBuf),
    Arena(Setup),
}
