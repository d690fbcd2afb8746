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

/// A rectangle, or the ellipse that touches its four sides.
#[cfg(feature = "app")]
#[derive(Clone, Copy)]
pub struct Figure {
    pub rect: Rect,
    pub is_round: bool,
    /// The thickness of its wall, if it is hollow.
    pub wall: Option<i32>,
}

#[cfg(feature = "app")]
impl Figure {
    /// The rows of column `x` that lie within its outline.
    pub fn rows(self, x: i32) -> std::ops::Range<i32> {
        let Self { rect, is_round, .. } = self;
        if !rect.columns().contains(&x) {
            return rect.top..rect.top;
        }
        let (width, height) = (rect.columns().len() as f64, rect.rows().len() as f64);
        let across = (2.0 * f64::from(x - rect.left) + 1.0) / width - 1.0;
        let inset = (height / 2.0 * (1.0 - (1.0 - across * across).sqrt())).round();
        let inset = if is_round { inset.min((height - 1.0) / 2.0) as i32 } else { 0 };
        rect.top + inset..rect.bottom - inset
    }

    /// Those of them that are hollow: where a round tip of the wall's radius fits inside. So the
    /// wall is equally thick all round, and has no diagonal gap.
    pub fn hole(self, x: i32) -> Option<std::ops::Range<i32>> {
        let tip = Tip { radius: self.wall?, square: false };
        (-tip.radius..=tip.radius).try_fold(self.rect.rows(), |hole, dx| {
            let (rows, reach) = (self.rows(x + dx), tip.reach(dx));
            let hole = hole.start.max(rows.start + reach)..hole.end.min(rows.end - reach);
            (!hole.is_empty()).then_some(hole)
        })
    }

    /// The rows of column `x` above and below the hole.
    pub fn spans(self, x: i32) -> [std::ops::Range<i32>; 2] {
        let rows = self.rows(x);
        let hole = self.hole(x).unwrap_or(rows.end..rows.end);
        [rows.start..hole.start, hole.end..rows.end]
    }

    pub fn mask(self, world: Size) -> Mask {
        let mut mask = Mask::new(self.rect, world);
        for x in mask.bounds().columns() {
            self.spans(x).into_iter().for_each(|rows| mask.insert_column(x, rows));
        }
        mask
    }
}

/// The end of a drag toward `to` whose bounds are square.
#[cfg(feature = "app")]
pub fn squared(from: Point, to: Point) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let side = dx.abs().max(dy.abs());
    (from.0 + if dx < 0 { -side } else { side }, from.1 + if dy < 0 { -side } else { side })
}

/// The end of a drag toward `to` that is level, upright or at 45°, whichever is nearest.
#[cfg(feature = "app")]
pub fn straightened(from: Point, to: Point) -> Point {
    let (across, down) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    // The tangent of 22.5° is close to 5/12.
    if 12 * down < 5 * across {
        (to.0, from.1)
    } else if 12 * across < 5 * down {
        (from.0, to.1)
    } else {
        squared(from, to)
    }
}
