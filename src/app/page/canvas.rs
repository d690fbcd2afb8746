//! A frame of the page. eframe brings the input and paints egui, under which the world goes as a
//! picture.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use web_time::Instant;

use super::Visit;
use crate::app::mode::Mode;
use crate::app::notices::Notices;
use crate::app::transport::{FrameRate, WindowStats};
use crate::app::workspace::Workspace;
use crate::app::{layout, theme};
use crate::gpu::Gpu;
use crate::{Result, browser, render};

pub struct Canvas {
    gpu: Arc<Gpu>,
    notices: Notices,
    visit: Rc<RefCell<Visit>>,
    frames: FrameRate,
    /// What the world is drawn on. It has the canvas's own pixels.
    picture: Option<(wgpu::TextureView, egui::TextureId)>,
}

impl Canvas {
    pub fn new(gpu: &Arc<Gpu>, notices: &Notices, visit: &Rc<RefCell<Visit>>) -> Self {
        Self {
            gpu: gpu.clone(),
            notices: notices.clone(),
            visit: visit.clone(),
            frames: FrameRate::default(),
            picture: None,
        }
    }

    fn picture(
        &mut self,
        painter: &egui_wgpu::RenderState,
        size: [u32; 2],
    ) -> (wgpu::TextureView, egui::TextureId) {
        let painter = &mut painter.renderer.write();
        let is_outgrown = |(view, _): &mut (wgpu::TextureView, _)| {
            [view.texture().width(), view.texture().height()] != size
        };
        if let Some((_, id)) = self.picture.take_if(is_outgrown) {
            painter.free_texture(&id);
        }
        let picture = self.picture.get_or_insert_with(|| {
            let view = render::offscreen(&self.gpu, size);
            let id =
                painter.register_native_texture(&self.gpu.device, &view, wgpu::FilterMode::Nearest);
            (view, id)
        });
        picture.clone()
    }

    fn show(
        &mut self,
        ui: &mut egui::Ui,
        painter: &egui_wgpu::RenderState,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let (context, place) = (ui.ctx().clone(), ui.painter().add(egui::Shape::Noop));
        let frames_per_second = self.frames.count(Instant::now());
        let adapter = if self.gpu.is_software() { "WebGPU, in software" } else { "WebGPU" };
        let stats = WindowStats { adapter, frames_per_second, compiling: self.gpu.compiling() };
        let (world, scale) = (workspace.show(ui, &stats), context.pixels_per_point());
        let (whole, limit) =
            (context.viewport_rect().size(), self.gpu.device.limits().max_texture_dimension_2d);
        let size = [whole.x, whole.y].map(|side| ((side * scale).round() as u32).clamp(1, limit));
        let (view, id) = self.picture(painter, size);
        self.gpu.record(|encoder| workspace.draw(encoder, &view))?;
        let share = |at: egui::Pos2| {
            (at.to_vec2() * scale / egui::Vec2::from(size.map(|it| it as f32))).to_pos2()
        };
        let part = egui::Rect::from_min_max(share(world.min), share(world.max));
        ui.painter().set(place, egui::Shape::image(id, world, part, egui::Color32::WHITE));
        workspace.resume();
        let said = [self.notices.text(), workspace.check_text().unwrap_or_default()].join("\n");
        browser::describe(&workspace.title(), &workspace.transport().summary, said.trim());
        Ok(())
    }
}

impl eframe::App for Canvas {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if let Some(workspace) = &mut self.visit.borrow_mut().workspace {
            workspace.filter_input(context, input);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let visit = self.visit.clone();
        let visit = &mut *visit.borrow_mut();
        let (Some(workspace), Some(painter)) = (&mut visit.workspace, frame.wgpu_render_state())
        else {
            return;
        };
        layout::choose(ui.ctx(), browser::has_touch_screen());
        ui.set_style(ui.ctx().global_style());
        if visit.link.is_some()
            && let Some(sand) = workspace.show_sand()
        {
            visit.link.take().into_iter().for_each(|link| sand.open_after_asking(link));
        }
        // The page is about to start afresh on a GPU that has failed.
        if let Err(error) = self.show(ui, painter, workspace)
            && self.gpu.check().is_ok()
        {
            self.notices.problem(error);
        }
        if let Some(sand) = workspace.sand() {
            browser::remember(sand.slot(), !sand.transport().playing);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::PANEL.to_normalized_gamma_f32()
    }
}
