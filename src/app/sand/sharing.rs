//! What only a page does with the sand world: links, and handing it on to a reload or a new device.

use egui::Ui;

use super::SandMode;
use super::dialogs::Dialog;
use crate::app::editor::Start;
use crate::app::task::Task;
use crate::app::theme;
use crate::{Result, browser};

pub enum Sharing {
    /// With whether the browser has let it be copied.
    Link(String, Task<bool>),
    /// With why the world has none.
    File(String),
}

impl SandMode {
    pub(super) fn share(&mut self, fragment: Result<String, String>) {
        self.dialog = Some(Dialog::Share(fragment.map_or_else(Sharing::File, |fragment| {
            self.copy_link(format!("{}#{fragment}", browser::address()))
        })));
    }

    fn copy_link(&self, link: String) -> Sharing {
        let (text, notices) = (link.clone(), self.notices.clone());
        let copying = Task::spawn(&self.notices, async move || {
            let is_copied = browser::copy_text(&text).await.is_ok();
            if is_copied {
                notices.say("The link has been copied");
            }
            is_copied
        });
        Sharing::Link(link, copying)
    }

    pub(super) fn share_dialog(&mut self, ui: &mut Ui, sharing: &mut Sharing) -> bool {
        match sharing {
            Sharing::Link(link, copying) => {
                let length = theme::count(link.len() as u64);
                ui.label(format!(
                    "The link holds this world and its materials, in {length} characters. Nothing is uploaded."
                ));
                // Some browsers let a page copy only straight after a click.
                if ui.button("Copy the link").clicked() {
                    *sharing = self.copy_link(link.clone());
                    return false;
                }
                copying.try_take() == Some(true)
            }
            Sharing::File(cause) => {
                ui.label(format!(
                    "This world is too large for a link: {cause}. Send it as a file instead."
                ));
                let is_done = ui.button("Download the file (Enter)").clicked()
                    || super::dialogs::pressed_enter(ui);
                if is_done {
                    self.save(None);
                }
                is_done
            }
        }
    }

    /// The name of the open world's autosave, which it may not have yet.
    pub fn slot(&self) -> &str {
        &self.report.document.slot
    }

    /// The last snapshot, which needs no device.
    pub fn rescue(&self) -> Result<Start> {
        let report = self.worker.report().0;
        let start = Start::new(report.latest.world()?, report.document.handed_on());
        Ok(Start { is_paused: !self.transport.playing, ..start })
    }
}
