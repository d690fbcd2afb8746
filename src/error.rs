//! The library's one error type.

use std::path::{Path, PathBuf};

use crate::names::printable;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Each error displays as one line that is fit to show to a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size, name or number that is not allowed.
    #[error("{0}")]
    Invalid(String),
    /// A mistake in a text file.
    #[error("{file}: line {line}: {message}")]
    #[non_exhaustive]
    Syntax {
        /// The file, as the user named it.
        file: String,
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
    /// A save or a picture that cannot be understood.
    #[error("{file}: {message}")]
    #[non_exhaustive]
    Unreadable {
        /// The file, as the user named it.
        file: String,
        /// What is wrong with it.
        message: String,
    },
    /// The system refused to read or write a file.
    #[error("{}: {cause}", printable(&path.to_string_lossy()))]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: std::io::Error,
    },
    /// This machine has no graphics adapter that can run compute shaders.
    #[error(
        "no graphics adapter found: install a Vulkan driver (on Debian and Ubuntu, the package \
         mesa-vulkan-drivers, which also works without a GPU)"
    )]
    NoAdapter,
    /// The world does not fit the adapter, or this machine's memory.
    #[error("{0}")]
    TooLarge(String),
    /// The adapter failed or was lost.
    #[error("the GPU failed: {0}")]
    Gpu(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn syntax(file: &str, line: usize, message: impl Into<String>) -> Self {
        Self::Syntax { file: printable(file), line, message: printable(&message.into()) }
    }

    pub(crate) fn unreadable(file: &str, message: impl ToString) -> Self {
        Self::Unreadable { file: printable(file), message: printable(&message.to_string()) }
    }
}
