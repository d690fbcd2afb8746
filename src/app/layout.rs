//! Where panels go: beside the world or, on a phone, in a drawer over it.

use egui::{Ui, Vec2, vec2};

use super::{IN_BROWSER, theme};

/// The least room, in points, for a panel beside the world.
pub const ROOMY: Vec2 = vec2(700.0, 460.0);
const DRAWER_HEIGHT: f32 = 520.0;

/// A desktop's small window shrinks its panels instead, since a mouse can still hit them.
pub fn is_compact(context: &egui::Context) -> bool {
    IN_BROWSER && (context.content_rect().size() - ROOMY).min_elem() < 0.0
}

/// The height of a button in a grid.
pub fn row_height(context: &egui::Context) -> f32 {
    if is_compact(context) { theme::FINGER } else { 21.0 }
}

/// Shows a panel at the left, or in a drawer if it `is_open`. `handle` names it there.
pub fn side_panel(
    ui: &mut Ui,
    (handle, width): (&str, f32),
    is_open: &mut bool,
    contents: impl FnOnce(&mut Ui),
) {
    if !is_compact(ui.ctx()) {
        *is_open = false;
        egui::Panel::left("side").exact_size(width).resizable(false).show(ui, contents);
        return;
    }
    egui::Panel::bottom("handle").resizable(false).show(ui, |ui| {
        let text = format!("{}  {handle}", if *is_open { "⏷" } else { "⏶" });
        let button = egui::Button::new(text).selected(*is_open).truncate();
        *is_open ^= ui.add_sized([ui.available_width(), theme::FINGER + 6.0], button).clicked();
    });
    let room = ui.available_rect_before_wrap();
    let drawer = room.with_min_y(room.top().max(room.bottom() - DRAWER_HEIGHT));
    let is_on_world = |at| room.contains(at) && !drawer.contains(at);
    let press = ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_click()));
    *is_open &= !press.is_some_and(is_on_world) || egui::Popup::is_any_open(ui.ctx());
    if *is_open {
        let area = egui::Area::new(egui::Id::unique("drawer")).order(egui::Order::Foreground);
        area.fixed_pos(drawer.min).constrain(false).show(ui.ctx(), |ui| {
            ui.allocate_rect(drawer, egui::Sense::hover());
            ui.painter().rect_filled(drawer, 0.0, ui.visuals().panel_fill);
            contents(
                &mut ui.new_child(egui::UiBuilder::new().max_rect(drawer.shrink2(vec2(8.0, 0.0)))),
            );
        });
    }
}

/// A panel for text that leaves the world in sight, and on a phone room for the keyboard.
pub fn text_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_size();
    let panel = match room.x < room.y && is_compact(ui.ctx()) {
        true => egui::Panel::top("text above").exact_size(0.6 * room.y).resizable(false),
        false => {
            let (least, most) = (0.6 * room.x.min(450.0), 0.8 * room.x);
            egui::Panel::right("text")
                .default_size((room.x / 2.0).min(470.0))
                .size_range(least..=most)
        }
    };
    panel.show(ui, contents);
}

/// A panel under the world, which keeps most of the room.
pub fn plot_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_height();
    let panel = egui::Panel::bottom("plot").resizable(true);
    panel.default_size(0.32 * room).size_range(0.25 * room..=0.7 * room).show(ui, contents);
}
