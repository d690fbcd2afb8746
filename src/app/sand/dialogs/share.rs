//! Sharing the world as a link, which only a page can.

use egui::Ui;

use super::widgets::pressed_enter;
use crate::app::notices::Notices;
use crate::app::sand::desk::{Desk, Dialog, Request};
use crate::app::system;
use crate::browser;

pub fn copy_link(fragment: &str, notices: &Notices) {
    let (link, notices) = (format!("{}#{fragment}", browser::address()), notices.clone());
    system::spawn(async move || {
        if browser::copy_link(&link).await.is_truthy() {
            notices.say("The link has been copied. It holds this world, and nothing is uploaded.");
        }
    });
}

/// With why the world has no link.
pub struct TooLarge(pub String);

impl Dialog for TooLarge {
    fn title(&self) -> &'static str {
        "Share"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let cause = &self.0;
        ui.label(format!(
            "This world is too large for a link: {cause}. Send it as a file instead."
        ));
        let is_done = ui.button("Download the file (Enter)").clicked() || pressed_enter(ui);
        if is_done {
            desk.requests.push(Request::Save(None));
        }
        is_done
    }
}
