//! What the open world is called, and which file it belongs to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Shelf;
use super::shelf::StoredPath;
use crate::files::{self, Format};
use crate::gpu::Snapshot;
use crate::scenes;
use crate::world::Size;

/// Where a world comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Scene(&'static str, Size),
    File(PathBuf),
    Autosave(PathBuf),
}

impl Origin {
    pub fn named(name: &Path, size: Size) -> Self {
        scenes::named(name).map_or_else(|| Self::File(name.into()), |it| Self::Scene(it.name, size))
    }
}

/// A save's length and the checksum that ends it. Unlike a date, it changes with the contents only.
type Fingerprint = (u64, [u8; 4]);

fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let (mut file, mut end) = (File::open(path).ok()?, [0; 4]);
    let length = file.metadata().ok()?.len();
    _ = file.seek(SeekFrom::End(-4)).and_then(|_| file.read_exact(&mut end));
    Some((length, end))
}

#[derive(Clone)]
pub struct Document {
    pub title: String,
    /// Where Save writes.
    pub path: Option<PathBuf>,
    /// What was at `path` when it was last opened or saved.
    fingerprint: Option<Fingerprint>,
    /// It has edits that no file of the user's holds.
    pub is_unsaved: bool,
    /// It has ever been edited, so it is worth an autosave.
    pub(super) is_touched: bool,
    /// What Restart goes back to: the world as it was opened or last saved.
    pub(super) beginning: Arc<Snapshot>,
    /// The name of its autosave, which is its own, so that no other world replaces it.
    pub(super) slot: String,
}

/// What an autosave remembers of its document.
#[derive(Serialize, Deserialize)]
pub struct Note {
    pub title: String,
    path: Option<StoredPath>,
    fingerprint: Option<Fingerprint>,
    unsaved: bool,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Note {
    fn titled(title: &str) -> Self {
        Self { title: title.into(), path: None, fingerprint: None, unsaved: false }
    }

    /// Taken before a file is read, so that a change meanwhile counts as a change.
    pub fn of(origin: &Origin) -> Self {
        match origin {
            Origin::Scene("empty", _) => Self::titled("untitled"),
            Origin::Scene(name, _) => Self::titled(name),
            Origin::File(path) if Format::of(path) == Some(Format::Save) => Self {
                path: Some(path.clone().into()),
                fingerprint: fingerprint(path),
                ..Self::titled(&file_name(path))
            },
            Origin::File(path) => Self::titled(&file_name(path)),
            // The first release's autosaves have no note.
            Origin::Autosave(path) => Self::in_autosave(path)
                .map_or(Self { unsaved: true, ..Self::titled("restored world") }, Self::checked),
        }
    }

    /// A world whose file has gone or changed is no longer saved.
    fn checked(self) -> Self {
        let on_disk = self.path.clone().and_then(|path| fingerprint(&PathBuf::from(path)));
        Self { unsaved: self.unsaved || on_disk.is_none() || on_disk != self.fingerprint, ..self }
    }

    pub fn in_autosave(path: &Path) -> Option<Self> {
        serde_json::from_str(&files::note_of(path)?).ok()
    }
}

impl Document {
    pub(super) fn new(note: Note, beginning: &Arc<Snapshot>) -> Self {
        Self {
            title: note.title,
            path: note.path.map(PathBuf::from),
            fingerprint: note.fingerprint,
            is_unsaved: note.unsaved,
            is_touched: note.unsaved,
            beginning: beginning.clone(),
            slot: Shelf::new_name(),
        }
    }

    pub(super) fn note(&self) -> String {
        // The next start may be in another folder.
        let path = self.path.as_ref().and_then(|path| std::path::absolute(path).ok());
        let note = Note {
            path: path.map(StoredPath::from),
            fingerprint: self.fingerprint,
            unsaved: self.is_unsaved,
            ..Note::titled(&self.title)
        };
        serde_json::to_string(&note).expect("it holds only text, numbers and flags")
    }

    pub(super) fn touch(&mut self) {
        (self.is_unsaved, self.is_touched) = (true, true);
    }

    pub(super) fn saved(&mut self, path: &Path, snapshot: &Arc<Snapshot>) {
        (self.title, self.path) = (file_name(path), Some(path.into()));
        (self.fingerprint, self.is_unsaved) = (fingerprint(path), false);
        self.beginning = snapshot.clone();
    }

    /// Whether `path` is this document's file, and now holds what someone else wrote.
    pub(super) fn was_changed_at(&self, path: &Path) -> bool {
        let own = self.path.as_ref().and_then(|own| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok() && fingerprint(path) != self.fingerprint
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.slot == other.slot
    }
}
