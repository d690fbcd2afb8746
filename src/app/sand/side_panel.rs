//! Tools and materials: in a panel beside the world or, for fingers, in a strip with two drawers.

use egui::{Ui, vec2};

use super::desk::Panel;
use super::palette::Palette;
use super::pane::Pane;
use super::strip::{self, Drawer};
use super::tools::{TOOLS, Toolbox};
use crate::app::actions::Action;
use crate::app::editor::Report;
use crate::app::layout::{self, GAP};
use crate::app::theme::{self, Caption, Icon, IconButton, icons};

/// The panel takes a share of the window, within these widths.
const WIDTH: (f32, [f32; 2]) = (0.2, [250.0, 330.0]);

pub struct SidePanel {
    pub palette: Palette,
    pub open_drawer: Option<Drawer>,
}

/// One of the grid of tools.
pub struct Button {
    action: Action,
    icon: Icon,
    hint: String,
    is_on: Option<bool>,
}

pub fn buttons(
    context: &egui::Context,
    toolbox: &Toolbox,
    panels: &[Box<dyn Panel>],
) -> Vec<Button> {
    let tools = TOOLS.iter().map(|&(tool, icon)| Button {
        action: Action::Tool(&tool.command),
        icon,
        hint: tool.hint_for(context),
        is_on: Some(toolbox.tool == tool),
    });
    let panels = panels.iter().filter_map(|panel| {
        let ((icon, hint, is_open), action) = (panel.button()?, Action::Panel(panel.command()));
        Some(Button { action, icon, hint: hint.into(), is_on: Some(is_open) })
    });
    let hint = "Gates, machines, and what you have kept".into();
    let stamps = Button { action: Action::Stamps, icon: icons::Stamp, hint, is_on: None };
    tools.chain(panels).chain([stamps]).collect()
}

impl SidePanel {
    pub fn focus_search(&mut self) {
        self.palette.focus_search();
        self.open_drawer = Some(Drawer::Materials);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        (report, buttons): (&Report, &[Button]),
        toolbox: &mut Toolbox,
        pane: &mut Pane,
        asked: &mut Vec<Action>,
    ) {
        let Self { palette, open_drawer } = self;
        palette.follow(report.view.materials());
        if !layout::is_compact(ui.ctx()) {
            *open_drawer = None;
            let (share, [least, most]) = WIDTH;
            let width = (share * ui.available_width()).clamp(least, most).round();
            return layout::side_panel(ui, width, |ui| {
                ui.add_space(6.0);
                tools(ui, (report, buttons), toolbox, pane, asked);
                ui.separator();
                palette.show(ui, report, toolbox);
            });
        }
        strip::show(ui, palette, toolbox, open_drawer);
        let (Some(drawer), mut has_chosen) = (*open_drawer, false) else { return };
        let stays = layout::drawer(ui, |ui| match drawer {
            Drawer::Materials => has_chosen = palette.show(ui, report, toolbox),
            Drawer::Tools => {
                let list = egui::ScrollArea::vertical();
                list.show(ui, |ui| tools(ui, (report, buttons), toolbox, pane, asked));
            }
        });
        // A tool leaves it open, since its options are there.
        let leads_away =
            |it: &Action| matches!(it, Action::Panel(_) | Action::Stamps | Action::Cancel);
        open_drawer.take_if(|_| !stays || has_chosen || asked.iter().any(leads_away));
    }
}

fn button_grid(ui: &mut Ui, buttons: &[Button], asked: &mut Vec<Action>) {
    let is_compact = layout::is_compact(ui.ctx());
    let most = match is_compact {
        true => ((ui.available_width() + GAP) / (theme::FINGER + GAP)).max(1.0) as usize,
        false => 7,
    };
    let columns = buttons.len().div_ceil(buttons.len().div_ceil(most));
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    let size = vec2(width, if is_compact { theme::FINGER + 4.0 } else { (0.92 * width).round() });
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    for row in buttons.chunks(columns) {
        ui.horizontal(|ui| {
            for &Button { action, icon, ref hint, is_on } in row {
                let name = action.label().trim_end_matches('…');
                // A finger gets no tooltips.
                let caption = if is_compact { Caption::Below(name) } else { Caption::None };
                let button = IconButton { is_on, caption, ..IconButton::new(icon, name, size) };
                action.explain(ui.add(button.raised()), hint, asked);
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
    ui.scope(|ui| button_grid(ui, buttons, asked));
    let (title, hint) = (toolbox.tool.command.label, toolbox.tool.hint);
    ui.add_space(2.0);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            ui.colored_label(theme::ACCENT, title);
            ui.add(egui::Label::new(egui::RichText::new(hint).size(11.5).weak()).truncate());
        });
    });
    let row = layout::row_height(ui.ctx());
    let size = vec2(ui.available_width(), 2.0 * row + ui.spacing().item_spacing.y);
    let (_, room) = ui.allocate_space(size);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
    let is_compact = layout::is_compact(ui.ctx());
    let spacing = ui.spacing_mut();
    spacing.interact_size.y = row;
    if is_compact {
        spacing.slider_width = (room.width() - 190.0).min(300.0);
    } else {
        (spacing.slider_width, spacing.button_padding.x) = (room.width() - 130.0, 5.0);
    }
    toolbox.show_options(ui, report, &mut pane.renderer.trails, asked);
}
