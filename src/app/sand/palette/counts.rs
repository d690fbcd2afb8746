//! How many cells each material fills.

use egui::Ui;

use crate::Materials;
use crate::app::editor::Readout;
use crate::app::sand::titles::title;
use crate::app::theme;

pub fn show(ui: &mut Ui, materials: &Materials, readout: &Readout) {
    let list = |ui: &mut Ui, counts: &[(String, u64)]| {
        for (name, count) in counts {
            let material = materials.find(name, "").map(|id| materials.get(id));
            let color = material.map_or(theme::ACCENT, |it| theme::color(it.look.shade(2)));
            let label = |ui: &mut Ui| {
                theme::swatch(ui, color);
                ui.label(material.map_or_else(|| name.into(), title));
            };
            egui::Sides::new().show(ui, label, |ui| ui.strong(theme::count(*count)));
        }
    };
    list(ui, &readout.counts);
    if !readout.in_flight.is_empty() {
        theme::heading(ui, "In flight");
        list(ui, &readout.in_flight);
    } else if readout.counts.is_empty() {
        ui.weak("The world is empty.");
    }
}
