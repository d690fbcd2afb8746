//! The browser's file picker. It has none for saving, since a file that is written downloads.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::{Choice, Filters};
use crate::app::notices::Notices;
use crate::app::task::Task;
use crate::browser;
use crate::gpu::lock;

/// The time that a browser may take to show its file picker.
const LONGEST_OPENING: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct FileDialog {
    notices: Notices,
    /// When the one that is not answered yet was asked for.
    asked: Arc<Mutex<Option<Instant>>>,
}

impl FileDialog {
    pub fn new(notices: &Notices) -> Self {
        Self { notices: notices.clone(), asked: Arc::default() }
    }

    /// Once it shows, the browser keeps clicks from the page. One that it refuses is never
    /// answered.
    pub fn is_open(&self) -> bool {
        lock(&self.asked).is_some_and(|asked| asked.elapsed() < LONGEST_OPENING)
    }

    /// Without filters, since a phone would not let a file of a kind that it does not know be
    /// picked.
    pub fn open(&self, _: &Path, _: Filters) -> Task<Choice> {
        let asked = self.asked.clone();
        *lock(&asked) = Some(Instant::now());
        Task::spawn(&self.notices, async move || {
            let name = String::from(browser::pick().await);
            *lock(&asked) = None;
            if name.is_empty() { Choice::Cancelled } else { Choice::File(name.into()) }
        })
    }

    pub fn save(&self, _: &Path, _: Filters) -> Task<Choice> {
        Task::spawn(&self.notices, async || Choice::NoDialog)
    }
}
