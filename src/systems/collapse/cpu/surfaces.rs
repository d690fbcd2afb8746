//! Reading a smooth surface from cells.

use glam::IVec2;

use crate::systems::collapse::fixed::*;
use crate::systems::collapse::shape::Bounds;

/// The full cell nearest to a point, if it is within half a cell of touching a cell there. Cells
/// that would meet only at their corners do not count.
pub fn nearest(point: IVec2, is_full: impl Fn(IVec2) -> bool) -> Option<IVec2> {
    let distances = |cell: &IVec2| {
        let offset = offset_from(*cell, point).abs();
        (offset.max_element(), offset.min_element())
    };
    let around = Bounds::around([rounded(point)]).grown(1).cells();
    around.filter(|&cell| is_full(cell) && distances(&cell).1 < ONE * 7 / 8).min_by_key(distances)
}

/// The surface at one side of a cell.
pub struct Surface {
    /// The way that it faces. The flatter it is, the longer this is, so a face outweighs a corner.
    pub outward: IVec2,
    /// Where a straight face ends, the step along it that leads off it. Otherwise zero.
    pub to_corner: IVec2,
}

impl Surface {
    pub fn at(cell: IVec2, side: IVec2, is_full: impl Fn(IVec2) -> bool) -> Self {
        // How many of three cells are full: from the face inward, and from before it outward.
        let count = |along: i32, from: IVec2, way: IVec2| {
            (0..3).filter(|&n| is_full(from + side.perp() * along + way * n)).count()
        };
        let (behind, before) = (|n| count(n, cell, -side), |n| count(n, cell + side, side));
        // A wall that stands on a face leaves it flat, and a step does not.
        let is_level = |n: i32| {
            let face = cell + side.perp() * n;
            is_full(face) && (!is_full(face + side) || before(n) == 3)
        };
        if (-2..=2).all(is_level) {
            return Self { outward: side * 64 * ONE, to_corner: IVec2::ZERO };
        }
        let ends = |n: i32| behind(n) == 0 && (behind(0) == 3 || is_level(-n) && is_level(-2 * n));
        let [left, right] = [-1, 1].map(|n| i32::from(ends(n)));
        if left + right > 0 {
            return Self { outward: side * ONE, to_corner: side.perp() * (right - left) };
        }
        // It faces away from the cells around, which smooths a staircase into a slope.
        let window = Bounds::around([IVec2::ZERO]).grown(3).cells();
        let full = Vec::from_iter(window.filter(|&offset| is_full(cell + side + offset)));
        let away: IVec2 = full.iter().map(|&it| it * (it.length_squared() - 10).min(0)).sum();
        let outward = normalized(if away.dot(side) > 0 { away } else { side });
        Self { outward: outward * if full.len() >= 16 { 8 } else { 1 }, to_corner: IVec2::ZERO }
    }
}
