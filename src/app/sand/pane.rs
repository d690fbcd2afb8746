//! The part of the window that shows the world, and all that is drawn over it.

use std::sync::Arc;

use egui::Ui;

use super::cell_grid::CellGrid;
use super::minimap::Minimap;
use super::sight::Sight;
use super::tools::Toolbox;
use super::views::{MATERIALS, View};
use crate::Result;
use crate::app::editor::{Inquiry, Report};
use crate::app::viewport::Viewport;
use crate::gpu::{Gpu, WorldView};
use crate::render::Renderer;
use crate::world::{Point, Rect, Size};

pub struct Pane {
    gpu: Arc<Gpu>,
    pub viewport: Viewport,
    pub renderer: Renderer,
    pub cell_grid: CellGrid,
    pub view: &'static View,
    minimap: Minimap,
    frames_drawn: u64,
}

impl Pane {
    pub fn new(gpu: &Arc<Gpu>, world: Size) -> Result<Self> {
        let renderer = Renderer::new(gpu)?;
        Ok(Self {
            gpu: gpu.clone(),
            viewport: Viewport::new(world),
            minimap: Minimap::new(&renderer)?,
            renderer,
            cell_grid: CellGrid { is_on: true },
            view: MATERIALS,
            frames_drawn: 0,
        })
    }

    pub fn shows(&self, view: &View) -> bool {
        self.view.command == view.command
    }

    pub fn toggle_view(&mut self, view: &'static View) {
        self.view = if self.shows(view) { MATERIALS } else { view };
        self.renderer.set_view_mode(self.view.mode);
    }

    /// The cell under the pointer, as of the last [`Self::follow_pointer`].
    pub fn pointed(&self) -> Option<Point> {
        self.renderer.pointed
    }

    pub fn follow_pointer(&mut self, context: &egui::Context) {
        let position = self.viewport.hovered(context);
        self.renderer.pointed = position.map(|position| self.viewport.point_at(position));
    }

    /// What it needs to be read from the world.
    pub fn inquiry(&self, world: Size) -> Inquiry {
        let close_up = self.cell_grid.lettered_area(&self.viewport, world);
        let mut inquiry = Inquiry { cell: self.pointed(), close_up, ..Inquiry::default() };
        (self.view.inquiry)(&mut inquiry);
        inquiry
    }

    pub fn show_overlay(&mut self, ui: &Ui, report: &Report, toolbox: &mut Toolbox) {
        let painter = &ui.painter_at(self.viewport.rect);
        let sight = Sight { painter, viewport: &self.viewport, report, pointed: self.pointed() };
        self.cell_grid.show(&sight, self.view.has_own_colors);
        let cells = |place: egui::Rect| {
            Rect::spanning(self.viewport.point_at(place.min), self.viewport.point_at(place.max))
        };
        toolbox.hand.label_areas = sight.marks().show_all().into_iter().map(cells).collect();
        toolbox.show_overlay(&sight);
        (self.view.overlay)(&sight);
        self.minimap.show(ui.ctx(), &mut self.viewport, report.view.parameters.size);
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
        view: &WorldView,
    ) -> Result<()> {
        let Some(target) = self.viewport.target(self.viewport.rect, window) else { return Ok(()) };
        // The first frame should not wait for what only later ones may need.
        self.frames_drawn += 1;
        if self.frames_drawn == 2 {
            #[cfg(target_family = "wasm")]
            self.renderer.prepare(encoder, target, view)?;
            #[cfg(not(target_family = "wasm"))]
            self.gpu.compile_ahead(self.renderer.compilations(target));
        }
        self.renderer.draw(encoder, target, view, &self.viewport.framing.camera())?;
        self.minimap.draw(encoder, window, &self.viewport, view, self.renderer.view_mode())
    }
}
