//! The instruments as they lie over the world.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use image::RgbaImage;

use super::printer::Printer;
use super::probe_color;
use crate::app::theme;
use crate::instruments::{Label, Stopwatch};
use crate::render::Camera;
use crate::world::{self, Parameters, Point};

const INK: Color32 = Color32::from_gray(0xf2);
const PAPER: Color32 = Color32::from_rgba_premultiplied(0x11, 0x14, 0x1b, 0xd8);
const RIM: Color32 = Color32::from_rgb(0x3a, 0x42, 0x55);
const SHADOW: Color32 = Color32::from_black_alpha(150);
/// How many letters high a world's longer way is, across and down, so that labels keep their
/// places at any size of window.
const LETTERS: Vec2 = vec2(64.0, 36.0);
/// The width at which a label's lines are broken, in heights of a letter.
const LONGEST_LINE: f32 = 30.0;

/// Where a world lies on a painter.
pub struct Marks<'a> {
    painter: &'a Painter,
    parameters: &'a Parameters,
    world: Rect,
    /// The height of a letter.
    em: f32,
}

/// Like `50.0 cells, 36.9°`. The angle is counted from the right, toward the top.
pub fn ruler_reading([from, to]: [Point; 2]) -> String {
    let (across, up) = (f64::from(to.0 - from.0), f64::from(from.1 - to.1));
    format!("{:.1} cells, {:.1}°", across.hypot(up), up.atan2(across).to_degrees())
}

pub fn stopwatch_reading(Stopwatch { started, stopped }: Stopwatch, tick: u64) -> String {
    let ticks = stopped.unwrap_or(tick).saturating_sub(started);
    format!("{} tick{}", theme::count(ticks), if ticks == 1 { "" } else { "s" })
}

impl<'a> Marks<'a> {
    pub fn new(painter: &'a Painter, parameters: &'a Parameters, world: Rect) -> Self {
        let em = (world.size() / LETTERS).max_elem().clamp(9.0, 18.0).round();
        Self { painter, parameters, world, em }
    }

    fn place_of(&self, area: world::Rect) -> Rect {
        let cell = self.world.width() / self.parameters.size.width as f32;
        let corner = |x, y| self.world.min + cell * vec2(x as f32, y as f32);
        Rect::from_min_max(corner(area.left, area.top), corner(area.right, area.bottom))
    }

    fn centre_of(&self, cell: Point) -> Pos2 {
        self.place_of(world::Rect::spanning(cell, cell)).center()
    }

    /// Gives the place of each label.
    pub fn show_all(&self) -> Vec<Rect> {
        let instruments = &self.parameters.instruments;
        for (index, probe) in instruments.probes.iter().enumerate() {
            probe.measure.area.inspect(|&area| self.probe(area, probe_color(index)));
        }
        instruments.ruler.inspect(|&ends| self.ruler(ends));
        let places = instruments.labels.iter().map(|label| self.label(label)).collect();
        if let Some(stopwatch) = instruments.stopwatch {
            let text = format!("⏱ {}", stopwatch_reading(stopwatch, self.parameters.tick));
            let corner = self.world.intersect(self.painter.clip_rect()).shrink(6.0).right_top();
            self.note(&text, (Align2::RIGHT_TOP, corner), theme::ACCENT);
        }
        places
    }

    /// With a dark rim, so that it shows on any material.
    fn line(&self, ends: [Pos2; 2], color: Color32) {
        self.painter.line_segment(ends, (3.5, SHADOW));
        self.painter.line_segment(ends, (1.5, color));
    }

    /// Text on a plate, which is moved into the world if there is room there.
    fn note(&self, text: &str, (align, at): (Align2, Pos2), color: Color32) -> Rect {
        let (font, margin) = (FontId::proportional(self.em), self.em * vec2(0.45, 0.25));
        let text = self.painter.layout(text.into(), font, color, LONGEST_LINE * self.em);
        let plate = align.anchor_size(at, text.size() + 2.0 * margin);
        let room = self.world.shrink(2.0);
        let inward =
            (room.min - plate.min).max(Vec2::ZERO) + (room.max - plate.max).min(Vec2::ZERO);
        let plate = plate.translate(inward);
        self.painter.rect(plate, 4.0, PAPER, (1.0, RIM), StrokeKind::Inside);
        self.painter.galley(plate.min + margin, text, color);
        plate
    }

    pub fn label(&self, Label { text, at, arrow }: &Label) -> Rect {
        let plate = self.note(text, (Align2::CENTER_CENTER, self.centre_of(*at)), INK);
        if let Some(tip) = arrow.map(|it| self.centre_of(it)).filter(|&it| !plate.contains(it)) {
            let start = plate.clamp(tip);
            let back = (start - tip).normalized() * 0.7 * self.em;
            self.line([start, tip + 0.9 * back], INK);
            let head = vec![tip, tip + back + 0.4 * back.rot90(), tip + back - 0.4 * back.rot90()];
            self.painter.add(Shape::convex_polygon(head, INK, Stroke::new(1.0, SHADOW)));
        }
        plate
    }

    pub fn probe(&self, area: world::Rect, color: Color32) {
        let place = self.place_of(area);
        for stroke in [Stroke::new(3.5, SHADOW), Stroke::new(1.5, color)] {
            if area.size().cells() == 1 {
                self.painter.circle_stroke(place.center(), place.width().max(10.0) / 2.0, stroke);
            } else {
                self.painter.rect_stroke(place, 0.0, stroke, StrokeKind::Middle);
            }
        }
    }

    pub fn ruler(&self, ends: [Point; 2]) {
        let [from, to] = ends.map(|end| self.centre_of(end));
        let mut across = (to - from).normalized().rot90() * 0.4 * self.em;
        [[from, to], [from - across, from + across], [to - across, to + across]]
            .into_iter()
            .for_each(|line| self.line(line, theme::ACCENT));
        across *= -across.y.signum();
        let beside = from.lerp(to, 0.5) + across * vec2(11.0, 3.5);
        self.note(&ruler_reading(ends), (Align2::CENTER_CENTER, beside), theme::ACCENT);
    }
}

/// Draws a world's instruments onto pictures of it. It costs nothing for a world that has none.
#[derive(Default)]
pub struct Annotator(Option<Printer>);

impl Annotator {
    /// Without a camera, the picture is of the whole world. `scale` is in pixels to a point.
    pub fn annotate(
        &mut self,
        picture: &mut RgbaImage,
        parameters: &Parameters,
        (camera, scale): (Option<Camera>, f32),
    ) {
        if parameters.instruments == Default::default() {
            return;
        }
        let sides = parameters.size.sides();
        let camera = camera.unwrap_or(Camera::fitting(sides, picture.dimensions().into()));
        let corner = |cell| Pos2::from(camera.pixel_at(cell).map(|it| it as f32)) / scale;
        let world = Rect::from_min_max(corner([0.0; 2]), corner(sides.map(f64::from)));
        self.0.get_or_insert_default().print(picture, scale, |ui| {
            Marks::new(ui.painter(), parameters, world).show_all();
        });
    }
}
