//! The world's own materials, as the window has them: the text being typed and the watched file.

use std::path::{Path, PathBuf};

use super::remote::Remote;
use crate::app::code_editor::CodeEditor;
use crate::app::editor::{Joining, Report};
use crate::app::mode::Services;
use crate::app::notices::Notices;
use crate::app::system::Watch;
use crate::names;

/// The document that a text came from, and its count of loads.
type Version = (u64, u64);

fn version(report: &Report) -> Version {
    (report.document.id, report.table_loads)
}

/// As last typed.
fn stored_text(report: &Report) -> &str {
    report.document.draft.as_deref().unwrap_or(report.view.materials().source())
}

pub struct OwnMaterials {
    /// While the text is open for typing.
    open: Option<(CodeEditor, Version)>,
    watched: Option<(PathBuf, Watch)>,
}

impl OwnMaterials {
    pub fn new(Services { materials_file, notices, .. }: &Services) -> Self {
        let watched = materials_file.as_ref().map(|path| (path.clone(), Watch::new(path, notices)));
        Self { open: None, watched }
    }

    pub fn watched_path(&self) -> Option<&Path> {
        self.watched.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn is_blank(&self, report: &Report) -> bool {
        let typed = self.open.as_ref().map(|(editor, _)| editor.text.as_str());
        typed.unwrap_or(stored_text(report)).trim().is_empty()
    }

    fn open(&mut self, report: &Report) -> &mut CodeEditor {
        let mut editor = CodeEditor::new(names::with_unix_line_ends(stored_text(report)));
        // A draft is judged again, since the last verdict may be another world's.
        if report.document.draft.is_some() {
            editor.mark_changed();
        }
        &mut self.open.insert((editor, version(report))).0
    }

    /// The text, if it is open. It starts afresh when another world or a file has replaced it.
    pub fn editor(&mut self, report: &Report) -> Option<&mut CodeEditor> {
        if self.open.as_ref()?.1 != version(report) {
            self.open(report);
        }
        self.open.as_mut().map(|(editor, _)| editor)
    }

    pub fn toggle(&mut self, remote: &Remote, context: &egui::Context) {
        self.send_change(remote);
        if self.open.take().is_none() {
            self.open(&remote.report).invite_typing(context);
        }
    }

    /// Passes on what has been typed, without waiting for a pause.
    pub fn send_change(&mut self, remote: &Remote) {
        if self.open.as_mut().is_some_and(|(editor, _)| editor.take_change()) {
            self.send_text(remote);
        }
    }

    pub fn send_text(&self, remote: &Remote) {
        let Some((editor, _)) = &self.open else { return };
        let text = editor.text.clone();
        remote.worker.run(async move |editor| editor.tables.edit(&mut editor.work, &text).await);
    }

    /// A file with a mistake is watched too, so that mending it loads it.
    pub fn take_file(
        &mut self,
        remote: &Remote,
        notices: &Notices,
        path: PathBuf,
        watches: bool,
        joining: Joining,
    ) {
        if !watches {
            self.open(&remote.report);
            return remote.worker.run_slow("Reading materials…", async move |editor| {
                editor.tables.import(&mut editor.work, &path, joining).await
            });
        }
        self.watched = Some((path.clone(), Watch::new(&path, notices)));
        remote.worker.run_slow("Reading materials…", async move |editor| {
            editor.tables.load(&mut editor.work, &path, joining).await;
            Ok(())
        });
    }

    pub fn reload_if_changed(&mut self, remote: &Remote) {
        if let Some((path, _)) = self.watched.as_ref().filter(|(_, watch)| watch.has_changed()) {
            let path = path.clone();
            self.send_change(remote);
            remote.worker.run_slow("Reloading materials…", async move |editor| {
                editor.tables.reload(&mut editor.work, &path).await;
                Ok(())
            });
        }
    }
}
