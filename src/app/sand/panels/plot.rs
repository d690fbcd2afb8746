//! The probes and their curves, under the world.

use egui::{Button, ComboBox, Key, RichText, Ui};

use crate::Probe;
use crate::app::actions::{Command, shift};
use crate::app::file_dialog::{self, Filters};
use crate::app::laboratory::{chart, probe_color};
use crate::app::layout;
use crate::app::sand::desk::{Desk, Panel, Request};
use crate::app::sand::dialogs::instruments::NameProbe;
use crate::app::theme::{Icon, icons};
use crate::files::{atomic, picture};
use crate::names::one_line;

const COMMAND: &Command = &Command::new("Plot", &[shift(Key::O)]);
const CSV: Filters = &[("Table", &["csv"])];
const PNG: Filters = &[("Picture", &["png"])];
const INTERVALS: [u32; 8] = [1, 2, 5, 10, 20, 50, 100, 1000];
const LIST_WIDTH: f32 = 270.0;

#[derive(Default)]
pub struct PlotPanel {
    is_open: bool,
    /// The generation of the world that was last shown, and how many probes it had.
    seen: (u64, usize),
    /// In a narrow window, the list of probes takes the place of the plots.
    shows_list: bool,
}

fn reading_of(probe: &Probe, desk: &Desk) -> String {
    match desk.remote.report.document.curves.latest(probe) {
        None => "–".into(),
        Some(reading) => probe.measure.quantity.spelt(reading),
    }
}

fn export_buttons(ui: &mut Ui, desk: &Desk) {
    let report = &desk.remote.report;
    let path = |ending| {
        let title = std::path::Path::new(&report.document.title);
        format!("{}-plot.{ending}", title.file_stem().unwrap_or_default().display()).into()
    };
    let (instruments, curves) = (&report.view.parameters.instruments, &report.document.curves);
    if ui.button("CSV…").on_hover_text("Save all readings as a table").clicked() {
        let log = curves.log(&instruments.probes);
        file_dialog::export(desk.services, path("csv"), CSV, move |path| {
            atomic::write(path, |out| log.write_csv(out))
        });
    }
    if ui.button("PNG…").on_hover_text("Save the plot as a picture").clicked() {
        let picture = chart::picture(&instruments.probes, curves);
        file_dialog::export(desk.services, path("png"), PNG, move |path| {
            picture::save_png(&picture, path)
        });
    }
}

fn interval_chooser(ui: &mut Ui, desk: &mut Desk) {
    let label =
        |every| if every == 1 { "Every tick".into() } else { format!("Every {every} ticks") };
    let old = desk.remote.report.view.parameters.instruments.every;
    let mut every = old;
    ComboBox::from_id_salt("every").selected_text(label(old)).show_ui(ui, |ui| {
        INTERVALS.into_iter().for_each(|it| _ = ui.selectable_value(&mut every, it, label(it)));
    });
    if every != old {
        desk.toolbox.hand.change_instruments(move |instruments| {
            instruments.every = every;
            Ok(())
        });
    }
}

fn probe_row(ui: &mut Ui, (index, probe): (usize, &Probe), desk: &mut Desk) {
    let side = egui::Vec2::splat(ui.spacing().interact_size.y);
    let mut is_plotted = probe.is_plotted;
    if ui
        .checkbox(&mut is_plotted, "")
        .accessible_name("Plot it")
        .on_hover_text("Plot it")
        .changed()
    {
        let changed = Probe { is_plotted, ..probe.clone() };
        desk.toolbox.hand.replace_probe(probe.name.clone(), Some(changed));
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if ui
            .add(Button::new("✖").frame(false).min_size(side))
            .accessible_name("Remove")
            .on_hover_text("Remove it")
            .clicked()
        {
            desk.toolbox.hand.replace_probe(probe.name.clone(), None);
        }
        ui.label(reading_of(probe, desk));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let name = RichText::new(one_line(&probe.name)).color(probe_color(index));
            let hint = format!("{}   Click to rename it", probe.measure);
            if ui.add(Button::new(name).frame(false).truncate()).on_hover_text(hint).clicked() {
                desk.requests.push(Request::Show(Box::new(NameProbe::new(probe))));
            }
        });
    });
}

fn list(ui: &mut Ui, probes: &[Probe], desk: &mut Desk) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        interval_chooser(ui, desk);
        probes.iter().enumerate().for_each(|it| _ = ui.horizontal(|ui| probe_row(ui, it, desk)));
    });
}

impl PlotPanel {
    fn buttons(&mut self, ui: &mut Ui, desk: &Desk, is_narrow: bool) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            self.is_open = !ui.button("Close").clicked();
            export_buttons(ui, desk);
            if is_narrow {
                ui.toggle_value(&mut self.shows_list, "Probes");
            }
        });
    }

    fn contents(&mut self, ui: &mut Ui, probes: &[Probe], desk: &mut Desk) {
        let is_narrow = ui.available_width() < 2.2 * LIST_WIDTH;
        if is_narrow {
            self.buttons(ui, desk, true);
        } else {
            let side = egui::Panel::left("probes").exact_size(LIST_WIDTH).resizable(false);
            side.show(ui, |ui| {
                self.buttons(ui, desk, false);
                list(ui, probes, desk);
            });
        }
        if is_narrow && self.shows_list {
            list(ui, probes, desk);
        } else if probes.iter().any(|it| it.is_plotted) {
            ui.add_space(4.0);
            chart::show(ui, probes, &desk.remote.report.document.curves, (4, is_narrow));
        } else {
            let hint = "Pin a probe to the world with the Probe tool, and its curve shows here.";
            ui.centered_and_justified(|ui| ui.weak(hint));
        }
    }
}

impl Panel for PlotPanel {
    fn command(&self) -> &'static Command {
        COMMAND
    }

    fn toggle(&mut self, _: &mut Desk, _: &egui::Context) {
        self.is_open = !self.is_open;
    }

    fn button(&self) -> Option<(Icon, &'static str, bool)> {
        Some((icons::ChartLine, "The curves of the probes", self.is_open))
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let instruments = desk.remote.report.view.parameters.instruments.clone();
        let (generation, count) = (desk.remote.report.generation, instruments.probes.len());
        if generation != self.seen.0 || count > self.seen.1 {
            self.is_open = count > 0;
        }
        self.seen = (generation, count);
        if !self.is_open {
            return;
        }
        layout::plot_panel(ui, |ui| self.contents(ui, &instruments.probes, desk));
        let readings = instruments.probes.iter();
        let readings = readings.map(|it| format!("{} {}", it.name, reading_of(it, desk)));
        let summary = format!(". Plot: {}", Vec::from_iter(readings).join(", "));
        desk.remote.transport.summary += &summary;
    }
}
