//! Worlds and materials as files. A file's extension tells its format.

#[cfg(feature = "app")]
pub mod animation;
pub mod atomic;
pub mod picture;
mod save;
#[cfg(test)]
mod tests;
mod text;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use crate::materials::MAX_SOURCE;
use crate::world::Size;
use crate::{Error, Materials, Result, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Save,
    Png,
    Jpeg,
    Text,
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let known = [
            ("sand", Self::Save),
            ("png", Self::Png),
            ("jpg", Self::Jpeg),
            ("jpeg", Self::Jpeg),
            ("txt", Self::Text),
        ];
        known
            .into_iter()
            .find(|(extension, _)| has_extension(path, extension))
            .map(|(_, format)| format)
    }

    pub fn for_writing(path: &Path) -> Result<Self> {
        let refusal = || {
            Error::Invalid(format!("{}: the name must end in .sand, .png or .txt", path.display()))
        };
        Self::of(path).filter(|&format| format != Self::Jpeg).ok_or_else(refusal)
    }
}

/// Drops a byte-order mark, and follows it if it says UTF-16.
fn as_utf8(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(Error::io(path))?;
    as_utf8(file).take(limit as u64 + 1).read_to_end(&mut bytes).map_err(Error::io(path))?;
    if bytes.len() > limit {
        return Err(Error::unreadable(
            &path.display().to_string(),
            format!("the file is over {} KiB", limit >> 10),
        ));
    }
    String::from_utf8(bytes)
        .map_err(|_| Error::unreadable(&path.display().to_string(), "the file is not UTF-8 text"))
}

/// How a file is to be opened.
pub struct Opening<'a> {
    /// For text and pictures. A save brings its own.
    pub materials: &'a Materials,
    /// What a picture is shrunk to fit, instead of the usual bounds.
    pub picture_bounds: Option<Size>,
    /// Refuses a size before its cells are read.
    pub admit: &'a dyn Fn(Size) -> Result<()>,
}

impl Opening<'_> {
    pub fn open(&self, path: &Path) -> Result<World> {
        let name = path.display().to_string();
        let file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        match Format::of(path).unwrap_or(Format::Text) {
            Format::Save => save::read(file, &name, self.admit),
            Format::Png | Format::Jpeg => picture::read(file, &name, self),
            Format::Text => text::read(as_utf8(file), &name, self),
        }
    }
}

impl Materials {
    /// As [`Self::from_toml`], from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_toml(&read_text(path, MAX_SOURCE)?, &path.display().to_string())
    }
}

impl World {
    /// Opens a `.sand` save, a PNG or JPEG picture, or else a text scene. A save brings its own
    /// materials, and the others use `materials`.
    pub fn open(path: impl AsRef<Path>, materials: &Materials) -> Result<Self> {
        Opening { materials, picture_bounds: None, admit: &|_| Ok(()) }.open(path.as_ref())
    }

    /// Reads a text scene: one symbol a cell, top row first.
    pub fn from_text(text: &str, materials: &Materials) -> Result<Self> {
        let opening = Opening { materials, picture_bounds: None, admit: &|_| Ok(()) };
        text::read(as_utf8(text.as_bytes()), "scene", &opening)
    }

    /// Writes a `.sand`, `.png` or `.txt` file. If that fails, an older file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::for_writing(path)?;
        atomic::write(path, |out| match format {
            Format::Save => save::write(self, out),
            Format::Png | Format::Jpeg => picture::write(self, out),
            Format::Text => self.write_text(out),
        })
    }
}
