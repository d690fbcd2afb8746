//! The whole world in a corner, while only part of it is in sight.

use egui::{Color32, vec2};

use crate::Result;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::gpu::WorldView;
use crate::render::{Camera, Renderer, ViewMode};
use crate::world::Size;

const MINIMAP_POINTS: f32 = 150.0;

pub struct Minimap {
    /// None while it is hidden.
    rect: Option<egui::Rect>,
    renderer: Renderer,
}

impl Minimap {
    pub fn new(main: &Renderer) -> Result<Self> {
        Ok(Self { rect: None, renderer: main.sibling()? })
    }

    /// Lays it out, and lets a click on it move the camera. [`Self::draw`] fills it in.
    pub fn show(&mut self, context: &egui::Context, viewport: &mut Viewport, world: Size) {
        let (room, world) = (viewport.rect, vec2(world.width as f32, world.height as f32));
        let size = (world * (MINIMAP_POINTS.min(room.size().min_elem() / 4.0) / world.max_elem()))
            .max(vec2(8.0, 8.0))
            .round();
        let rect = egui::Rect::from_min_size(room.right_bottom() - size - vec2(10.0, 10.0), size);
        self.rect = Some(rect)
            .filter(|&rect| !viewport.framing.shows_everything() && room.contains_rect(rect));
        if self.rect.is_none() {
            return;
        }
        egui::Area::new(egui::Id::unique("minimap")).fixed_pos(rect.min).fade_in(false).show(
            context,
            |ui| {
                let response = ui.allocate_rect(rect, egui::Sense::CLICK | egui::Sense::DRAG);
                if let Some(at) =
                    response.interact_pointer_pos().map(|at| (at - rect.min) / size * world)
                {
                    viewport.framing.look_at([at.x.into(), at.y.into()]);
                }
                let [from, to] = viewport
                    .framing
                    .sight()
                    .map(|[x, y]| rect.min + vec2(x as f32, y as f32) / world * size);
                let painter = ui.painter_at(rect.expand(2.0));
                painter.rect_stroke(rect, 0.0, (1.5, Color32::GRAY), egui::StrokeKind::Outside);
                let sight = egui::Rect::from_min_max(from, to).intersect(rect);
                painter.rect_stroke(sight, 0.0, (1.0, theme::ACCENT), egui::StrokeKind::Outside);
            },
        );
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
        viewport: &Viewport,
        view: &WorldView,
        mode: ViewMode,
    ) -> Result<()> {
        let Some(target) = self.rect.and_then(|rect| viewport.target(rect, window)) else {
            return Ok(());
        };
        let camera = Camera::fitting(view.parameters.size.sides(), target.size());
        let with_small_dots = target.scale_factor(0.4 * viewport.pixels_per_point);
        self.renderer.set_view_mode(mode);
        self.renderer.draw(encoder, with_small_dots, view, &camera)
    }
}
