//! What is drawn over the world: the brush's outline, previews, the minimap and hints.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, CursorIcon, Painter, Pos2, Shape, Stroke, Ui, vec2};

use super::SandMode;
use super::outlines::{corners, outline, oval, swept};
use crate::Result;
use crate::app::actions::Action;
use crate::app::editor::{Clip, Drag, Origin, Shelved, Tool, Volley, predicted_arc};
use crate::app::{layout, theme};
use crate::render::{Camera, Renderer};
use crate::world::flight::real;
use crate::world::{Point, Rect};

const MINIMAP_POINTS: f32 = 150.0;
const HINT: &str = "Left button paints · right erases · wheel zooms · Space pauses";
const PAUSE_HINT: &str = "Paused: Space or Play starts the world · Step moves it by one tick";
const TOUCH_HINT: &str = "One finger paints · two pan and zoom";

pub struct Overlay {
    shows_hint: bool,
    /// The world has opened paused, and has not moved yet.
    pub tells_of_pause: bool,
    pub has_clip: bool,
    /// The newest autosave, while it is on offer, and what to call it.
    offer: Option<(Shelved, String)>,
    clip_preview: Option<(Weak<Clip>, egui::TextureHandle)>,
    minimap: Option<egui::Rect>,
    minimap_renderer: Renderer,
}

impl Overlay {
    pub async fn new(renderer: &Renderer, offer: Option<Shelved>) -> Result<Self> {
        let title = if let Some(offer) = &offer { offer.title().await } else { None };
        let title = title.map(|title| format!(", {title},")).unwrap_or_default();
        let offer = offer.map(|offer| (offer, format!("Your last world{title}")));
        Ok(Self {
            shows_hint: true,
            tells_of_pause: false,
            has_clip: false,
            offer,
            clip_preview: None,
            minimap: None,
            minimap_renderer: renderer.sibling()?,
        })
    }

    pub fn hide_greeting(&mut self) {
        (self.shows_hint, self.offer) = (false, None);
    }
}

impl SandMode {
    fn tip_outline(&self, at: Point) -> Vec<Pos2> {
        let tip = self.toolbox.tip;
        let rect = self.on_screen(Rect::spanning(at, at).grown(tip.radius));
        if tip.square || tip.radius < 2 { corners(rect) } else { oval(rect) }
    }

    fn preview_drag(&self, painter: &Painter, drag @ Drag { tool, from, to, erases }: Drag) {
        let materials = self.report.view.materials();
        let material = materials.id(&self.toolbox.material).ok().filter(|_| !erases);
        let color = material
            .map_or(Color32::BLACK, |id| theme::color(materials.get(id).look.shade(2)))
            .gamma_multiply(0.55);
        let (area, centre) = (self.on_screen(Rect::spanning(from, to)), |at| {
            self.on_screen(Rect::spanning(at, at)).center()
        });
        match tool {
            Tool::Line => {
                let line = swept(&self.tip_outline(from), centre(to) - centre(from));
                painter.add(Shape::convex_polygon(line.clone(), color, Stroke::NONE));
                outline(painter, line);
            }
            Tool::Rectangle | Tool::Ellipse | Tool::Select => {
                match tool {
                    Tool::Select => outline(painter, corners(area)),
                    _ => self.preview_figure(painter, self.toolbox.figure(drag), color),
                }
                let size = Rect::spanning(from, to).size();
                let text = format!("{}×{}", size.width, size.height);
                painter.text(
                    centre(to) + vec2(14.0, 10.0),
                    Align2::LEFT_TOP,
                    text,
                    egui::FontId::default(),
                    Color32::WHITE,
                );
            }
            Tool::Throw => {
                painter.line_segment(
                    [centre(from), centre(to)],
                    Stroke::new(1.0, Color32::from_white_alpha(90)),
                );
                let arc: Vec<_> = predicted_arc(&self.report.view.parameters, (from, to))
                    .map(|cell| self.viewport.position_of(cell))
                    .collect();
                let stride = (self.report.view.parameters.speed as usize / 20).max(1);
                painter.extend(
                    arc.into_iter()
                        .step_by(stride)
                        .map(|at| Shape::circle_filled(at, 2.0, theme::ACCENT)),
                );
            }
            _ => {}
        }
    }

    fn preview_paste(&mut self, painter: &Painter, at: Point) {
        let Some(clip) = &self.report.clip else { return };
        let place = self.on_screen(clip.place(at));
        self.overlay.clip_preview.take_if(|(shown, _)| !shown.ptr_eq(&Arc::downgrade(clip)));
        let (_, texture) = self.overlay.clip_preview.get_or_insert_with(|| {
            (Arc::downgrade(clip), theme::texture(painter.ctx(), &clip.preview))
        });
        let whole = egui::Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0));
        painter.image(texture.id(), place, whole, Color32::from_white_alpha(190));
        outline(painter, corners(place));
    }

    fn points_at_control(&self) -> bool {
        let materials = self.report.view.materials();
        let pointed = self.report.readout.pointed.as_ref().and_then(|it| materials.find(it, ""));
        pointed.is_some_and(|id| materials.get(id).electric.is_control())
    }

    fn show_cursor(&mut self, painter: &Painter) {
        let drag = self.toolbox.drag;
        drag.inspect(|&drag| self.preview_drag(painter, drag));
        let Some(at) = drag.map(|drag| drag.to).or(self.probe.cell) else { return };
        let tool = drag.map_or(self.toolbox.tool, |drag| drag.tool);
        if drag.is_none() && self.toolbox.can_press() && self.points_at_control() {
            return painter.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        painter.ctx().set_cursor_icon(match tool {
            _ if self.viewport.is_panning() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        });
        match tool {
            Tool::Brush | Tool::Spray | Tool::Eraser | Tool::Line | Tool::Warm | Tool::Cool => {
                outline(painter, self.tip_outline(at))
            }
            Tool::Throw if self.toolbox.volley == Volley::Brushful => {
                outline(painter, self.tip_outline(drag.map_or(at, |drag| drag.from)));
            }
            Tool::Paste => self.preview_paste(painter, at),
            _ => {}
        }
    }

    /// Lays the minimap out, and lets a click on it move the camera. The renderer fills it in.
    fn show_minimap(&mut self, context: &egui::Context) {
        let (room, world) =
            (self.viewport.rect, vec2(self.size().width as f32, self.size().height as f32));
        let size = (world * (MINIMAP_POINTS.min(room.size().min_elem() / 4.0) / world.max_elem()))
            .max(vec2(8.0, 8.0))
            .round();
        let rect = egui::Rect::from_min_size(room.right_bottom() - size - vec2(10.0, 10.0), size);
        self.overlay.minimap = Some(rect)
            .filter(|&rect| !self.viewport.framing.shows_everything() && room.contains_rect(rect));
        if self.overlay.minimap.is_none() {
            return;
        }
        egui::Area::new(egui::Id::unique("minimap")).fixed_pos(rect.min).fade_in(false).show(
            context,
            |ui| {
                let response = ui.allocate_rect(rect, egui::Sense::click_and_drag());
                if let Some(at) =
                    response.interact_pointer_pos().map(|at| (at - rect.min) / size * world)
                {
                    self.viewport.framing.look_at([at.x.into(), at.y.into()]);
                }
                let [from, to] = self
                    .viewport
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

    pub(super) fn draw_minimap(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
    ) -> Result<()> {
        let Some(target) = self.overlay.minimap.and_then(|rect| self.viewport.target(rect, window))
        else {
            return Ok(());
        };
        let camera = Camera::fitting(self.size().sides(), target.size());
        let with_small_dots = target.scale_factor(0.4 * self.viewport.pixels_per_point);
        self.overlay.minimap_renderer.set_view_mode(self.renderer.view_mode());
        self.overlay.minimap_renderer.draw(encoder, with_small_dots, &self.report.view, &camera)
    }

    fn show_banners(&mut self, context: &egui::Context) {
        let room = self.viewport.rect;
        let mut top = room.top();
        let mut banner = |name: &str, contents: &mut dyn FnMut(&mut Ui)| {
            let area = egui::Area::new(egui::Id::unique(name))
                .pivot(Align2::CENTER_TOP)
                .interactable(name == "offer");
            let shown = area.fixed_pos([room.center().x, top + 8.0]).show(context, |ui| {
                ui.set_max_width(room.width() - 16.0);
                theme::card().show(ui, contents);
            });
            top = shown.response.rect.bottom();
        };
        if self.overlay.tells_of_pause {
            let hint = if layout::is_compact(context) {
                "Paused: Play starts the world"
            } else {
                PAUSE_HINT
            };
            banner("paused", &mut |ui| _ = ui.label(hint));
        } else if self.overlay.shows_hint {
            let hint = match layout::is_compact(context) || self.viewport.fingers.are_in_use {
                true => TOUCH_HINT.into(),
                false => format!("{HINT} · {} helps", Action::Help.shortcut(context)),
            };
            banner("hint", &mut |ui| _ = ui.label(&hint));
        }
        if self.recorder.is_recording() {
            banner("recording", &mut |ui| {
                _ = ui.colored_label(theme::PROBLEM, "⏺ Recording: F9 stops")
            });
        }
        let Some((offer, name)) = self.overlay.offer.clone() else { return };
        banner("offer", &mut |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("{name} was kept {}.", offer.age()));
                if ui.add(egui::Button::new("Restore").selected(true)).clicked() {
                    self.open_after_asking(Origin::Autosave(offer.path.clone()));
                }
                if ui.button("Not now").on_hover_text("It stays under File, Autosaves").clicked() {
                    self.overlay.offer = None;
                }
            });
        });
    }

    pub(super) fn show_overlay(&mut self, ui: &Ui, asked: &[Action]) {
        self.overlay.shows_hint &= !asked.contains(&Action::Help);
        if self.transport.playing || asked.contains(&Action::Step) || self.toolbox.drag.is_some() {
            // The usual hint would take its place, and cover the cells that are being watched.
            self.overlay.shows_hint &= !std::mem::take(&mut self.overlay.tells_of_pause);
        }
        let painter = ui.painter_at(self.viewport.rect);
        self.show_cell_grid(&painter);
        if let Some(selection) = self.toolbox.selection.filter(|_| self.toolbox.tool != Tool::Paste)
        {
            outline(&painter, corners(self.on_screen(selection)));
        }
        let chosen = self.toolbox.star.filter(|_| self.toolbox.tool == Tool::Star);
        if let Some(star) = chosen.and_then(|star| self.report.view.parameters.sky.stars.get(star))
        {
            let at = self.viewport.position_of(star.position.map(real));
            outline(&painter, oval(egui::Rect::from_center_size(at, vec2(30.0, 30.0))));
        }
        self.show_cursor(&painter);
        self.show_heat_legend(&painter);
        self.show_minimap(ui.ctx());
        self.show_banners(ui.ctx());
    }
}
