//! The desktop's dialogs for choosing a file.

use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::window::Window;

use crate::app::mode::{Choice, Filters};
use crate::app::notices::Notices;
use crate::app::task::Task;

/// No person answers this quickly: a dialog that ends sooner was never shown.
const NEVER_SHOWN: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub struct FileDialog {
    pub(super) parent: Arc<Window>,
    pub(super) notices: Notices,
}

impl FileDialog {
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
        Task::spawn(&self.notices, async move || {
            let file = chosen.await;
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
