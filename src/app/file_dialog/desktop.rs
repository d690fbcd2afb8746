//! The desktop's dialogs for choosing a file.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use futures_lite::FutureExt;
use winit::window::Window;

use super::{Choice, Filters};
use crate::app::notices::Notices;
use crate::app::task::Task;

/// No person answers this quickly: a dialog that ends sooner was never shown.
const NEVER_SHOWN: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub struct FileDialog {
    parent: Arc<Window>,
    notices: Notices,
    /// How many have been asked for and not answered.
    unanswered: Arc<AtomicUsize>,
}

impl FileDialog {
    pub fn new(parent: &Arc<Window>, notices: &Notices) -> Self {
        Self { parent: parent.clone(), notices: notices.clone(), unanswered: Arc::default() }
    }

    /// That includes the time that the desktop takes to show it.
    pub fn is_open(&self) -> bool {
        self.unanswered.load(Ordering::Relaxed) > 0
    }

    pub fn open(&self, near: &Path, filters: Filters) -> Task<Choice> {
        self.follow(Box::pin(
            self.dialog(near, filters).add_filter("All files", &["*"]).pick_file(),
        ))
    }

    pub fn save(&self, suggestion: &Path, filters: Filters) -> Task<Choice> {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
        self.follow(Box::pin(self.dialog(suggestion, filters).set_file_name(name).save_file()))
    }

    fn dialog(&self, near: &Path, filters: Filters) -> rfd::AsyncFileDialog {
        let mut dialog = rfd::AsyncFileDialog::new().set_parent(&*self.parent);
        if let Some(folder) = near.parent().filter(|folder| folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        filters.iter().fold(dialog, |dialog, (name, endings)| dialog.add_filter(*name, endings))
    }

    fn follow(
        &self,
        chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>>,
    ) -> Task<Choice> {
        let (parent, asked) = (self.parent.clone(), Instant::now());
        let unanswered = self.unanswered.clone();
        unanswered.fetch_add(1, Ordering::Relaxed);
        Task::spawn(&self.notices, async move || {
            // Whatever happens, the window must get its clicks again.
            let file = AssertUnwindSafe(chosen).catch_unwind().await.ok().flatten();
            unanswered.fetch_sub(1, Ordering::Relaxed);
            // The dialog has only the window's raw handle, which must stay valid until here.
            drop(parent);
            match file {
                Some(file) => Choice::File(file.path().into()),
                None if asked.elapsed() < NEVER_SHOWN => Choice::NoDialog,
                None => Choice::Cancelled,
            }
        })
    }
}
