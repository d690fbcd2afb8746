//! Where panels go. With a mouse they lie beside the world. For fingers, two thin bars lie along the
//! page's short edges, and the rest is in drawers over the world.

use egui::{Align, Context, Id, Layout, Rect, Ui, Vec2, vec2};

use super::theme;

/// The least room, in points, for a panel beside the world.
pub const ROOMY: Vec2 = vec2(700.0, 460.0);
/// Round and between what a finger must hit.
pub const GAP: f32 = 3.0;
const DRAWER: Vec2 = vec2(350.0, 300.0);

/// For a page. A desktop's small window shrinks its panels instead, since a mouse can hit them.
#[cfg(target_family = "wasm")]
pub fn choose(context: &Context, has_touch_screen: bool) {
    let is_compact = has_touch_screen || (context.content_rect().size() - ROOMY).min_elem() < 0.0;
    context.data_mut(|data| data.insert_temp(Id::unique("compact"), is_compact));
    theme::size_buttons(context, is_compact);
}

/// Whether the layout is that for fingers.
pub fn is_compact(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique("compact"))).unwrap_or(false)
}

/// Whether the bars are at the left and the right, as on a phone that lies on its side.
pub fn is_sideways(context: &Context) -> bool {
    let size = context.content_rect().size();
    is_compact(context) && size.y < size.x.min(ROOMY.y)
}

/// The height of a row of options.
pub fn row_height(context: &Context) -> f32 {
    if is_compact(context) { theme::FINGER } else { 22.0 }
}

fn thin_panel(ui: &mut Ui, panel: egui::Panel, thickness: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(GAP);
    let panel = panel.frame(frame).show_separator_line(false).resizable(false);
    let layout = match is_sideways(ui.ctx()) {
        true => Layout::top_down(Align::Center),
        false => Layout::left_to_right(Align::Center),
    };
    panel.exact_size(thickness + 2.0 * GAP).show(ui, |ui| ui.with_layout(layout, contents));
}

/// The bar of menus and commands.
pub fn command_bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if is_compact(ui.ctx()) {
        let edge = if is_sideways(ui.ctx()) { egui::Panel::left } else { egui::Panel::top };
        return thin_panel(ui, edge("commands"), theme::FINGER, contents);
    }
    egui::Panel::top("menus").show(ui, |ui| {
        ui.spacing_mut().interact_size.y = super::bar::BUTTON.y;
        egui::MenuBar::new().ui(ui, contents)
    });
}

/// For fingers: the bar that is opposite the commands.
pub fn strip(ui: &mut Ui, thickness: f32, contents: impl FnOnce(&mut Ui)) {
    let edge = if is_sideways(ui.ctx()) { egui::Panel::right } else { egui::Panel::bottom };
    thin_panel(ui, edge("strip"), thickness, contents);
}

/// Lies over the world beside the strip, and leaves at least half of it in sight. Says whether it is
/// still open: a press on the world closes it, and uses the tool.
pub fn drawer(ui: &Ui, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = ui.available_rect_before_wrap();
    let size = DRAWER.min(room.size() / 2.0);
    let drawer: Rect = match is_sideways(ui.ctx()) {
        // Any narrower, and a row of tools would not fit.
        true => room.with_min_x(room.left().max(room.right() - DRAWER.x)),
        false => room.with_min_y(room.bottom() - size.y),
    };
    let press = ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_pressed()));
    let is_on_world = |at| room.contains(at) && !drawer.contains(at);
    if press.is_some_and(is_on_world) && !egui::Popup::is_any_open(ui.ctx()) {
        return false;
    }
    let area = egui::Area::new(Id::unique("drawer")).order(egui::Order::Middle).fade_in(false);
    area.sense(egui::Sense::hover()).fixed_pos(drawer.min).constrain(false).show(ui.ctx(), |ui| {
        ui.allocate_rect(drawer, egui::Sense::hover());
        ui.painter().rect_filled(drawer, 0.0, theme::PANEL);
        contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(drawer.shrink(2.0 * GAP))));
    });
    true
}

/// With a mouse: the panel at the left.
pub fn side_panel(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    egui::Panel::left("side").exact_size(width).resizable(false).show(ui, contents);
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
    let panel = egui::Panel::bottom("plot").resizable(!is_compact(ui.ctx()));
    panel.default_size(0.32 * room).size_range(0.25 * room..=0.7 * room).show(ui, contents);
}
