//! The bar of menus at the top, and the status line.

use std::path::PathBuf;

use egui::Ui;

use super::file_picker::recent_files;
use super::remote::Remote;
use super::settings::SETTINGS;
use super::titles::spoken;
use crate::app::actions::Action;
use crate::app::editor::Storage;
use crate::app::menus::Menus;
use crate::app::runner::Activity;
use crate::app::transport::WindowStats;
use crate::app::{IN_BROWSER, layout};
use crate::world::Point;

/// Gives a recent file that has been chosen.
pub fn top(
    ui: &mut Ui,
    menus: &Menus,
    remote: &mut Remote,
    storage: &Storage,
    asked: &mut Vec<Action>,
) -> Option<PathBuf> {
    let (Remote { transport, report, .. }, mut recent) = (remote, None);
    transport.can_step_back = report.can_step_back;
    transport.menu_bar(ui, menus, asked, |ui, after| {
        if after == Action::OpenTyped {
            ui.menu_button("Recent files", |ui| recent = recent_files(ui, storage));
        }
    });
    let is_roomy = !layout::is_compact(ui.ctx());
    if is_roomy {
        for setting in SETTINGS.iter().filter(|it| it.has_box) {
            let action = Action::Setting(&setting.command);
            let mut is_on = setting.is_on(&report.view.parameters);
            let hint = format!("{}   {}", setting.hint, action.shortcut(ui.ctx()));
            let switch = ui.checkbox(&mut is_on, setting.name).on_hover_text(hint);
            asked.extend(switch.changed().then_some(action));
        }
        ui.separator();
    }
    ui.add_enabled_ui(report.can_undo, |ui| Action::Undo.button(ui, "Undo", asked));
    ui.add_enabled_ui(report.can_redo, |ui| Action::Redo.button(ui, "Redo", asked));
    if is_roomy && ui.available_width() > 50.0 {
        Action::Clear.button(ui, "Clear", asked);
        ui.separator();
    }
    let shares = IN_BROWSER.then_some((Action::Share, "Share"));
    let buttons = [(Action::Gallery, "Scenes")].into_iter().chain(shares);
    for (action, text) in buttons.chain([(Action::Switch, "Critters")]) {
        if ui.available_width() > 50.0 {
            action.button(ui, text, asked);
        }
    }
    recent
}

pub fn status(
    ui: &mut Ui,
    remote: &mut Remote,
    pointed: Option<Point>,
    activity: Activity,
    stats: &WindowStats,
) {
    let readout = &remote.report.readout;
    let celsius = readout.celsius.map_or(String::new(), |it| format!(", {it:.1} °C,"));
    let describe_air =
        |it: crate::Air| format!("  {:+.1} kPa, wind {:.2} cells a tick", it.pressure, it.speed());
    let air = readout.air.map(describe_air).unwrap_or_default();
    let describe =
        |((x, y), name): (Point, &str)| format!("  {}{celsius} at {x}, {y}{air}", spoken(name));
    let pointed = pointed.zip(readout.pointed.as_deref()).map(describe).unwrap_or_default();
    let place = (remote.size(), remote.report.view.parameters.tick);
    remote.transport.status(ui, place, activity, stats, &pointed);
}
