//! The lines at the top of the world: a first hint, the offer of the last world, and a recording.

use egui::{Align2, Ui};

use super::remote::Remote;
use crate::app::actions::Action;
use crate::app::editor::{Origin, Shelf, Shelved};
use crate::app::input::Device;
use crate::app::viewport::Viewport;
use crate::app::{layout, theme};

const CURSOR_HINT: &str = "Arrows move · hold Enter to use the tool · Esc leaves";

fn greeting(context: &egui::Context) -> String {
    let help = Action::Help.shortcut(context);
    match Device::in_use(context) {
        Device::Mouse => {
            format!("Left button paints · right erases · wheel zooms · Space pauses · {help} helps")
        }
        Device::Finger => "One finger paints · two pan and zoom".into(),
        Device::Keys => {
            format!("Tab goes to the controls · Esc, Enter to the world · {help} helps")
        }
    }
}

pub struct Banners {
    shows_hint: bool,
    has_used_cursor: bool,
    /// The newest autosave, while it is on offer, and what to call it.
    offer: Option<(Shelved, String)>,
}

impl Banners {
    /// Offers the newest of the `autosaves`, if there is one.
    pub async fn new(autosaves: Option<Shelf>) -> Self {
        let offer = match autosaves {
            Some(shelf) => shelf.list().await.unwrap_or_default().into_iter().next(),
            None => None,
        };
        let title = if let Some(offer) = &offer { offer.title().await } else { None };
        let title = title.map(|title| format!(", {title},")).unwrap_or_default();
        let offer = offer.map(|offer| (offer, format!("Your last world{title}")));
        Self { shows_hint: true, has_used_cursor: false, offer }
    }

    pub fn hide_greeting(&mut self) {
        (self.shows_hint, self.offer) = (false, None);
    }

    /// Takes away the hints that the user has acted on.
    pub fn follow(&mut self, remote: &mut Remote, asked: &[Action], is_dragging: bool) {
        self.shows_hint &= !asked.contains(&Action::Help);
        if remote.transport.playing || asked.contains(&Action::Step) || is_dragging {
            // The usual hint would take its place, and cover the cells that are being watched.
            self.shows_hint &= !std::mem::take(&mut remote.has_opened_paused);
        }
    }

    /// Gives the world on offer, if the user asks for it.
    pub fn show(
        &mut self,
        context: &egui::Context,
        viewport: &Viewport,
        tells_of_pause: bool,
        is_recording: bool,
    ) -> Option<Origin> {
        let room = viewport.rect;
        // Under fingers, the status line is at the top.
        let mut top = room.top() + if layout::is_compact(context) { 16.0 } else { 0.0 };
        let mut banner = |name: &str, contents: &mut dyn FnMut(&mut Ui)| {
            let area = egui::Area::new(egui::Id::unique(name))
                .pivot(Align2::CENTER_TOP)
                .interactable(name == "offer");
            let shown = area.fixed_pos([room.center().x, top + 8.0]).show(context, |ui| {
                ui.set_max_width(room.width() - 16.0);
                theme::card().show(ui, contents);
            });
            top = shown.response.rect.bottom();
        };
        let has_keys = Device::in_use(context) != Device::Finger;
        let has_cursor = viewport.key_cursor.position.is_some();
        if has_cursor && !self.has_used_cursor {
            banner("cursor", &mut |ui| _ = ui.label(CURSOR_HINT));
        } else if tells_of_pause {
            let hint = format!("Paused: {} starts the world", if has_keys { "Space" } else { "⏵" });
            banner("paused", &mut |ui| _ = ui.label(&hint));
        } else if self.shows_hint {
            banner("hint", &mut |ui| _ = ui.label(greeting(context)));
        }
        self.has_used_cursor |= viewport.key_cursor.has_clicked;
        if is_recording {
            let text =
                format!("⏺ Recording: {} stops it", if has_keys { "F9" } else { "the File menu" });
            banner("recording", &mut |ui| _ = ui.colored_label(theme::PROBLEM, &text));
        }
        let ((offer, name), mut wanted) = (self.offer.clone()?, None);
        banner("offer", &mut |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("{name} was kept {}.", offer.age()));
                if ui.add(egui::Button::new("Restore").selected(true)).clicked() {
                    wanted = Some(Origin::Autosave(offer.path.clone()));
                }
                if ui.button("Not now").on_hover_text("It stays under File, Autosaves").clicked() {
                    self.offer = None;
                }
            });
        });
        wanted
    }
}
