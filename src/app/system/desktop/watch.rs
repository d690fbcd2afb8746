//! Noticing that a file has changed, also when an editor replaces it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer};

use crate::app::notices::Notices;

/// A file must be left alone this long, since the editor may be half way through.
const QUIET: Duration = Duration::from_millis(200);

/// Stops when dropped.
pub struct Watch {
    changed: Receiver<()>,
    _watcher: Option<Debouncer<RecommendedWatcher>>,
}

/// Watches the folder, which outlasts the file. For a link, that of the link and of its target.
fn watch(
    path: &Path,
    changes: Sender<()>,
    notices: Notices,
) -> notify::Result<Debouncer<RecommendedWatcher>> {
    let named = std::path::absolute(path)?;
    let folder = named.parent().unwrap_or(&named).canonicalize()?;
    let files = [folder.join(named.file_name().unwrap_or_default()), path.canonicalize()?];
    let wanted: [PathBuf; 2] = files.clone();
    let mut debouncer = new_debouncer(QUIET, move |batch| {
        let has_changed = match batch {
            Ok(DebouncedEventBatch::Events(events)) => events
                .iter()
                .any(|event| event.kind == DebouncedEventKind::Any && wanted.contains(&event.path)),
            Ok(_) => true,
            Err(_) => false,
        };
        if has_changed && changes.send(()).is_ok() {
            notices.wake();
        }
    })?;
    for folder in files.iter().filter_map(|file| file.parent()) {
        debouncer.watcher().watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok(debouncer)
}

impl Watch {
    pub fn new(path: &Path, notices: &Notices) -> Self {
        let (changes, changed) = channel();
        let watcher = watch(path, changes, notices.clone()).inspect_err(|error| {
            notices.problem(format!("{} will not reload when it changes: {error}", path.display()))
        });
        Self { changed, _watcher: watcher.ok() }
    }

    pub fn has_changed(&self) -> bool {
        self.changed.try_iter().count() > 0
    }
}

#[test]
fn a_file_is_followed_when_it_is_written_and_when_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (file, draft) = (folder.path().join("a.toml"), folder.path().join("draft"));
    std::fs::write(&file, "one").unwrap();
    let watch = Watch::new(&file, &Notices::new(|| {}));
    for replaces in [false, true, false] {
        std::fs::write(if replaces { &draft } else { &file }, "two").unwrap();
        if replaces {
            std::fs::rename(&draft, &file).unwrap();
        }
        watch.changed.recv_timeout(Duration::from_secs(120)).unwrap();
    }
}
