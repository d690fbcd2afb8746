//! For fingers: the tool, the eraser and the favourite materials, which stay in sight.

use egui::{Rect, Ui, Vec2, vec2};

use super::palette::Palette;
use super::tools::{ERASER, TOOLS, Toolbox};
use crate::app::layout::{self, GAP};
use crate::app::theme::{Caption, FINGER, IconButton, icons};

const SWATCH: Vec2 = vec2(62.0, FINGER);
/// On a page that is this long, a second lane leaves the world at least 70% of it.
const LONG: f32 = 640.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Drawer {
    Tools,
    Materials,
}

/// The strip is a grid, which runs along the bottom or down the right side.
#[derive(Clone, Copy)]
struct Grid {
    /// The axis that it runs along.
    along: usize,
    lanes: usize,
}

impl Grid {
    /// Of so many cells, which fill the lanes first.
    fn size(self, cell: Vec2, count: usize) -> Vec2 {
        let mut cells = Vec2::splat(self.lanes as f32);
        cells[self.along] = count.div_ceil(self.lanes) as f32;
        cells * (cell + Vec2::splat(GAP)) - Vec2::splat(GAP)
    }

    fn place(self, start: egui::Pos2, cell: Vec2, index: usize) -> Rect {
        let mut cells = Vec2::splat((index % self.lanes) as f32);
        cells[self.along] = (index / self.lanes) as f32;
        Rect::from_min_size(start + cells * (cell + Vec2::splat(GAP)), cell)
    }
}

fn child(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(egui::UiBuilder::new().max_rect(rect))
}

pub fn show(ui: &mut Ui, palette: &mut Palette, toolbox: &mut Toolbox, open: &mut Option<Drawer>) {
    let along = usize::from(layout::is_sideways(ui.ctx()));
    let lanes = if ui.ctx().content_rect().size()[1 - along] < LONG { 1 } else { 2 };
    let grid = Grid { along, lanes };
    layout::strip(ui, grid.size(SWATCH, 1)[1 - along], |ui| {
        let mut button = SWATCH;
        button[along] = FINGER + 2.0;
        let mut room = ui.max_rect();
        tool_buttons(ui, [0, 1].map(|it| grid.place(room.min, button, it)), toolbox, open);

        let more = Rect::from_min_max(room.max - grid.size(button, 1), room.max);
        let is_open = *open == Some(Drawer::Materials);
        let opener = IconButton::new(icons::LayoutGrid, "All materials", more.size());
        if child(ui, more)
            .add(opener.caption(Caption::Below("More")).raised().on(is_open))
            .clicked()
        {
            *open = (!is_open).then_some(Drawer::Materials);
        }

        room.min[along] += grid.size(button, 2)[along] + 2.0 * GAP;
        room.max[along] = more.min[along] - 2.0 * GAP;
        if swatches(&mut child(ui, room), grid, palette, toolbox) {
            *open = None;
        }
    });
}

/// The first opens the drawer of tools, and shows the tool that the eraser would give way to.
fn tool_buttons(ui: &mut Ui, places: [Rect; 2], toolbox: &mut Toolbox, open: &mut Option<Drawer>) {
    let is_erasing = toolbox.tool == ERASER;
    let tool = if is_erasing { toolbox.usual_tool } else { toolbox.tool };
    let icon = TOOLS.iter().find(|it| it.0 == tool).map_or(icons::Stamp, |it| it.1);
    let is_open = *open == Some(Drawer::Tools);
    let [tools, eraser] = [(0, icon, "Tools", is_open), (1, icons::Eraser, "Eraser", is_erasing)]
        .map(|(index, icon, name, is_on)| {
            let button = IconButton::new(icon, name, places[index].size()).raised().on(is_on);
            child(ui, places[index]).add(button.caption(Caption::Below(name))).clicked()
        });
    if tools {
        *open = (!is_open).then_some(Drawer::Tools);
    } else if eraser {
        toolbox.choose(if is_erasing { tool } else { ERASER });
        *open = None;
    }
}

/// Says whether one has been tapped.
fn swatches(ui: &mut Ui, grid: Grid, palette: &mut Palette, toolbox: &mut Toolbox) -> bool {
    let (ids, is_guest_new) = palette.at_hand(&toolbox.hand.material);
    let mut list = egui::ScrollArea::new([grid.along == 0, grid.along == 1])
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .min_scrolled_height(0.0);
    if is_guest_new {
        list = list.scroll_offset(Vec2::ZERO);
    }
    let shown = list.show(ui, |ui| {
        let (_, all) = ui.allocate_space(grid.size(SWATCH, ids.len()));
        let places = (0..).map(|index| grid.place(all.min, SWATCH, index));
        let offer = |(&id, place)| palette.offer(&mut child(ui, place), id, SWATCH, toolbox);
        ids.iter().zip(places).map(offer).fold(false, |any, is_tapped| any | is_tapped)
    });
    shown.inner
}
