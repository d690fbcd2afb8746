//! The rows of options that several tools have.

use egui::{Slider, Ui};

use super::hand::{Hand, MAX_RADIUS};
use crate::app::actions::Action;
use crate::app::editor::{Report, Turn};
use crate::app::input::Device;
use crate::app::sand::titles::spoken;

/// What a tool's options may read and change.
pub struct Options<'a> {
    pub hand: &'a mut Hand,
    pub report: &'a Report,
    /// Whether balls are drawn with trails.
    pub trails: &'a mut bool,
    pub asked: &'a mut Vec<Action>,
}

pub fn hint_row(ui: &mut Ui, hint: &str) {
    let is_tapped = Device::in_use(ui.ctx()) == Device::Finger;
    let hint =
        if is_tapped { hint.replace("Click", "Tap").replace("click", "tap") } else { hint.into() };
    ui.horizontal(|ui| ui.weak(hint));
}

impl Options<'_> {
    pub fn tip_row(&mut self, ui: &mut Ui) {
        let tip = &mut self.hand.tip;
        ui.horizontal(|ui| {
            let slider = Slider::new(&mut tip.radius, 0..=MAX_RADIUS)
                .logarithmic(true)
                .smallest_positive(0.7)
                .prefix("r ");
            ui.add(slider).accessible_name("Radius").on_hover_text("The brush's radius   [ and ]");
            ui.checkbox(&mut tip.square, "Square");
        });
    }

    pub fn reach_row(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let hand = &mut *self.hand;
            let over = egui::Checkbox::new(&mut hand.paints_over, "Paint over");
            ui.add_enabled(hand.only.is_none(), over)
                .on_hover_text("Replace what is there, not only empty cells");
            self.only_chooser(ui);
        });
    }

    pub fn only_chooser(&mut self, ui: &mut Ui) {
        let hand = &mut *self.hand;
        let label = |only: Option<&str>| {
            only.map_or("All materials".into(), |name| format!("Only {}", spoken(name)))
        };
        let chooser = egui::ComboBox::from_id_salt("only").width(128.0).truncate().height(320.0);
        let chooser = chooser.selected_text(label(hand.only.as_deref())).show_ui(ui, |ui| {
            for only in std::iter::once(None).chain(self.report.view.materials().names().map(Some))
            {
                ui.selectable_value(&mut hand.only, only.map(str::to_owned), label(only));
            }
        });
        chooser
            .response
            .accessible_name("Materials to change")
            .on_hover_text("The tool changes one material only");
    }

    pub fn turn_buttons(&mut self, ui: &mut Ui) {
        for (turn, text) in
            [(Turn::Mirror, "Flip ↔"), (Turn::Upend, "Flip ↕"), (Turn::Clockwise, "Rotate")]
        {
            Action::Turn(turn).button(ui, text, self.asked);
        }
    }
}
