//! The wind that gases drift with: smooth noise that rises, so that neighbours lean the same way.
//!
//! Where wind from the left meets wind from the right, a gas gathers into a tongue or a wisp.

use crate::dice::scramble;
use crate::world::Point;

/// The cells between two points of the noise's lattice, across and down.
pub const GUST: [u32; 2] = [8, 16];

/// An odd number from -127 to 127, so that neither side is favoured.
///
/// Four rows of gusts are followed by their opposites, and every eight begin with the same one. So
/// all that blows one way at a place soon blows back, and a gas does not gather at one end of a
/// room.
fn gust(column: u32, row: u32) -> i32 {
    let drawn_row = if row.is_multiple_of(4) { 0 } else { row & !4 };
    let gust = scramble(column | drawn_row << 16) as i32 >> 24 | 1;
    if row & 4 == 0 { gust } else { -gust }
}

/// `risen` is how far the pattern has risen, as [`crate::dice::wind_height`] gives it.
pub fn blows_right((x, y): Point, risen: u32) -> bool {
    let (x, y) = (x as u32, (y as u32).wrapping_add(risen));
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

    #[test]
    fn what_blows_one_way_at_a_place_blows_back_within_eight_gusts() {
        for x in 0..200 {
            let rightward = (0..128).filter(|&risen| blows_right((x, 128 * x), risen)).count();
            // A dead calm counts as rightward.
            assert!((64..=68).contains(&rightward), "{rightward} in column {x}");
        }
    }
}
