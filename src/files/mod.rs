//! Worlds and materials as files. A file's extension tells its format.

#[cfg(feature = "app")]
pub mod animation;
#[cfg_attr(all(feature = "app", target_family = "wasm"), path = "download.rs")]
pub mod atomic;
mod legend;
pub mod picture;
mod save;
#[cfg(all(test, feature = "app"))]
mod tests;
mod text;

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

#[cfg(feature = "app")]
pub use legend::Symbols;
#[cfg(feature = "app")]
pub use save::{packed, read as read_save, read_note, write as write_save};

use crate::materials::MAX_SOURCE;
use crate::world::{Legend, Size};
use crate::{Error, Materials, Result, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Save,
    Png,
    /// Any other kind of picture. These are only read.
    Picture,
    Text,
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let own = [("sand", Self::Save), ("png", Self::Png), ("txt", Self::Text)];
        let own = own.into_iter().find(|(extension, _)| has_extension(path, extension));
        let is_picture = image::ImageFormat::from_path(path).is_ok_and(|it| it.reading_enabled());
        own.map(|(_, format)| format).or(is_picture.then_some(Self::Picture))
    }

    pub fn for_writing(path: &Path) -> Result<Self> {
        let refusal = || {
            Error::Invalid(format!("{}: the name must end in .sand, .png or .txt", path.display()))
        };
        Self::of(path).filter(|&format| format != Self::Picture).ok_or_else(refusal)
    }

    #[cfg(feature = "app")]
    fn loses_temperatures(self, world: &World) -> bool {
        let symbols = (self == Self::Text).then(|| Symbols::of(world));
        let kept = |at| match &symbols {
            Some(symbols) => symbols.nearest(world, at).1,
            None => world.material(at).thermal.fresh(),
        };
        world.size.rect().points().any(|at| kept(at) != world.temperature(at))
    }

    /// Says what `world` has that this format cannot contain. No export holds the tick or the seed.
    #[cfg(feature = "app")]
    pub fn left_out(self, world: &World) -> Option<String> {
        let counted = |count: usize, thing: &str| {
            (count > 0).then(|| format!("{count} {thing}{}", if count == 1 { "" } else { "s" }))
        };
        let is_loaded = |id| world.materials.get(id).cloned.is_some();
        let parts = [
            (self != Self::Save && self.loses_temperatures(world)).then(|| "temperatures".into()),
            counted(world.balls.len(), "ball"),
            counted(world.sky.stars.len(), "star"),
            counted(world.instruments.labels.len(), "label"),
            counted(world.instruments.probes.len(), "probe"),
            (world.sky.gravity != crate::world::Sky::for_size(world.size).gravity)
                .then(|| "the gravity".into()),
            world.settings.collapse.then(|| "that collapse is on".into()),
            (!world.settings.air).then(|| "that air is off".into()),
            world.has_values(&crate::systems::air::AIR).then(|| "the state of the air".into()),
            world.settings.open_edges.then(|| "that the edges are open".into()),
            (self == Self::Text && world.present().into_iter().any(is_loaded))
                .then(|| "what the clones have picked up".into()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        let list = match parts.split_last().filter(|_| self != Self::Save)? {
            (only, []) => only.clone(),
            (last, others) => format!("{} and {last}", others.join(", ")),
        };
        let kind = if self == Self::Text { "text" } else { "a picture" };
        Some(format!("{kind} leaves out {list}; a .sand file keeps everything"))
    }
}

/// Drops a byte-order mark, and follows it if it says UTF-16.
fn as_utf8(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    text_of(File::open(path).map_err(Error::io(path))?, path, limit)
}

/// As [`read_text`], of a file that is open.
pub fn text_of(file: impl Read, path: &Path, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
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
    /// Symbols that a text scene may use without defining them.
    pub legend: &'a Legend,
    pub warn: &'a dyn Fn(String),
}

impl<'a> Opening<'a> {
    pub fn new(materials: &'a Materials) -> Self {
        let legend = const { &Legend::new() };
        Self { materials, picture_bounds: None, admit: &|_| Ok(()), legend, warn: &drop }
    }

    pub fn open(&self, path: &Path) -> Result<World> {
        self.read(BufReader::new(File::open(path).map_err(Error::io(path))?), path)
    }

    /// `path` tells its format and its name.
    pub fn read(&self, file: impl BufRead + Seek, path: &Path) -> Result<World> {
        let name = path.display().to_string();
        picture::check_extension(path).map_err(|refusal| Error::unreadable(&name, refusal))?;
        match Format::of(path).unwrap_or(Format::Text) {
            Format::Save => save::read(file, &name, self.admit),
            Format::Png | Format::Picture => picture::read(file, &name, self),
            Format::Text => self.read_text(file, &name),
        }
    }

    pub fn read_text(&self, input: impl Read, name: &str) -> Result<World> {
        let mut input = BufReader::new(input);
        let start = input.fill_buf().map_err(|error| Error::unreadable(name, error))?;
        // A scene may begin as a picture does, so that only explains a failure.
        let refusal = picture::check_start(start).err();
        text::read(as_utf8(input), name, self)
            .map_err(|error| refusal.map_or(error, |refusal| Error::unreadable(name, refusal)))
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
    /// Opens a `.sand` save, a picture (PNG, JPEG, GIF, BMP or WebP), or else a text scene. A save
    /// and a picture from Share bring their own materials, and the others use `materials`.
    pub fn open(path: impl AsRef<Path>, materials: &Materials) -> Result<Self> {
        Opening::new(materials).open(path.as_ref())
    }

    /// Reads a text scene: one symbol a cell, top row first, and legend lines like `#: @ = flower`.
    pub fn from_text(text: &str, materials: &Materials) -> Result<Self> {
        Opening::new(materials).read_text(text.as_bytes(), "scene")
    }

    /// Reads what [`Self::to_bytes`] gave, or a `.sand` file of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        save::read(bytes, "saved world", &|_| Ok(()))
    }

    /// The whole world with its materials, as the bytes of a `.sand` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        save::write(self, None, &mut bytes).map_err(|error| Error::TooLarge(error.to_string()))?;
        Ok(bytes)
    }

    /// Writes a `.sand`, `.png` or `.txt` file. If that fails, an older file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::for_writing(path)?;
        atomic::write(path, |out| match format {
            Format::Save => save::write(self, None, out),
            Format::Png | Format::Picture => picture::write(self, out),
            Format::Text => self.write_text(out),
        })
    }
}
