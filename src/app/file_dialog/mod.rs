//! The system's dialogs for choosing a file. A desktop and a page each offer the same.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
pub use desktop::FileDialog;
#[cfg(target_family = "wasm")]
pub use page::FileDialog;

use super::mode::Services;
use super::{IN_BROWSER, system};
use crate::Result;

/// Kinds of file, each with its endings.
pub type Filters = &'static [(&'static str, &'static [&'static str])];

/// What a file dialog answers.
pub enum Choice {
    File(PathBuf),
    Cancelled,
    NoDialog,
}

/// Writes a file whose name the user chooses, if there is a dialog for that.
pub fn export(
    services: &Services,
    suggestion: PathBuf,
    filters: Filters,
    write: impl FnOnce(&Path) -> Result<()> + Send + 'static,
) {
    let (choice, notices) =
        (services.file_dialog.save(&suggestion, filters), services.notices.clone());
    system::spawn(async move || {
        let path = match choice.join().await {
            Some(Choice::File(path)) => path,
            Some(Choice::NoDialog) if IN_BROWSER || !suggestion.exists() => {
                std::path::absolute(&suggestion).unwrap_or(suggestion)
            }
            Some(Choice::NoDialog) => {
                let name = suggestion.display();
                return notices.problem(format!(
                    "{name} exists, and there is no dialog to choose another name"
                ));
            }
            _ => return,
        };
        notices.outcome("", write(&path).map(|()| format!("Saved {}", path.display())));
    });
}
