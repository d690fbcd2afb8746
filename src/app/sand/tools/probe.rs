//! Pinning probes to points and rectangles.

use egui::{Color32, ComboBox, Key, Ui};

use super::hand::Hand;
use super::options::{Options, hint_row};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::Probe;
use crate::app::actions::{Command, shift};
use crate::app::sand::sight::Sight;
use crate::app::sand::titles::spoken;
use crate::instruments::{Instruments, Measure, Quantity};
use crate::world::Rect;

pub const PROBE: &Tool = &Tool {
    hint: "Measures a point or a rectangle",
    mouse_hint: "A right click removes a probe",
    ..Tool::new(Command::new("Probe", &[shift(Key::P)]), || {
        Box::new(Probes { quantity: Quantity::Temperature, material: None })
    })
};

pub struct Probes {
    pub quantity: Quantity,
    pub material: Option<String>,
}

/// Like `temperature`, or `steam count 2`.
fn free_name(measure: &Measure, instruments: &Instruments) -> String {
    let material = measure.material.as_ref().map(|name| format!("{} ", spoken(name)));
    let stem = material.unwrap_or_default() + measure.quantity.name();
    let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem} {n}")));
    names.find(|name| instruments.check_name_is_free(name).is_ok()).expect("the numbers do not end")
}

impl Behaviour for Probes {
    fn press(&mut self, hand: &mut Hand, drag: Drag, now: &ToolContext) -> bool {
        let is_hit = |area: Rect| area.grown(now.grab_distance as i32 / 2).contains(drag.to);
        let probes = now.parameters.instruments.probes.iter();
        let hits = probes.filter(|it| drag.erases && it.measure.area.is_some_and(is_hit));
        if let Some(probe) = hits.min_by_key(|it| it.measure.area.map(|it| it.size().cells())) {
            hand.replace_probe(probe.name.clone(), None);
        }
        !drag.erases
    }

    fn release(&mut self, hand: &mut Hand, Drag { from, to, .. }: Drag, now: &ToolContext) {
        let area = Rect::spanning(from, to).clipped(now.parameters.size);
        if area.size().cells() == 0 {
            return;
        }
        let material = self.material.clone().filter(|_| self.quantity.takes_material());
        let measure = Measure { quantity: self.quantity, material, area: Some(area) };
        let checked = measure.check(now.parameters.size, now.materials);
        hand.change_instruments(move |instruments| {
            checked?;
            let name = free_name(&measure, instruments);
            instruments.add_probe(Probe { name, measure, is_plotted: true })
        });
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        ui.horizontal(|ui| {
            let quantities = ComboBox::from_id_salt("quantity").width(104.0).height(320.0);
            quantities.selected_text(self.quantity.name()).show_ui(ui, |ui| {
                for quantity in Quantity::ALL {
                    ui.selectable_value(&mut self.quantity, quantity, quantity.name());
                }
            });
            if !self.quantity.takes_material() {
                return;
            }
            let label =
                |name: Option<&str>| format!("of {}", name.map_or("anything".into(), spoken));
            let chooser = ComboBox::from_id_salt("probed").width(118.0).truncate().height(320.0);
            chooser.selected_text(label(self.material.as_deref())).show_ui(ui, |ui| {
                let mut names = Vec::from_iter(options.report.view.materials().names().map(Some));
                names.push(None);
                names.sort_unstable();
                for name in names {
                    ui.selectable_value(&mut self.material, name.map(str::to_owned), label(name));
                }
            });
        });
        hint_row(ui, "Click a point, or drag a rectangle.");
    }

    fn preview(&self, _: &Hand, Drag { from, to, .. }: Drag, sight: &Sight) {
        sight.marks().probe(Rect::spanning(from, to), Color32::WHITE);
    }
}
