//! Outlines over the world, and previews of shapes that follow their cells.

use std::ops::Range;

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke};

use super::SandMode;
use crate::world::Rect;
use crate::world::shapes::Figure;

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

impl SandMode {
    pub(super) fn on_screen(&self, rect: Rect) -> egui::Rect {
        let corner = |x: i32, y: i32| self.viewport.position_of([x.into(), y.into()]);
        egui::Rect::from_min_max(corner(rect.left, rect.top), corner(rect.right, rect.bottom))
    }

    /// The cells that the viewport shows any part of, which may lie outside the world.
    pub(super) fn in_sight(&self) -> Rect {
        let Self { viewport, .. } = self;
        Rect::spanning(self.cell_at(viewport.rect.min), self.cell_at(viewport.rect.max))
    }

    pub(super) fn preview_figure(&self, painter: &Painter, figure: Figure, color: Color32) {
        let (sight, scale) = (self.in_sight(), self.viewport.points_per_cell());
        let stride = (1.0 / scale).max(1.0) as i32;
        let sight = sight.grown(4 * stride);
        let columns = figure.rect.left.max(sight.left)..figure.rect.right.min(sight.right);
        let (mut fill, mut outer, mut inner) = (Mesh::default(), Vec::new(), Vec::new());
        for left in columns.step_by(stride as usize) {
            let place = |Range { start: top, end: bottom }| {
                self.on_screen(Rect { left, top, right: left + stride, bottom })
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
}

#[test]
fn a_square_tip_sweeps_a_hexagon() {
    let tip = corners(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1.0, 1.0)));
    let hexagon = [(0.0, 0.0), (1.0, 0.0), (6.0, 5.0), (6.0, 6.0), (5.0, 6.0), (0.0, 1.0)];
    assert_eq!(swept(&tip, egui::vec2(5.0, 5.0)), hexagon.map(Pos2::from));
}
