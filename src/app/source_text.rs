//! The text of materials or of a species: its file, and what came of it.

use std::path::Path;

use super::system;
use crate::files::{self, atomic};
use crate::{Error, Result, names};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Good,
    Warning(String),
    /// With its line, counted from 1.
    Mistake(Option<usize>, String),
}

impl Verdict {
    pub fn of(error: &Error) -> Self {
        match error {
            Error::Syntax { line, message, .. } => Self::Mistake(Some(*line), message.clone()),
            Error::Unreadable { message, .. } => Self::Mistake(None, message.clone()),
            error => Self::Mistake(None, error.to_string()),
        }
    }

    pub fn message(&self) -> String {
        match self {
            Self::Good => "No mistakes. Changes apply as you type.".into(),
            Self::Mistake(Some(line), message) => format!("Line {line}: {message}"),
            Self::Warning(message) | Self::Mistake(None, message) => message.clone(),
        }
    }

    pub fn line(&self) -> Option<usize> {
        if let Self::Mistake(line, _) = self { *line } else { None }
    }
}

/// A text file of at most `limit` bytes, as the editor holds it.
pub async fn read(path: &Path, limit: usize) -> Result<String> {
    Ok(names::with_unix_line_ends(&files::text_of(system::read(path).await?, path, limit)?))
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    atomic::write(path, |out| std::io::Write::write_all(out, text.as_bytes()))
}
