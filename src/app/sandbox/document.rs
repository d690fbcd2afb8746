//! Opening, saving and replacing the whole world.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Sandbox, Shelf};
use crate::files::{Format, Opening};
use crate::gpu::{GpuEngine, Snapshot};
use crate::world::Size;
use crate::{Materials, Result, scenes};

/// Where a world comes from.
#[derive(Clone)]
pub enum Origin {
    Scene(&'static str, Size),
    File(PathBuf),
    Autosave(PathBuf),
}

impl Origin {
    pub fn named(name: &str, size: Size) -> Self {
        scenes::find(name)
            .map_or_else(|_| Self::File(name.into()), |scene| Self::Scene(scene.name, size))
    }
}

#[derive(Clone)]
pub struct Document {
    pub title: String,
    /// Where Save writes.
    pub path: Option<PathBuf>,
    /// It has edits that no file of the user's holds.
    pub is_unsaved: bool,
    /// It has ever been edited, so it is worth an autosave.
    pub(super) is_touched: bool,
    /// What Restart goes back to: the world as it was opened or last saved.
    pub(super) beginning: Arc<Snapshot>,
    /// The name of its autosave, which is its own, so that no other world replaces it.
    pub(super) slot: String,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Document {
    pub(super) fn new(origin: &Origin, beginning: &Arc<Snapshot>) -> Self {
        let (title, path) = match origin {
            Origin::Scene("empty", _) => ("untitled".into(), None),
            Origin::Scene(name, _) => ((*name).into(), None),
            Origin::File(path) => (
                file_name(path),
                Some(path.clone()).filter(|it| Format::of(it) == Some(Format::Save)),
            ),
            Origin::Autosave(_) => ("restored world".into(), None),
        };
        Self {
            title,
            path,
            is_unsaved: false,
            is_touched: false,
            beginning: beginning.clone(),
            slot: Shelf::new_name(),
        }
    }

    pub(super) fn touch(&mut self) {
        (self.is_unsaved, self.is_touched) = (true, true);
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.slot == other.slot
    }
}

impl Sandbox {
    /// If this fails, the open world stays as it is.
    pub fn open(&mut self, origin: &Origin) -> Result<()> {
        let ((table, overrules), admit) = (&self.table, |size| self.gpu.check_fits(size));
        let mut world = match origin {
            Origin::Scene(name, size) => {
                admit(*size)?;
                scenes::find(name)?.world(*size, self.latest.setting.seed, table)
            }
            Origin::File(path) | Origin::Autosave(path) => {
                Opening { materials: table, picture_bounds: None, admit: &admit }.open(path)?
            }
        };
        if *overrules && table.source() != world.materials.source() {
            world = world.clone().remapped(table).unwrap_or(world);
        }
        let engine = GpuEngine::new(&self.gpu, &world)?;
        drop(world);
        let before = self.moment()?;
        if self.autosaver.due(&self.document, self.revision).is_some() {
            self.autosaver.start(before.clone(), self.revision);
        }
        self.history.record(before);
        self.install(engine);
        self.document = Document::new(origin, &self.snapshot()?);
        self.generation += 1;
        if let Origin::File(path) = origin {
            self.storage.note_recent(path);
        }
        Ok(())
    }

    /// A picture or text is an export: it cannot hold everything, so the world stays unsaved.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let world = self.snapshot()?.world();
        world.save(path)?;
        if Format::of(path) == Some(Format::Save) {
            (self.document.title, self.document.path) = (file_name(path), Some(path.into()));
            (self.document.is_unsaved, self.document.beginning) = (false, self.latest.clone());
        }
        self.storage.note_recent(path);
        match (Format::of(path) == Some(Format::Text)).then(|| world.text_warning()).flatten() {
            Some(warning) => {
                self.notices.problem(format!("Saved {}, but {warning}", path.display()))
            }
            None => self.notices.say(format!("Saved {}", path.display())),
        }
        Ok(())
    }

    fn replace_with(&mut self, engine: GpuEngine) -> Result<()> {
        self.checkpoint()?;
        self.install(engine);
        Ok(())
    }

    pub fn restart(&mut self) -> Result<()> {
        let was = self.document.clone();
        self.replace_with(self.revive(&was.beginning)?)?;
        if !was.is_touched {
            self.document = was;
        }
        Ok(())
    }

    /// Removes cells, balls and stars.
    pub fn clear(&mut self) -> Result<()> {
        let setting = self.engine.view().setting;
        let mut world = setting.empty_world(&self.materials());
        world.sky.stars.clear();
        self.replace_with(GpuEngine::new(&self.gpu, &world)?)
    }

    pub fn resize(&mut self, size: Size) -> Result<()> {
        self.gpu.check_fits(size)?;
        let world = self.snapshot()?.world().resized(size);
        self.replace_with(GpuEngine::new(&self.gpu, &world)?)
    }

    /// Takes a changed materials file. If that fails, the last good table stays.
    pub fn reload_materials(&mut self, path: &Path) {
        let reloaded = Materials::open(path).and_then(|table| {
            let world = self.snapshot()?.world().remapped(&table)?;
            self.install(GpuEngine::new(&self.gpu, &world)?);
            self.table = (table, true);
            Ok(format!("Reloaded {}", path.display()))
        });
        self.notices.outcome("materials", reloaded);
    }
}
