//! The buttons of the command bar.
//!
//! With a mouse all of them show, and a wide window adds words to some. Under fingers each has a
//! *rank*, and a small screen leaves the last ranks to the menu.

use egui::{Response, Ui, Vec2, vec2};

use super::actions::Action;
use super::layout;
use super::theme::{self, Caption, Icon, IconButton};

pub const BUTTON: Vec2 = vec2(27.0, 26.0);
/// The ranks go from 1 to this.
const RANKS: f32 = 13.0;
/// A window that is this wide has room for words.
const WORDY: f32 = 1140.0;

pub struct Bar<'a> {
    pub ui: &'a mut Ui,
    pub asked: &'a mut Vec<Action>,
    /// The last that there is room for.
    last_rank: u32,
}

/// A button that asks for an action.
pub struct Item<'a> {
    pub action: Action,
    pub icon: Icon,
    pub rank: u32,
    pub word: Option<&'a str>,
    /// What its tooltip says, beyond its name and its key.
    pub hint: &'a str,
    pub is_on: Option<bool>,
    pub is_enabled: bool,
}

impl<'a> Item<'a> {
    pub fn new(action: Action, icon: Icon, rank: u32) -> Self {
        Self { action, icon, rank, word: None, hint: "", is_on: None, is_enabled: true }
    }

    pub fn word(self, word: &'a str) -> Self {
        Self { word: Some(word), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

pub fn show(ui: &mut Ui, asked: &mut Vec<Action>, contents: impl FnOnce(&mut Bar)) {
    layout::command_bar(ui, |ui| {
        let (mut last_rank, mut gap) = (RANKS, 2.0);
        if layout::is_compact(ui.ctx()) {
            let length = ui.available_size().max_elem();
            last_rank = (length / theme::FINGER).floor().clamp(2.0, RANKS);
            gap = ((length - last_rank * theme::FINGER) / (last_rank - 1.0)).clamp(0.0, 16.0);
        }
        ui.spacing_mut().item_spacing = Vec2::splat(gap);
        contents(&mut Bar { ui, asked, last_rank: last_rank as u32 });
    });
}

impl Bar<'_> {
    pub fn is_compact(&self) -> bool {
        layout::is_compact(self.ui.ctx())
    }

    pub fn is_wordy(&self) -> bool {
        !self.is_compact() && self.ui.ctx().content_rect().width() >= WORDY
    }

    pub fn icon_button<'a>(&self, icon: Icon, name: &'a str) -> IconButton<'a> {
        let size = if self.is_compact() { Vec2::splat(theme::FINGER) } else { BUTTON };
        IconButton::new(icon, name, size)
    }

    /// One that opens a menu, and so cannot be left to the menu.
    pub fn opener(&mut self, icon: Icon, name: &str) -> Response {
        self.ui.add(self.icon_button(icon, name)).on_hover_text(name)
    }

    pub fn add(&mut self, Item { action, icon, rank, word, hint, is_on, is_enabled }: Item) {
        if rank > self.last_rank {
            return;
        }
        let caption = word.filter(|_| self.is_wordy()).map_or(Caption::None, Caption::Beside);
        let name = word.unwrap_or(action.label());
        let button = IconButton { is_on, caption, ..self.icon_button(icon, name) };
        action.explain(self.ui.add_enabled(is_enabled, button), hint, self.asked);
    }

    pub fn separator(&mut self) {
        if !self.is_compact() {
            let spacing = if self.is_wordy() { 12.0 } else { 4.0 };
            self.ui.add(egui::Separator::default().spacing(spacing).shrink(4.0));
        }
    }

    /// With a mouse, these go to the bar's far end.
    pub fn finish<const N: usize>(&mut self, items: [Item; N]) {
        if self.is_compact() {
            return items.into_iter().for_each(|item| self.add(item));
        }
        let (asked, last_rank) = (&mut *self.asked, self.last_rank);
        self.ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let mut bar = Bar { ui, asked, last_rank };
            items.into_iter().rev().for_each(|item| bar.add(item));
        });
    }
}
