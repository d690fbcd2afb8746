//! What the editor asks of the window.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::origin::Origin;
use crate::app::notices::Notices;
use crate::files::picture::Import;

/// What is to happen once the work is safe.
#[derive(Clone, Debug, PartialEq)]
pub enum AfterSave {
    Open(Origin),
    Quit,
}

/// What the window must do next.
#[derive(Debug, PartialEq)]
pub enum Prompt {
    AskForName(Option<AfterSave>),
    /// Someone else has written this file.
    AskToReplace(PathBuf, Option<AfterSave>),
    /// A picture has been read, and its materials guessed.
    MapColors(PathBuf, Import),
    /// As if the user had just asked for it.
    Open(Origin),
    /// Quitting would lose the work, because the autosave failed for this reason.
    AskToSave(String),
    Quit,
}

pub struct Prompter {
    prompts: Sender<Prompt>,
    notices: Notices,
}

impl Prompter {
    /// Also gives the window's end.
    pub fn new(notices: &Notices) -> (Self, Receiver<Prompt>) {
        let (prompts, received) = channel();
        (Self { prompts, notices: notices.clone() }, received)
    }

    /// A window that has gone has nobody to ask.
    pub fn send(&self, prompt: Prompt) {
        _ = self.prompts.send(prompt);
        self.notices.wake();
    }
}
