//! Scenes that are built things.

use super::Easel;
use crate::world::Rect;

pub fn hourglass(easel: &mut Easel) {
    let (centre, middle) = easel.point((0.5, 0.5));
    let (half_height, wall) = (easel.height() * 46 / 100, easel.length(0.008) + 1);
    let (neck, widest) = (easel.length(0.008), f64::from(easel.length(0.3)));
    // The bulbs open at 45° at most, so that no grain rests on the glass.
    let bulb = move |y: i32| {
        neck + (widest * (0.95 * f64::from((y - middle).abs()) / widest).tanh()) as i32
    };
    let within = |margin: i32| {
        move |(x, y): (i32, i32)| {
            (x - centre).abs() < bulb(y) + margin && (y - middle).abs() < half_height
        }
    };
    let all = easel.world.size.rect();
    easel.fill_where("glass", all, within(wall));
    easel.fill_where("empty", all, within(0));
    // Columns that fell side by side would outrun the sand that refills them, and open a crack.
    let sieve = Rect::sized((centre - neck, middle), (2 * neck as u32, 1));
    easel.fill_where("glass", sieve, |(x, _)| (x - sieve.left) % 2 == 0);
    let layer = easel.length(0.035);
    for (material, parity) in [("fine_sand", 0), ("salt", 1)] {
        let upper = Rect { top: middle - half_height * 3 / 4, bottom: middle, ..all };
        easel.fill_where(material, upper, |at| {
            within(0)(at) && i32::from(at.1 / layer % 3 == 0) == parity
        });
    }
    let reach = widest as i32 + 4 * wall;
    for y in [middle - half_height - wall, middle + half_height + wall] {
        easel.stroke("wood", (centre - reach, y), (centre + reach, y), wall + 1);
    }
}

/// The rows of pegs in the Galton board.
pub const GALTON_ROWS: i32 = 14;

/// Half the distance between two pegs of a row, and the row of cells where the bins start.
pub fn galton_layout(width: i32, height: i32) -> (i32, i32) {
    let pitch = (height / 2 / GALTON_ROWS - 2).min(width / (2 * GALTON_ROWS + 6)).max(2);
    (pitch, height * 21 / 100 + GALTON_ROWS * (pitch + 2))
}

/// A grain that slides off a peg falls on the point of one in the next row.
pub fn galton(easel: &mut Easel) {
    let (centre, (pitch, bins_top)) =
        (easel.width() / 2, galton_layout(easel.width(), easel.height()));
    let first_row = bins_top - GALTON_ROWS * (pitch + 2);
    for row in 0..GALTON_ROWS {
        let top = first_row + row * (pitch + 2);
        for apex in (-row..=row).step_by(2).map(|peg| centre + peg * pitch) {
            let area = Rect { left: apex - pitch, top, right: apex + pitch, bottom: top + pitch };
            easel.fill_where("metal", area, |(x, y)| {
                (0..=pitch / 4 + 1).contains(&(y - top - (x - apex).abs()))
            });
        }
    }
    for x in (-GALTON_ROWS - 1..=GALTON_ROWS + 1).step_by(2).map(|divider| centre + divider * pitch)
    {
        easel.stroke("glass", (x, bins_top), (x, easel.height()), 0);
    }

    // The hopper holds enough to fill the middle bin to about four fifths.
    let neck = first_row - 3;
    let grains = f64::from(2 * pitch - 1) * f64::from(easel.height() - bins_top) * 0.8 / 0.21;
    let depth = (grains.max(0.0).sqrt() as i32).min(neck);
    let hopper = Rect { top: neck - depth, bottom: neck + 1, ..easel.world.size.rect() };
    easel.fill_where("glass", hopper, |(x, y)| (x - centre).abs() <= neck - y + 3);
    easel.fill_where("seed", hopper, |(x, y)| (x - centre).abs() <= neck - y);
    easel.world.speed *= 4;
}

pub fn orbit(easel: &mut Easel) {
    easel.ring(100_000);
}
