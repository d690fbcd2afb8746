//! Strokes, rectangles and ellipses as masks.

use super::{Mask, Point, Rect, Size};

/// The end of a brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    /// Cells beyond the centre, so 0 is a single cell.
    pub radius: i32,
    pub square: bool,
}

impl Tip {
    /// About how many cells it covers.
    #[cfg(feature = "app")]
    pub fn area(self) -> f64 {
        f64::from(2 * self.radius + 1).powi(2)
            * if self.square { 1.0 } else { std::f64::consts::FRAC_PI_4 }
    }

    /// How far the tip reaches up and down, `dx` columns from its centre.
    pub fn reach(self, dx: i32) -> i32 {
        if self.square { self.radius } else { (self.radius * (self.radius + 1) - dx * dx).isqrt() }
    }
}

/// The cells after `from` on the way to `to`. Each shares an edge with the one before, so a path
/// neither leaves a diagonal gap nor slips through one.
pub fn path(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (across, down) = (i64::from(to.0 - from.0).abs(), i64::from(to.1 - from.1).abs());
    let (mut at, mut lead) = (from, down - across);
    (0..across + down).map(move |_| {
        if lead < 0 {
            at.0 += (to.0 - from.0).signum();
            lead += 2 * down;
        } else {
            at.1 += (to.1 - from.1).signum();
            lead -= 2 * across;
        }
        at
    })
}

/// All that `tip` covers when dragged in a straight line.
pub fn stroke(from: Point, to: Point, tip: Tip, world: Size) -> Mask {
    let mut mask = Mask::new(Rect::spanning(from, to).grown(tip.radius), world);
    let bounds = mask.bounds();
    let reach: Vec<i32> = (-tip.radius..=tip.radius).map(|dx| tip.reach(dx)).collect();
    // The shape is convex, so each column is one span.
    let mut spans = vec![(i32::MAX, i32::MIN); bounds.columns().len()];
    for (x, y) in std::iter::once(from).chain(path(from, to)) {
        for column in (x - tip.radius).max(bounds.left)..(x + tip.radius + 1).min(bounds.right) {
            let reach = reach[(column - x + tip.radius) as usize];
            let span = &mut spans[(column - bounds.left) as usize];
            *span = (span.0.min(y - reach), span.1.max(y + reach + 1));
        }
    }
    for (x, (top, bottom)) in bounds.columns().zip(spans) {
        mask.insert_column(x, top..bottom);
    }
    mask
}

pub fn rectangle(rect: Rect, world: Size) -> Mask {
    let mut mask = Mask::new(rect, world);
    for x in mask.bounds().columns() {
        mask.insert_column(x, rect.rows());
    }
    mask
}

/// The filled ellipse that touches the four sides of `rect`.
#[cfg(feature = "app")]
pub fn ellipse(rect: Rect, world: Size) -> Mask {
    let mut mask = Mask::new(rect, world);
    let (width, height) = (rect.columns().len() as f64, rect.rows().len() as f64);
    for x in mask.bounds().columns() {
        let across = (2.0 * f64::from(x - rect.left) + 1.0) / width - 1.0;
        let inset = (height / 2.0 * (1.0 - (1.0 - across * across).sqrt())).round();
        let inset = inset.min((height - 1.0) / 2.0) as i32;
        mask.insert_column(x, rect.top + inset..rect.bottom - inset);
    }
    mask
}
