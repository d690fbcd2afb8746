//! Outlines over the world, and previews of shapes that follow their cells.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, vec2};

use crate::Materials;
use crate::app::editor::Paint;
use crate::app::sand::sight::Sight;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::world::shapes::{Figure, Tip};
use crate::world::{Point, Rect};

/// With smaller cells, an outline goes straight from column to column.
const STEPPED_FROM: f32 = 3.0;

/// Light on dark, so that it shows on any material.
pub fn outline(painter: &Painter, points: Vec<Pos2>) {
    painter
        .add(Shape::closed_line(points.clone(), Stroke::new(3.0, Color32::from_black_alpha(110))));
    painter.add(Shape::closed_line(points, Stroke::new(1.0, Color32::from_white_alpha(230))));
}

pub fn corners(rect: egui::Rect) -> Vec<Pos2> {
    vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

pub fn oval(rect: egui::Rect) -> Vec<Pos2> {
    let point = |n| {
        rect.center()
            + egui::Vec2::angled(n as f32 / 64.0 * std::f32::consts::TAU) * rect.size() / 2.0
    };
    (0..64).map(point).collect()
}

/// All that a convex outline, which goes clockwise, covers as it is moved `by` so much.
pub fn swept(points: &[Pos2], by: egui::Vec2) -> Vec<Pos2> {
    let edge = |(&from, &to): (&Pos2, &Pos2)| {
        let leads = (to - from).rot90().dot(by) > 0.0;
        [from, to].map(|end| if leads { end + by } else { end })
    };
    let mut hull: Vec<_> =
        points.iter().zip(points.iter().cycle().skip(1)).flat_map(edge).collect();
    hull.dedup();
    hull.pop_if(|last| *last == edge((&points[0], &points[1]))[0]);
    hull
}

/// The outline round columns that stand side by side.
fn around(columns: &[egui::Rect], is_stepped: bool) -> Vec<Pos2> {
    let edge = |y: fn(&egui::Rect) -> f32| {
        let mut points: Vec<Pos2> = Vec::new();
        for level in columns.chunk_by(|a, b| y(a) == y(b)) {
            let (left, right) = (level[0].left(), level[level.len() - 1].right());
            let ends = if is_stepped || level.len() > 1 {
                [left, right]
            } else {
                [left.midpoint(right); 2]
            };
            points.extend(ends.map(|x| Pos2::new(x, y(&level[0]))));
        }
        points.dedup();
        points
    };
    edge(egui::Rect::top).into_iter().chain(edge(egui::Rect::bottom).into_iter().rev()).collect()
}

pub fn tip_outline(viewport: &Viewport, tip: Tip, at: Point) -> Vec<Pos2> {
    let rect = viewport.on_screen(Rect::spanning(at, at).grown(tip.radius));
    if tip.square || tip.radius < 2 { corners(rect) } else { oval(rect) }
}

/// Translucent, and black for erasing.
pub fn preview_color(materials: &Materials, paint: &Paint) -> Color32 {
    let material = paint.material.as_ref().and_then(|name| materials.id(name).ok());
    let color = material.map(|id| theme::color(materials.get(id).look.shade(2)));
    color.unwrap_or(Color32::BLACK).gamma_multiply(0.55)
}

/// Writes the size of a dragged rectangle beside the pointer.
pub fn show_size(sight: &Sight, from: Point, to: Point) {
    let size = Rect::spanning(from, to).size();
    let text = format!("{}×{}", size.width, size.height);
    let at = sight.viewport.centre_of(to) + vec2(14.0, 10.0);
    sight.painter.text(at, Align2::LEFT_TOP, text, FontId::default(), Color32::WHITE);
}

pub fn preview_figure(Sight { painter, viewport, .. }: &Sight, figure: Figure, color: Color32) {
    let (sight, scale) = (viewport.in_sight(), viewport.points_per_cell());
    let stride = (1.0 / scale).max(1.0) as i32;
    let sight = sight.grown(4 * stride);
    let columns = figure.rect.left.max(sight.left)..figure.rect.right.min(sight.right);
    let (mut fill, mut outer, mut inner) = (Mesh::default(), Vec::new(), Vec::new());
    for left in columns.step_by(stride as usize) {
        let place = |Range { start: top, end: bottom }| {
            viewport.on_screen(Rect { left, top, right: left + stride, bottom })
        };
        let [above, below] = figure.spans(left);
        outer.push(place(above.start..below.end));
        inner.extend((!below.is_empty()).then(|| place(above.end..below.start)));
        [above, below].into_iter().for_each(|rows| fill.add_colored_rect(place(rows), color));
    }
    painter.add(fill);
    for columns in [outer, inner].iter().filter(|it| !it.is_empty()) {
        outline(painter, around(columns, scale >= STEPPED_FROM));
    }
}

#[test]
fn a_square_tip_sweeps_a_hexagon() {
    let tip = corners(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1.0, 1.0)));
    let hexagon = [(0.0, 0.0), (1.0, 0.0), (6.0, 5.0), (6.0, 6.0), (5.0, 6.0), (0.0, 1.0)];
    assert_eq!(swept(&tip, egui::vec2(5.0, 5.0)), hexagon.map(Pos2::from));
}
