//! The scene that the window opens with.

use rand::RngExt;

use super::Easel;
use super::easel::Spot;
use crate::world::Rect;

const TITLE: &str = "SANDSWEEP";
/// What each letter holds, and the seconds before its wick has burnt up to it.
const LETTERS: [(&str, f64); 9] = [
    ("fireworks", 2.2),
    ("oil", 1.6),
    ("fine_sand", 1.0),
    ("sand", 0.6),
    ("fireworks", 4.2),
    ("fine_sand", 1.8),
    ("sulfur", 3.0),
    ("oil", 4.4),
    ("sodium", 4.8),
];
/// The cells that a fuse burns in a tick.
const FUSE_PACE: f64 = 1.0 / 3.0;

pub fn demo(easel: &mut Easel) {
    easel.use_todays_materials();
    let noise = easel.noise();
    let peak = |x: f64| (-((x - 0.1).abs() / 0.09).powf(1.4)).exp();
    let basin = |x: f64| (-((x - 0.79) / 0.17).powi(4)).exp();
    let land = move |x: f64| 0.77 - 0.25 * peak(x) + 0.19 * basin(x) + 0.025 * noise(x * 14.0, 0.0);
    let surface = move |x: f64| land(x).max(0.62 - 3.0 * (x - 0.1).abs());
    let soil = move |x: f64| 0.09 * (-((x - 0.43) / 0.15).powi(4)).exp();
    easel.ground("grass", surface);
    easel.ground("dirt", |x| surface(x) + soil(x).min(0.008));
    easel.ground("rock", |x| surface(x) + soil(x));
    volcano(easel);
    lake(easel);
    for x in [0.325, 0.535] {
        easel.disc("acorn", (x, surface(x) - 0.005), 0.001);
    }
    super::landscapes::tree(easel, (0.26, surface(0.26) + 0.01), 0.18);
    cloud(easel, (0.92, 0.1));
    title(easel);
    easel.open_edges();
}

fn volcano(easel: &mut Easel) {
    easel.disc("lava", (0.1, 0.9), 0.06);
    easel.line("lava", &[(0.1, 0.9), (0.094, 0.78), (0.104, 0.68), (0.1, 0.61)], 0.011);
    easel.line("heater", &[(0.085, 0.945), (0.1, 0.957), (0.115, 0.945)], 0.005);
    easel.heat("heater", (0.0, 0.0), (1.0, 1.0), 1400.0);
    easel.flood("lava", (0.086, 0.585), (0.114, 0.63));
    let (x, y) = easel.point((0.1, 0.585));
    easel.stroke("clone:lava", (x - 2, y), (x + 2, y), 0);
    easel.stroke("geyser", (x, y), (x, y), 0);
}

fn lake(easel: &mut Easel) {
    easel.flood("water", (0.6, 0.8), (1.0, 1.0));
    for _ in 0..30 {
        let (x, y) = (easel.random.random_range(0.7..0.88), easel.random.random_range(0.83..0.92));
        let at = easel.point((x, y));
        easel.stroke("fish", at, at, 0);
    }
    // This keeps the rain from filling the world.
    easel.block("drain", (0.995, 0.72), (1.0, 0.795));
}

fn cloud(easel: &mut Easel, (x, y): Spot) {
    for puff in -3..=3 {
        let (across, size) = (f64::from(puff), easel.random.random_range(0.7..1.0));
        let radius = size * (0.045 - 0.005 * across.abs());
        easel.disc("thundercloud", (x + 0.018 * across, y + 0.03 - radius), radius);
    }
}

/// Each letter is a skin of fuse, which holds what is in it until its wick has burnt.
fn title(easel: &mut Easel) {
    let dot = (easel.width() / 80).min(easel.height() / 36).max(1);
    let first = easel.width() * 47 / 100 - dot * (6 * TITLE.len() as i32 - 1) / 2;
    let top = easel.height() * 22 / 100;
    for (n, (material, seconds)) in LETTERS.into_iter().enumerate() {
        let (letter, left) = (&TITLE[n..=n], first + 6 * dot * n as i32);
        for (x, y) in Rect::sized((left - 1, top - 1), (3, 3)).points() {
            easel.write("fuse", letter, (x, y), dot);
        }
        easel.write(material, letter, (left, top), dot);
        let length = (seconds * f64::from(easel.world.speed) * FUSE_PACE) as i32;
        let (x, foot) = (left + dot * if letter == "W" { 3 } else { 1 } / 2, top + 7 * dot);
        easel.stroke("fuse", (x, foot), (x, foot + length), 0);
        easel.stroke("spark", (x, foot + length + 1), (x, foot + length + 2), 0);
    }
}
