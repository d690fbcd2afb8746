//! The part of the window that shows a world: its camera, and the gestures that move it.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect, Ui, vec2};

use super::IN_BROWSER;
use super::actions::Action;
use super::framing::Framing;
use super::key_cursor::{self, KeyCursor};
use super::touch::Fingers;
use crate::render::Target;
use crate::world::{self, Point, Size};

const ZOOM_PER_NOTCH: f64 = 1.25;
/// What a browser reports for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 110.0;
const KEY_PAN_POINTS_PER_SECOND: f32 = 900.0;

pub struct Viewport {
    pub framing: Framing,
    /// In points.
    pub rect: Rect,
    pub pixels_per_point: f32,
    /// Where the pointer last was, while it drags the world.
    grip: Option<Pos2>,
    pub fingers: Fingers,
    pub key_cursor: KeyCursor,
    /// This frame's, without those of a finger that is one of two.
    pub events: Vec<Event>,
}

impl Viewport {
    pub fn new(world: Size) -> Self {
        Self {
            framing: Framing::fitting(world.sides(), [1; 2]),
            rect: Rect::ZERO,
            pixels_per_point: 1.0,
            grip: None,
            fingers: Fingers::default(),
            key_cursor: KeyCursor::default(),
            events: Vec::new(),
        }
    }

    fn pixels(&self, points: egui::Vec2) -> [f64; 2] {
        [points.x, points.y].map(|along| f64::from(along * self.pixels_per_point))
    }

    pub fn cell_at(&self, position: Pos2) -> [f64; 2] {
        self.framing.camera().cell_at(self.pixels(position - self.rect.min))
    }

    pub fn position_of(&self, cell: [f64; 2]) -> Pos2 {
        let [x, y] = self.framing.camera().pixel_at(cell);
        self.rect.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    /// The cell at `position`, which may lie outside the world.
    pub fn point_at(&self, position: Pos2) -> Point {
        // Far beyond the world nothing changes but the length of a stroke's path.
        let [x, y] = self.cell_at(position).map(|along| along.floor().clamp(-1e5, 1e5) as i32);
        (x, y)
    }

    pub fn on_screen(&self, cells: world::Rect) -> Rect {
        let corner = |x: i32, y: i32| self.position_of([x.into(), y.into()]);
        Rect::from_min_max(corner(cells.left, cells.top), corner(cells.right, cells.bottom))
    }

    pub fn centre_of(&self, cell: Point) -> Pos2 {
        self.on_screen(world::Rect::spanning(cell, cell)).center()
    }

    /// The cells that it shows any part of, which may lie outside the world.
    pub fn in_sight(&self) -> world::Rect {
        world::Rect::spanning(self.point_at(self.rect.min), self.point_at(self.rect.max))
    }

    pub fn points_per_cell(&self) -> f32 {
        self.framing.camera().pixels_per_cell as f32 / self.pixels_per_point
    }

    /// Whether the world is at `position`, and no panel, menu or dialog.
    pub fn is_exposed(&self, context: &egui::Context, position: Pos2) -> bool {
        self.rect.contains(position)
            && context
                .layer_id_at(position)
                .is_none_or(|layer| layer.order == egui::Order::Background)
    }

    /// The pointer, if it is over the world.
    pub fn hovered(&self, context: &egui::Context) -> Option<Pos2> {
        let pointer = self.key_cursor.position.or(context.input(|input| input.pointer.hover_pos()));
        pointer.filter(|&at| self.is_exposed(context, at))
    }

    /// Where the world has been clicked in this frame.
    pub fn clicked(&self, context: &egui::Context) -> Option<Pos2> {
        let click =
            context.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.primary_clicked()));
        let press = self.key_cursor.position.filter(|_| self.key_cursor.has_clicked);
        click.or(press).filter(|&at| self.is_exposed(context, at))
    }

    pub fn is_panning(&self) -> bool {
        self.grip.is_some()
    }

    /// Takes the room that `ui` has left, and follows this frame's gestures.
    pub fn update(&mut self, ui: &Ui, world: Size, left_button_pans: bool) {
        use egui::emath::GuiRounding;
        let context = ui.ctx();
        self.pixels_per_point = context.pixels_per_point();
        self.rect = ui.available_rect_before_wrap().round_to_pixels(self.pixels_per_point);
        self.framing.follow(world, self.pixels(self.rect.size()).map(|side| side.round() as u32));
        let hovered = self.hovered(context).map(|at| self.pixels(at - self.rect.min));
        self.events = context.input(|input| self.fingers.filter(input.events.clone(), input.time));
        let step = self.points_per_cell().max(2.0);
        self.events.extend(self.key_cursor.update(ui, self.rect, step));
        if self.key_cursor.overshoot != egui::Vec2::ZERO && !self.framing.shows_everything() {
            self.framing.pan(self.pixels(-self.key_cursor.overshoot));
        }
        self.key_cursor.show(&ui.painter_at(self.rect));
        if self.fingers.is_unsure() {
            context.request_repaint();
        }
        if let Some(pinch) =
            context.multi_touch().filter(|it| self.is_exposed(context, it.start_pos))
        {
            self.framing.pan(self.pixels(pinch.translation_delta));
            self.framing
                .zoom_at(self.pixels(pinch.center_pos - self.rect.min), pinch.zoom_delta.into());
        }
        for event in self.events.clone() {
            match (event, hovered) {
                (Event::PointerButton { pos, button, pressed, modifiers, .. }, _) => {
                    let pans = button == PointerButton::Middle
                        || button == PointerButton::Primary && (left_button_pans || modifiers.alt);
                    self.grip = (pressed && pans && self.is_exposed(context, pos)).then_some(pos);
                }
                (Event::PointerMoved(at), _) => {
                    if let Some(from) = self.grip.as_mut().map(|grip| std::mem::replace(grip, at)) {
                        self.framing.pan(self.pixels(at - from));
                    }
                }
                (Event::WindowFocused(false), _) => self.grip = None,
                (Event::Zoom(factor), Some(at)) => self.framing.zoom_at(at, factor.into()),
                // A browser does not tell a wheel from a trackpad.
                (Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. }, Some(at))
                    if IN_BROWSER =>
                {
                    self.framing
                        .zoom_at(at, ZOOM_PER_NOTCH.powf((delta.y / POINTS_PER_NOTCH).into()));
                    self.framing.pan(self.pixels(vec2(delta.x, 0.0)));
                }
                // Two fingers scroll by points on macOS and Wayland. Elsewhere winit makes them a
                // wheel.
                (
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. },
                    Some(at),
                ) => match modifiers.command {
                    true => self.framing.zoom_at(at, f64::from(delta.y / 200.0).exp()),
                    false => self.framing.pan(self.pixels(delta)),
                },
                (Event::MouseWheel { delta, .. }, Some(at)) => {
                    self.framing.zoom_at(at, ZOOM_PER_NOTCH.powf(delta.y.into()));
                    self.framing.pan(self.pixels(vec2(40.0 * delta.x, 0.0)));
                }
                _ => {}
            }
        }
        let push = -context.input(key_cursor::arrows);
        if push != egui::Vec2::ZERO && !context.egui_wants_keyboard_input() {
            let seconds = context.input(|input| input.stable_dt).min(0.1);
            self.framing.pan(self.pixels(push * KEY_PAN_POINTS_PER_SECOND * seconds));
            context.request_repaint();
        }
    }

    /// Ignores actions that are not its own.
    pub fn perform(&mut self, action: Action, context: &egui::Context) {
        let at = self.pixels(self.hovered(context).unwrap_or(self.rect.center()) - self.rect.min);
        match action {
            Action::ZoomIn => self.framing.zoom_at(at, 2f64.sqrt()),
            Action::ZoomOut => self.framing.zoom_at(at, 0.5f64.sqrt()),
            Action::Fit => self.framing.fit(),
            _ => {}
        }
    }

    /// The pixels of `rect` on the window's texture, if any. That may have shrunk since the layout.
    pub fn target<'a>(&self, rect: Rect, window: &'a wgpu::TextureView) -> Option<Target<'a>> {
        let size = window.texture().size();
        let corner = |at: Pos2| {
            let [x, y] = self.pixels(at.to_vec2()).map(|along| along.round() as u32);
            [x.min(size.width), y.min(size.height)]
        };
        let ([left, top], [right, bottom]) = (corner(rect.min), corner(rect.max));
        (right > left && bottom > top).then(|| {
            Target::whole(window)
                .viewport([left, top, right - left, bottom - top])
                .scale_factor(self.pixels_per_point)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_stays_inside_a_window_that_has_just_shrunk() {
        let window = crate::render::offscreen(&crate::testing::gpu(), [80, 60]);
        let viewport =
            Viewport { pixels_per_point: 2.0, ..Viewport::new(Size { width: 9, height: 9 }) };
        let pixels = |left| {
            viewport.target(Rect::from_min_size(egui::pos2(left, 5.0), vec2(50.0, 50.0)), &window)
        };
        assert_eq!(
            [10.0, 45.0].map(|left| pixels(left).map(|it| it.viewport)),
            [Some([20, 10, 60, 50]), None]
        );
    }
}
