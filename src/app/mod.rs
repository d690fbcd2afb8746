//! The sandbox as people see it, in a desktop's window or in a page.
//!
//! A [`worker`] owns each simulation and runs it by the clock. The interface sends it jobs and
//! draws from its buffers, so neither waits for the other's slow work. `desktop/` and `page/` are
//! the two shells round it all, and [`system`] hides from the rest which one it runs in.

mod actions;
mod arena;
mod bar;
mod check_dialog;
mod code_editor;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod editor;
mod file_dialog;
mod framing;
mod help;
mod input;
mod key_cursor;
mod laboratory;
mod layout;
mod menus;
mod mode;
mod notices;
mod pacing;
#[cfg(target_family = "wasm")]
mod page;
mod runner;
mod sand;
mod shape;
mod source_text;
mod system;
mod task;
mod theme;
mod touch;
mod transport;
mod viewport;
mod worker;
mod workspace;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
pub use desktop::Display;
pub use editor::Start;
#[cfg(not(target_family = "wasm"))]
pub use laboratory::Annotator;

use crate::Materials;
use crate::critters::Setup;
use crate::gpu::Gpu;

const IN_BROWSER: bool = cfg!(target_family = "wasm");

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
    Sand(Box<Start>),
    Arena(Setup),
}
