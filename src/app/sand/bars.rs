//! The command bar, and the status line.

use std::path::PathBuf;

use egui::Ui;

use super::file_picker::recent_files;
use super::pane::Pane;
use super::remote::Remote;
use super::settings::SETTINGS;
use super::titles::spoken;
use super::views::VIEWS;
use crate::app::actions::Action;
use crate::app::bar::{Bar, Item};
use crate::app::editor::Storage;
use crate::app::menus::Menus;
use crate::app::runner::Activity;
use crate::app::theme::{Caption, IconButton, icons};
use crate::app::transport::WindowStats;
use crate::world::Point;

/// Gives a recent file that has been chosen.
pub fn commands(
    bar: &mut Bar,
    menus: &Menus,
    (remote, pane): (&mut Remote, &Pane),
    storage: &Storage,
) -> Option<PathBuf> {
    let (Remote { transport, report, .. }, mut recent) = (remote, None);
    transport.can_step_back = report.can_step_back;
    transport.menu_bar(bar, menus, |ui, after| {
        if after == Action::OpenTyped {
            ui.menu_button("Recent files", |ui| recent = recent_files(ui, storage));
        }
    });
    bar.add(Item::new(Action::Undo, icons::Undo2, 3).enabled(report.can_undo));
    bar.add(Item::new(Action::Redo, icons::Redo2, 7).enabled(report.can_redo));
    bar.add(Item::new(Action::Clear, icons::Trash, 8));
    bar.separator();
    let switches = SETTINGS.iter().filter_map(|setting| Some((setting, setting.icon?)));
    for ((setting, icon), rank) in switches.zip(11..) {
        let item = Item::new(Action::Setting(&setting.command), icon, rank).word(setting.name);
        let is_on = Some(setting.is_on(&report.view.parameters));
        bar.add(Item { is_on, hint: setting.hint, ..item });
    }
    bar.separator();
    view_chooser(bar, pane);
    bar.finish([
        Item::new(Action::Gallery, icons::Images, 4).word("Scenes"),
        Item::new(Action::Share, icons::Share2, 5).word("Share"),
        Item::new(Action::Switch, icons::Bug, 13).word("Critters"),
    ]);
    recent
}

/// One button, which shows the view and opens a list of them all.
fn view_chooser(bar: &mut Bar, pane: &Pane) {
    let mut button = bar.icon_button(pane.view.icon, "Views");
    if bar.is_wordy() {
        button = button.caption(Caption::Beside(pane.view.command.label));
    }
    let size = egui::vec2(170.0, button.size.y);
    let button = bar.ui.add(button.raised()).on_hover_text("What the colours stand for");
    egui::Popup::menu(&button).show(|ui| {
        for view in VIEWS {
            let (action, name) = (Action::View(&view.command), view.command.label);
            let row = IconButton::new(view.icon, name, size).caption(Caption::Row(name));
            action.explain(ui.add(row.on(pane.shows(view))), view.hint, bar.asked);
        }
        if bar.asked.iter().any(|it| matches!(it, Action::View(_))) {
            ui.close();
        }
    });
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
