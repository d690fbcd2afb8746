//! Writing a label, and naming a probe.

use egui::{Event, Key, KeyboardShortcut, Modifiers, TextEdit, Ui};

use super::widgets::{Typed, pressed_enter};
use crate::app::sand::desk::{Desk, Dialog};
use crate::app::theme;
use crate::instruments::{Label, MAX_LABEL_LENGTH, MAX_NAME_LENGTH};
use crate::{Probe, names};

pub struct WriteLabel {
    /// None for a new one.
    pub old: Option<Label>,
    pub label: Label,
}

impl Dialog for WriteLabel {
    fn title(&self) -> &'static str {
        "Label"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Self { old, label } = self;
        let field = TextEdit::multiline(&mut label.text).char_limit(MAX_LABEL_LENGTH);
        let field = field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let field = ui.add(field.desired_rows(3).desired_width(f32::INFINITY));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.weak("Shift+Enter starts a new line.");
        // On a slow frame, Shift may be up again.
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
        let is_entered = ui.input(|input| input.events.iter().any(is_enter));
        let buttons = ui.horizontal(|ui| {
            let is_done = ui.button("Done (Enter)").clicked() || is_entered;
            if label.arrow.is_some() && ui.button("No arrow").clicked() {
                label.arrow = None;
            }
            (is_done, old.is_some() && ui.button("Remove").clicked())
        });
        let (is_done, is_removed) = buttons.inner;
        if is_done || is_removed {
            let text = names::with_unix_line_ends(label.text.trim());
            let new = (is_done && !text.is_empty()).then(|| Label { text, ..label.clone() });
            desk.toolbox.hand.replace_label(old.take(), new);
        }
        is_done || is_removed
    }
}

pub struct NameProbe {
    probe: Probe,
    typed: Typed,
}

impl NameProbe {
    pub fn new(probe: &Probe) -> Self {
        Self { probe: probe.clone(), typed: Typed::new(probe.name.clone()) }
    }
}

impl Dialog for NameProbe {
    fn title(&self) -> &'static str {
        "Name the probe"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        self.typed.show(ui, MAX_NAME_LENGTH);
        let (name, old) = (names::one_line(&self.typed.text), &self.probe.name);
        let free = desk.remote.report.view.parameters.instruments.check_name_is_free(&name);
        if let Some(error) = free.err().filter(|_| name != *old) {
            ui.colored_label(theme::PROBLEM, error.to_string());
            return false;
        }
        let is_done =
            (ui.button("Rename (Enter)").clicked() || pressed_enter(ui)) && !name.is_empty();
        if is_done {
            desk.toolbox
                .hand
                .replace_probe(old.clone(), Some(Probe { name, ..self.probe.clone() }));
        }
        is_done
    }
}
