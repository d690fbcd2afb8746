//! Where a world comes from.

use std::io::Seek;
use std::path::{Path, PathBuf};

use super::fitting::Fitting;
use super::link;
use super::note::Note;
use super::shelf::Shelf;
use crate::app::notices::Notices;
use crate::app::system;
use crate::files::picture::Import;
use crate::files::{Format, Opening};
use crate::gpu::Gpu;
use crate::world::Size;
use crate::{Error, Materials, Result, World, scenes};

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Scene(&'static str, Size),
    File(PathBuf),
    Autosave(PathBuf),
    /// With the materials that the user has given its colours.
    Picture(PathBuf, Import),
    /// What follows `world=` in a link.
    Link(String),
}

/// A world that is about to be shown.
pub struct Start {
    pub world: World,
    pub note: Note,
    /// Whoever names a file has come for that one.
    pub offers_last_world: bool,
    pub is_paused: bool,
    /// Its size is a guess, until the GPU has been timed.
    pub fitting: Option<Fitting>,
}

fn is_text(path: &Path) -> bool {
    Format::of(path).is_none_or(|format| format == Format::Text)
}

impl Start {
    pub fn new(world: World, note: Note) -> Self {
        Self { world, note, offers_last_world: false, is_paused: false, fitting: None }
    }

    /// `name` is that of a scene, or the path of a file.
    pub fn named(world: World, name: &Path) -> Self {
        let Some(scene) = scenes::named(name) else {
            let is_paused = is_text(name) || std::fs::File::open(name).is_ok_and(Note::says_paused);
            return Self { is_paused, ..Self::new(world, Note::of_file(name)) };
        };
        let title = if scene.name == "empty" { "untitled" } else { scene.name };
        let start = Self::new(world, Note::titled(title));
        Self { offers_last_world: true, is_paused: scene.opens_paused, ..start }
    }
}

impl Origin {
    /// Whether its world plays at once, unless that stays as it was. A text scene is small, and
    /// would be over before anyone had seen it.
    pub fn plays(&self) -> Option<bool> {
        match self {
            Self::Scene(name, _) => Some(!scenes::find(name).is_ok_and(|it| it.opens_paused)),
            Self::File(path) if is_text(path) => Some(false),
            _ => None,
        }
    }

    /// Refuses a bad link before the user is asked anything for its sake.
    #[cfg(target_family = "wasm")]
    pub fn checked(self) -> Result<Self> {
        if let Self::Link(text) = &self {
            link::decode(text)?;
        }
        Ok(self)
    }

    /// `table` is for the worlds that bring none.
    pub async fn load(
        &self,
        gpu: &Gpu,
        table: &Materials,
        seed: u64,
        notices: &Notices,
    ) -> Result<Start> {
        let (admit, warn) = (|size| gpu.check_fits(size), |it| notices.problem(it));
        let opening = Opening { admit: &admit, warn: &warn, ..Opening::new(table) };
        Ok(match self {
            Self::Scene(name, size) => {
                admit(*size)?;
                Start::named(scenes::find(name)?.world(*size, seed, table)?, name.as_ref())
            }
            Self::File(path) => {
                let (note, mut file) = (Note::of_file(path), system::read(path).await?);
                let is_paused = Note::says_paused(&mut file);
                file.rewind().map_err(Error::io(path))?;
                Start { is_paused, ..Start::new(opening.read(file, path)?, note) }
            }
            Self::Picture(path, import) => {
                Start::new(import.world(import.size)?, Note::of_file(path))
            }
            Self::Autosave(path) => {
                let mut file = system::read(path).await?;
                let note = Note::restoring(&mut file, Shelf::name_of(path));
                file.rewind().map_err(Error::io(path))?;
                Start { is_paused: note.paused, ..Start::new(opening.read(file, path)?, note) }
            }
            Self::Link(text) => {
                let start = Start::new(link::decode(text)?, Note::titled("shared world"));
                Start { offers_last_world: true, ..start }
            }
        })
    }
}
