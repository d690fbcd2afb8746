//! What only a page does with the sand world: links, and handing it on to a reload or a new device.

use egui::Ui;

use super::SandMode;
use super::dialogs::Dialog;
use crate::app::editor::Start;
use crate::app::system;
use crate::{Result, browser};

impl SandMode {
    /// `fragment` is that of the link, or else why the world has none.
    pub(super) fn share(&mut self, fragment: Result<String, String>) {
        let link = match fragment {
            Ok(fragment) => format!("{}#{fragment}", browser::address()),
            Err(cause) => return self.dialog = Some(Dialog::Share(cause)),
        };
        let notices = self.notices.clone();
        system::spawn(async move || {
            if browser::copy_link(&link).await.is_truthy() {
                notices
                    .say("The link has been copied. It holds this world, and nothing is uploaded.");
            }
        });
    }

    pub(super) fn share_dialog(&mut self, ui: &mut Ui, cause: &str) -> bool {
        ui.label(format!(
            "This world is too large for a link: {cause}. Send it as a file instead."
        ));
        let is_done =
            ui.button("Download the file (Enter)").clicked() || super::dialogs::pressed_enter(ui);
        if is_done {
            self.save(None);
        }
        is_done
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
