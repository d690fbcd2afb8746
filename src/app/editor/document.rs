//! What the open world is called, and which file it belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::materials_file::MaterialsFile;
use super::note::{Fingerprint, Note, file_name, fingerprint};
use super::shelf::Shelf;
use super::stored_path::StoredPath;
use crate::Materials;
use crate::app::laboratory::Curves;
use crate::gpu::Snapshot;

/// A note is short, and JSON may need several bytes for each one of a draft.
const LONGEST_DRAFT: usize = 100_000;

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
    /// Its autosave was the only copy of an earlier visit's work, and it has not been cleared
    /// since.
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
    pub curves: Curves,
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
            curves: Curves::default(),
        }
    }

    pub(super) fn note(&self, paused: bool) -> String {
        // The next start may be in another folder.
        let path = self.path.as_ref().and_then(|path| std::path::absolute(path).ok());
        let note = Note {
            path: path.map(StoredPath::from),
            fingerprint: self.fingerprint,
            unsaved: self.is_unsaved,
            paused,
            discarded: self.is_discarded,
            draft: self.draft.as_deref().filter(|it| it.len() <= LONGEST_DRAFT).map(Into::into),
            ..Note::titled(&self.title)
        };
        note.to_json()
    }

    /// What a new editor needs to go on with it.
    #[cfg(target_family = "wasm")]
    pub fn handed_on(&self) -> Note {
        let note = serde_json::from_str(&self.note(false)).unwrap_or_default();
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
