//! The system's dialogs for choosing a file. A desktop and a page each offer the same.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

use std::path::PathBuf;

#[cfg(not(target_family = "wasm"))]
pub use desktop::FileDialog;
#[cfg(target_family = "wasm")]
pub use page::FileDialog;

/// Kinds of file, each with its endings.
pub type Filters = &'static [(&'static str, &'static [&'static str])];

/// What a file dialog answers.
pub enum Choice {
    File(PathBuf),
    Cancelled,
    NoDialog,
}
