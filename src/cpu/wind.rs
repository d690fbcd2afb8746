//! The wind that gases drift with: smooth noise that rises, so that neighbours lean the same way.
//!
//! Where wind from the left meets wind from the right, a gas gathers into a tongue or a wisp.

use crate::dice::scramble;
use crate::world::Point;

/// The cells between two points of the noise's lattice, across and down.
const GUST: [u32; 2] = [8, 16];

/// An odd number from -127 to 127, so that neither side is favoured.
fn gust(column: u32, row: u32) -> i32 {
    scramble(column | row << 16) as i32 >> 24 | 1
}

/// The pattern rises half a cell a tick, and is the same for every seed.
pub fn blows_right((x, y): Point, tick: u64) -> bool {
    let (x, y) = (x as u32, y as u32 + tick as u32 / 2);
    let blend = |ends: [i32; 2], along: u32, length: u32| {
        ends[0] * (length - along % length) as i32 + ends[1] * (along % length) as i32
    };
    let in_row = |row| blend([0, 1].map(|next| gust(x / GUST[0] + next, row)), x, GUST[0]);
    blend([0, 1].map(|next| in_row(y / GUST[1] + next)), y, GUST[1]) >= 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wind_favours_neither_side() {
        let points = (0..1000).flat_map(|x| (0..1000).map(move |y| (7 * x, 13 * y)));
        let rightward = points.filter(|&at| blows_right(at, 0)).count();
        assert!(rightward.abs_diff(500_000) < 2500, "{rightward}");
    }
}
