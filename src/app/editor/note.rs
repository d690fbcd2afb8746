//! What a stored world says of itself: its name, its file, and whether that has its work.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored_path::StoredPath;
use crate::files::{self, Format};

/// A save's length and the checksum that ends it. Unlike a date, it changes with the contents only.
pub(super) type Fingerprint = (u64, [u8; 4]);

pub(super) fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let (mut file, mut end) = (File::open(path).ok()?, [0; 4]);
    let length = file.metadata().ok()?.len();
    _ = file.seek(SeekFrom::End(-4)).and_then(|_| file.read_exact(&mut end));
    Some((length, end))
}

/// What an autosave remembers of its document. That of a stamp has only a title, and a save has one only to say that it is paused.
#[derive(Default, Serialize, Deserialize)]
pub struct Note {
    pub title: String,
    pub(super) path: Option<StoredPath>,
    pub(super) fingerprint: Option<Fingerprint>,
    pub(super) unsaved: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) discarded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) paused: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) draft: Option<String>,
    /// The autosave to go on writing, instead of a new one.
    #[serde(skip)]
    pub slot: Option<String>,
    #[serde(skip)]
    pub(super) is_restored: bool,
    /// Another window goes on writing the autosave that it was restored from.
    #[serde(skip)]
    pub(super) is_copy: bool,
}

pub(super) fn file_name(path: &Path) -> String {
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

    pub(super) fn says_paused(save: impl Read) -> bool {
        Self::in_autosave(save).is_some_and(|note| note.paused)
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

    /// Whether the autosave with this note, or with none, has work that no other file holds and
    /// that the user has not given up. A download cannot be looked at, and counts as saved.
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
