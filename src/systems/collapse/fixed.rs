//! Fixed-point arithmetic with 16 fraction bits, in steps that a GPU can take with 32-bit words.
//! `shaders/collapse/fixed.wgsl` is the same. Rounding favours neither sign.

use glam::IVec2;

/// One cell, or the number 1.
pub const ONE: i32 = 1 << 16;
/// An angle wraps round after four of these. It grows clockwise, since rows go down.
pub const QUARTER_TURN: i32 = 1 << 30;
/// A quarter turn in radians, and the steps of an angle in 2⁻²⁴ of a radian.
pub const HALF_PI: i32 = 102_944;
pub const ANGLE_STEPS: i32 = 2_670_177;

pub fn times(a: i32, b: i32) -> i32 {
    let product = i64::from(a) * i64::from(b);
    (product.signum() * ((product.abs() + i64::from(ONE / 2)) >> 16)) as i32
}

pub fn scaled(vector: IVec2, by: i32) -> IVec2 {
    vector.map(|along| times(along, by))
}

pub fn dot(a: IVec2, b: IVec2) -> i32 {
    times(a.x, b.x) + times(a.y, b.y)
}

/// `a / b` with so many fraction `bits`, for a positive `b`. It is right to 15 binary digits, and
/// stops at 2³⁰.
pub fn quotient(a: i64, b: i64, bits: i32) -> i32 {
    // The `kept` leading digits of a number, and how many it has.
    let leading = |number: u64, kept: u32| {
        let zeros = number.leading_zeros().min(63);
        (number << zeros >> (64 - kept), 64 - zeros as i32)
    };
    let ((top, above), (bottom, below)) = (leading(a.unsigned_abs(), 32), leading(b as u64, 16));
    let shift = bits + above - below - 16;
    let digits = top / bottom.max(1);
    let size = if shift < 0 { digits >> (-shift).min(31) } else { digits << shift.min(31) };
    size.min(1 << 30) as i32 * a.signum() as i32
}

pub fn ratio(a: i32, b: i32) -> i32 {
    quotient(a.into(), b.into(), 16)
}

/// The nearest cell. A cell's middle is at whole numbers.
pub fn rounded(point: IVec2) -> IVec2 {
    ((point >> 1) + ONE / 4) >> 15
}

/// From the middle of a cell to a point near it. Just past the largest world, both wrap round.
pub fn offset_from(cell: IVec2, point: IVec2) -> IVec2 {
    point.wrapping_sub(cell << 16)
}

pub fn longest(vector: IVec2) -> i32 {
    vector.abs().max_element()
}

/// Up to an eighth too long.
pub fn rough_length(vector: IVec2) -> i32 {
    longest(vector) + vector.abs().min_element() / 2
}

/// The way in which a vector mostly points, as a step to a neighbour.
pub fn main_step(vector: IVec2) -> IVec2 {
    match vector.x.abs() > vector.y.abs() {
        true => IVec2::new(vector.x.signum(), 0),
        false => IVec2::new(0, if vector.y > 0 { 1 } else { -1 }),
    }
}

/// Of length [`ONE`], unless it is zero.
pub fn normalized(vector: IVec2) -> IVec2 {
    let boxed = vector.map(|along| ratio(along, longest(vector)));
    let length = (boxed / 4).length_squared().isqrt() * 4;
    boxed.map(|along| ratio(along, length))
}

pub fn radians(angle: i32) -> i32 {
    times(angle / (QUARTER_TURN / ONE), HALF_PI)
}

pub fn nearest_quarter(angle: i32) -> i32 {
    angle.wrapping_add(QUARTER_TURN / 2) & -QUARTER_TURN
}

/// An angle as quarter turns and a rest of up to 45°.
#[derive(Clone, Copy)]
pub struct Rotation {
    quarters: i32,
    pub sine: i32,
    cosine: i32,
    pub half_tangent: i32,
}

impl Rotation {
    /// By the first terms of each series.
    pub fn new(angle: i32) -> Self {
        let rest = radians(angle.wrapping_sub(nearest_quarter(angle)));
        let square = times(rest, rest);
        let less = |part: i32, inner: i32| ONE - times(square / part, inner);
        Self {
            quarters: nearest_quarter(angle) >> 30,
            sine: times(rest, less(6, less(20, less(42, ONE)))),
            cosine: less(2, less(12, less(30, ONE))),
            half_tangent: times(rest / 2, ONE + times(square / 12, ONE + square / 10)),
        }
    }

    /// Its quarter turns alone. `sense` is 1, or -1 to undo them.
    pub fn quartered(self, vector: IVec2, sense: i32) -> IVec2 {
        (0..(sense * self.quarters).rem_euclid(4)).fold(vector, |vector, _| vector.perp())
    }

    pub fn turned(self, vector: IVec2) -> IVec2 {
        let vector = self.quartered(vector, 1);
        scaled(vector, self.cosine) + scaled(vector.perp(), self.sine)
    }

    pub fn unturned(self, vector: IVec2) -> IVec2 {
        self.quartered(scaled(vector, self.cosine) - scaled(vector.perp(), self.sine), -1)
    }
}
