//! Giving a new world the shape of the view, so that it fills that.

use crate::world::{MAX_SIDE, Size};

/// A view that is any longer is taken for this long, since no scene would fit it.
const LONGEST: f64 = 3.0;

/// A width over a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape(f64);

impl Shape {
    pub const USUAL: Self = Self(16.0 / 9.0);

    pub fn of([width, height]: [f32; 2]) -> Self {
        Self(f64::from(width.max(1.0) / height.max(1.0)).clamp(1.0 / LONGEST, LONGEST))
    }

    /// The size of this shape that has about as many cells.
    pub fn given_to(self, size: Size) -> Size {
        let side = |cells: f64| (cells.round() as u32).clamp(1, MAX_SIDE);
        let short = side((size.cells() as f64 / self.0.max(1.0 / self.0)).sqrt());
        match self.0 < 1.0 {
            true => Size { width: short, height: side(f64::from(short) / self.0) },
            false => Size { width: side(f64::from(short) * self.0), height: short },
        }
    }
}

#[test]
fn a_shaped_world_keeps_its_cells_and_fills_the_view_to_within_one() {
    let usual = Size { width: 512, height: 288 };
    assert_eq!(Shape::USUAL.given_to(usual), usual);
    for view in [[1590.0, 1022.0], [390.0, 697.0], [661.0, 390.0], [768.0, 877.0]] {
        let size = Shape::of(view).given_to(usual);
        let scale = (view[0] / size.width as f32).min(view[1] / size.height as f32);
        let bars = [view[0] / scale - size.width as f32, view[1] / scale - size.height as f32];
        assert!(bars.iter().all(|&cells| cells < 1.0), "{size} in {view:?}");
        assert!(size.cells().abs_diff(usual.cells()) < usual.cells() / 100);
    }
    assert_eq!(Shape::of([0.0, 900.0]).given_to(usual), Size { width: 222, height: 666 });
}
