//! What the open world is called, and which file it belongs to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::shelf::StoredPath;
use super::{MaterialsFile, Shelf};
use crate::Materials;
use crate::files::{self, Format};
use crate::gpu::Snapshot;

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
    /// Each world that is opened gets another.
    pub id: u64,
    pub title: String,
    /// Where Save writes.
    pub path: Option<PathBuf>,
    /// What was at `path` when it was last opened or saved.
    fingerprint: Option<Fingerprint>,
    /// It has edits that no file of the user's holds.
    pub is_unsaved: bool,
    /// The user has given those edits up.
    pub(super) is_discarded: bool,
    /// Its autosave was the only copy of an earlier visit's work, and it has not been cleared since.
    pub(super) has_earlier_work: bool,
    /// It has ever been edited, so it is worth an autosave.
    pub(super) is_touched: bool,
    /// What Restart goes back to: the world as it was opened or last saved.
    pub(super) beginning: Arc<Snapshot>,
    /// The name of its autosave, which is its own, so that no other world replaces it.
    pub slot: String,
    /// The table that the built-in editor or a file last gave it. Undo keeps that.
    pub(super) table: Option<Materials>,
    /// The watched file, as it was when it was last added to that table.
    pub(super) added: Option<MaterialsFile>,
    /// The built-in editor's text, while it has a mistake.
    pub draft: Option<Arc<str>>,
}

/// What an autosave remembers of its document. That of a stamp has only a title.
#[derive(Default, Serialize, Deserialize)]
pub struct Note {
    pub title: String,
    path: Option<StoredPath>,
    fingerprint: Option<Fingerprint>,
    unsaved: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    discarded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draft: Option<String>,
    /// The autosave to go on writing, instead of a new one.
    #[serde(skip)]
    pub slot: Option<String>,
    #[serde(skip)]
    pub(super) is_restored: bool,
    /// Another window goes on writing the autosave that it was restored from.
    #[serde(skip)]
    pub(super) is_copy: bool,
}

/// A note is short, and JSON may need several bytes for each one of a draft.
const LONGEST_DRAFT: usize = 100_000;

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Note {
    pub(super) fn titled(title: &str) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Taken before the file is read, so that a change meanwhile counts as a change.
    pub(super) fn of_file(path: &Path) -> Self {
        let is_save = Format::of(path) == Some(Format::Save);
        Self {
            path: is_save.then(|| path.to_owned().into()),
            fingerprint: is_save.then(|| fingerprint(path)).flatten(),
            ..Self::titled(&file_name(path))
        }
    }

    /// `slot` is the name of the autosave.
    pub(super) fn restoring(autosave: impl Read, slot: String) -> Self {
        // The first release's autosaves have no note.
        let unnamed = Self { unsaved: true, ..Self::titled("restored world") };
        let note = Self::in_autosave(autosave).map_or(unnamed, Self::checked);
        Self { is_restored: true, slot: Some(slot), ..note }
    }

    pub fn given_title(self) -> Option<String> {
        Some(self.title).filter(|title| !title.is_empty())
    }

    /// Whether the autosave with this note, or with none, has work that no other file holds and that the
    /// user has not given up. A download cannot be looked at, and counts as saved.
    pub fn is_only_copy(note: Option<&Self>) -> bool {
        note.is_none_or(|it| !it.discarded && (it.unsaved || it.has_file() && !it.is_in_its_file()))
    }

    /// Whether it is of a save on this machine.
    pub(super) fn has_file(&self) -> bool {
        self.fingerprint.is_some()
    }

    /// Whether its autosave is of the same save as `opened`, with no edits since.
    pub(super) fn is_unedited(&self, opened: &Self) -> bool {
        let file = |note: &Self| PathBuf::from(note.path.clone()?).canonicalize().ok();
        !self.unsaved && self.fingerprint == opened.fingerprint && file(self) == file(opened)
    }

    fn is_in_its_file(&self) -> bool {
        let on_disk = self.path.clone().and_then(|path| fingerprint(&PathBuf::from(path)));
        on_disk.is_some() && on_disk == self.fingerprint
    }

    /// A world whose file has gone or changed is no longer saved.
    fn checked(self) -> Self {
        Self { unsaved: self.unsaved || !self.is_in_its_file(), ..self }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds only text, numbers and flags")
    }

    pub fn in_autosave(autosave: impl Read) -> Option<Self> {
        serde_json::from_str(&files::read_note(autosave)?).ok()
    }
}

impl Document {
    pub(super) fn new(note: Note, beginning: &Arc<Snapshot>) -> Self {
        Self {
            id: rand::random(),
            title: note.title,
            path: note.path.map(PathBuf::from),
            fingerprint: note.fingerprint,
            is_unsaved: note.unsaved,
            is_discarded: false,
            has_earlier_work: note.is_restored && note.unsaved && !note.is_copy,
            is_touched: note.unsaved && !note.is_copy,
            beginning: beginning.clone(),
            slot: note.slot.unwrap_or_else(Shelf::new_name),
            table: None,
            added: None,
            draft: note.draft.map(Arc::from),
        }
    }

    pub(super) fn note(&self) -> String {
        // The next start may be in another folder.
        let path = self.path.as_ref().and_then(|path| std::path::absolute(path).ok());
        let note = Note {
            path: path.map(StoredPath::from),
            fingerprint: self.fingerprint,
            unsaved: self.is_unsaved,
            discarded: self.is_discarded,
            draft: self.draft.as_deref().filter(|it| it.len() <= LONGEST_DRAFT).map(Into::into),
            ..Note::titled(&self.title)
        };
        note.to_json()
    }

    /// What a new editor needs to go on with it.
    #[cfg(target_family = "wasm")]
    pub fn handed_on(&self) -> Note {
        let note = serde_json::from_str(&self.note()).unwrap_or_default();
        Note { slot: Some(self.slot.clone()), is_restored: true, ..note }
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
        self.id == other.id
    }
}
