//! The side panel: tools and their options, above the palette.

use egui::{Ui, vec2};

use super::desk::Panel;
use super::palette::Palette;
use super::pane::Pane;
use super::titles::spoken;
use super::tools::{TOOLS, Toolbox};
use super::views::VIEWS;
use crate::app::actions::Action;
use crate::app::editor::Report;
use crate::app::{layout, theme};

const WIDTH: f32 = 250.0;
const GAP: f32 = 3.0;

#[derive(Default)]
pub struct SidePanel {
    pub palette: Palette,
    /// On a phone, where it covers the world.
    pub is_drawer_open: bool,
}

impl SidePanel {
    pub fn focus_search(&mut self) {
        self.palette.focus_search();
        self.is_drawer_open = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        (report, buttons): (&Report, &[Button]),
        toolbox: &mut Toolbox,
        pane: &mut Pane,
        asked: &mut Vec<Action>,
    ) {
        let handle =
            format!("{}  ·  {}", toolbox.tool.command.label, spoken(&toolbox.hand.material));
        let (mut is_open, mut has_chosen) = (self.is_drawer_open, false);
        layout::side_panel(ui, (&handle, WIDTH), &mut is_open, |ui| {
            // A phone on its side has no room for one above the other.
            if ui.available_width() > 2.0 * WIDTH {
                let half = egui::Panel::left("tools").exact_size(ui.available_width() / 2.0);
                half.resizable(false).show(ui, |ui| {
                    egui::ScrollArea::vertical()
                        .show(ui, |ui| tools(ui, (report, buttons), toolbox, pane, asked))
                });
            } else {
                tools(ui, (report, buttons), toolbox, pane, asked);
                ui.separator();
            }
            has_chosen = self.palette.show(ui, report, toolbox);
        });
        self.is_drawer_open = is_open && !has_chosen;
    }
}

/// Its action and its hint, and whether it is on.
type Button = (Action, &'static str, bool);

pub fn buttons(toolbox: &Toolbox, panels: &[Box<dyn Panel>], pane: &Pane) -> Vec<Button> {
    let mut tools = TOOLS.to_vec();
    tools.sort_by_key(|&(_, place)| place);
    let tools = tools
        .into_iter()
        .map(|(tool, _)| (Action::Tool(&tool.command), tool.hint, toolbox.tool == tool));
    let views = VIEWS
        .iter()
        .filter_map(|view| Some((Action::View(&view.command), view.hint?, pane.shows(view))));
    let panels = panels.iter().filter_map(|panel| {
        panel.button().map(|(hint, is_open)| (Action::Panel(panel.command()), hint, is_open))
    });
    tools.chain(panels).chain(views).collect()
}

/// Each column is as wide as its longest label needs, and they share what is left.
fn button_grid(ui: &mut Ui, buttons: &[Button], asked: &mut Vec<Action>) {
    let columns = if layout::is_compact(ui.ctx()) { 6 } else { 4 };
    let font = egui::TextStyle::Button.resolve(ui.style());
    let mut widths = vec![0.0_f32; columns];
    for (place, (action, ..)) in buttons.iter().enumerate() {
        let text = ui.painter().layout_no_wrap(action.label().into(), font.clone(), theme::ACCENT);
        widths[place % columns] = widths[place % columns].max(text.size().x);
    }
    let spare = (ui.available_width() + GAP - widths.iter().sum::<f32>()) / columns as f32 - GAP;
    (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(GAP, GAP), 0.0);
    for row in buttons.chunks(columns) {
        ui.horizontal(|ui| {
            for (&(action, hint, is_on), width) in row.iter().zip(&widths) {
                let size = [(width + spare).floor(), layout::row_height(ui.ctx())];
                let button = ui.add_sized(size, egui::Button::new(action.label()).selected(is_on));
                let hint = format!("{hint}   {}", action.shortcut(ui.ctx()));
                asked.extend(button.on_hover_text(hint).clicked().then_some(action));
            }
        });
    }
}

/// Every tool's options get the same two rows, so that the palette under them stays where it is.
fn tools(
    ui: &mut Ui,
    (report, buttons): (&Report, &[Button]),
    toolbox: &mut Toolbox,
    pane: &mut Pane,
    asked: &mut Vec<Action>,
) {
    ui.add_space(6.0);
    ui.scope(|ui| button_grid(ui, buttons, asked));
    ui.add_space(2.0);
    let row = layout::row_height(ui.ctx());
    let size = vec2(ui.available_width(), 2.0 * row + ui.spacing().item_spacing.y);
    let (_, room) = ui.allocate_space(size);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
    let spacing = ui.spacing_mut();
    (spacing.slider_width, spacing.interact_size.y, spacing.button_padding.x) = (104.0, row, 5.0);
    toolbox.show_options(ui, report, &mut pane.renderer.trails, asked);
}
