//! The side panel: tools and their options, above the palette.

use egui::{Ui, vec2};

use super::SandMode;
use super::palette::spoken;
use crate::app::actions::Action;
use crate::app::editor::Tool;
use crate::app::{layout, theme};
use crate::render::ViewMode;

const WIDTH: f32 = 250.0;
const GAP: f32 = 3.0;

/// The longest labels share a column.
const TOOLS: [(Tool, &str); 14] = [
    (Tool::Brush, "Pours loose material while playing; all else is solid. Shift draws a line"),
    (Tool::Spray, "Speckles any material"),
    (Tool::Eraser, "So does the right button, with most tools"),
    (Tool::Fill, "Replaces a connected region"),
    (Tool::Line, "Drag a line as wide as the brush. Shift keeps it level, upright or at 45°"),
    (Tool::Ellipse, "Drag from corner to corner. Shift makes a circle"),
    (Tool::Rectangle, "Drag from corner to corner. Shift makes a square"),
    (Tool::Select, "Drag round what to copy, flip or rotate"),
    (Tool::Eyedropper, "Takes the material under the cursor"),
    (Tool::Pan, "Drag the world, or click a switch"),
    (Tool::Throw, "Drag to aim, let go to throw"),
    (Tool::Star, "Click to place, drag to move, right-click to remove"),
    (Tool::Warm, "Hold to warm; the right button cools"),
    (Tool::Cool, "Hold to cool; the right button warms"),
];

const VIEWS: [(Action, ViewMode, &str); 2] = [
    (Action::HeatView, ViewMode::Heat, "Colours stand for temperatures"),
    (Action::NetView, ViewMode::Nets, "Each net has a colour, and the one pointed at is white"),
];

impl SandMode {
    pub(super) fn show_side_panel(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let tool = Action::Tool(self.toolbox.tool).label();
        let tool = if tool.is_empty() { Action::Paste.label() } else { tool };
        let handle = format!("{tool}  ·  {}", spoken(&self.toolbox.material));
        let (mut is_open, mut has_chosen) = (self.is_drawer_open, false);
        layout::side_panel(ui, (&handle, WIDTH), &mut is_open, |ui| {
            // A phone on its side has no room for one above the other.
            if ui.available_width() > 2.0 * WIDTH {
                let half = egui::Panel::left("tools").exact_size(ui.available_width() / 2.0);
                half.resizable(false).show(ui, |ui| {
                    egui::ScrollArea::vertical().show(ui, |ui| self.tools(ui, asked))
                });
            } else {
                self.tools(ui, asked);
                ui.separator();
            }
            has_chosen = self.palette.show(ui, &self.report, &mut self.toolbox);
        });
        self.is_drawer_open = is_open && !has_chosen;
    }

    /// Each column is as wide as its longest label needs, and they share what is left.
    fn tool_buttons(&self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let mut buttons = Vec::from(
            TOOLS.map(|(tool, hint)| (Action::Tool(tool), hint, self.toolbox.tool == tool)),
        );
        buttons.extend(VIEWS.map(|(action, mode, hint)| (action, hint, self.shows(mode))));
        let columns = if layout::is_compact(ui.ctx()) { 6 } else { 4 };
        let font = egui::TextStyle::Button.resolve(ui.style());
        let mut widths = vec![0.0_f32; columns];
        for (place, (action, ..)) in buttons.iter().enumerate() {
            let text =
                ui.painter().layout_no_wrap(action.label().into(), font.clone(), theme::ACCENT);
            widths[place % columns] = widths[place % columns].max(text.size().x);
        }
        let spare =
            (ui.available_width() + GAP - widths.iter().sum::<f32>()) / columns as f32 - GAP;
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(GAP, GAP), 0.0);
        for row in buttons.chunks(columns) {
            ui.horizontal(|ui| {
                for (&(action, hint, is_on), width) in row.iter().zip(&widths) {
                    let size = [(width + spare).floor(), layout::row_height(ui.ctx())];
                    let button =
                        ui.add_sized(size, egui::Button::new(action.label()).selected(is_on));
                    let hint = format!("{hint}   {}", action.shortcut(ui.ctx()));
                    asked.extend(button.on_hover_text(hint).clicked().then_some(action));
                }
            });
        }
    }

    /// Every tool's options get the same two rows, so that the palette under them stays where it is.
    fn tools(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        ui.add_space(6.0);
        ui.scope(|ui| self.tool_buttons(ui, asked));
        ui.add_space(2.0);
        let row = layout::row_height(ui.ctx());
        let size = vec2(ui.available_width(), 2.0 * row + ui.spacing().item_spacing.y);
        let (_, room) = ui.allocate_space(size);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
        let spacing = ui.spacing_mut();
        (spacing.slider_width, spacing.interact_size.y, spacing.button_padding.x) =
            (104.0, row, 5.0);
        self.tool_options(ui, asked);
    }
}

pub fn hint_of(tool: Tool) -> &'static str {
    TOOLS.iter().find(|it| it.0 == tool).map_or("", |it| it.1)
}
