//! Scenes of water that moves.

use std::f64::consts::TAU;

use super::Easel;
use crate::materials::EMPTY;
use crate::world::Rect;

/// The benchmark times it too, so the water fills a quarter of the width whatever the size.
pub fn dam(easel: &mut Easel) {
    let ridge = |x: f64| 0.16 * (1.0 - ((x - 0.6) / 0.12).powi(2)).max(0.0).powi(2);
    easel.ground("rock", |x| 1.0 - ridge(x));
    easel.block("water", (0.0, 0.25), (0.25, 1.0));
}

/// Pumps under a clock heap up the sea at the left edge, and the swell breaks on the sand.
pub fn beach(easel: &mut Easel) {
    const SEA: f64 = 0.68;
    easel.use_todays_materials();
    easel.world.settings.collapse = true;
    let shore = |x: f64| (0.93 - 0.62 * (x - 0.42).max(0.0)).max(0.6 - 0.1 * (x - 0.9));
    easel.ground("fine_sand", shore);
    easel.ground("rock", |x| shore(x) + 0.05);
    wave_maker(easel, SEA);
    let hull = [(0.4, SEA - 0.05), (0.412, SEA + 0.012), (0.478, SEA + 0.012), (0.49, SEA - 0.05)];
    easel.line("wood", &hull, 0.009);
    easel.line("wood", &[hull[0], hull[3]], 0.005);
    easel.flood("water", (0.0, SEA), (1.0, 1.0));
    let hold = easel.area((0.408, SEA - 0.01), (0.482, SEA + 0.01));
    let water = easel.id("water");
    for at in hold.clipped(easel.world.size).points() {
        if easel.world.cell(at).id() == water {
            easel.world.put(at, EMPTY);
        }
    }
}

/// A bank of pumps lifts the water in their own columns, and so needs no tank.
fn wave_maker(easel: &mut Easel, sea: f64) {
    let width = easel.length(0.14);
    let (_, top) = easel.point((0.0, sea + 0.12));
    let bank = Rect { left: 1, top, right: 1 + width, bottom: top + 2 };
    easel.fill("pump", bank);
    easel.fill("clock", Rect { left: 0, right: 1, ..bank });
    let post = Rect { left: 0, top: bank.bottom, right: 1, bottom: easel.height() };
    easel.fill("rock", post);
}

/// A spring feeds a river, which runs over boulders and two falls into a pool.
pub fn rapids(easel: &mut Easel) {
    easel.use_todays_materials();
    let noise = easel.noise();
    let fall = |x: f64, at: f64, height: f64| if x > at { height } else { 0.0 };
    let bed = move |x: f64| {
        let bumps = if (0.1..0.8).contains(&x) { 0.02 * noise(x * 22.0, 3.0) } else { 0.0 };
        0.24 + 0.3 * x.min(0.78) + fall(x, 0.36, 0.15) + fall(x, 0.72, 0.3) - bumps
    };
    easel.ground("rock", bed);
    for x in [0.2, 0.5, 0.6] {
        easel.disc("rock", (x, bed(x) + 0.008), 0.018);
    }
    let (_, brim) = easel.point((0.0, bed(0.0) - 0.09));
    let spring = Rect { left: 0, top: brim, right: easel.length(0.14), bottom: brim + 1 };
    easel.fill("spout", spring);
    easel.flood("water", (0.0, bed(0.0) - 0.05), (0.1, 0.4));
    easel.flood("water", (0.72, 0.84), (1.0, 1.0));
    easel.block("drain", (0.93, 0.825), (1.0, 0.835));
}

/// The whole surface of a sea starts in swells, 256 cells apart.
pub fn surf(easel: &mut Easel) {
    let level = |x: i32| easel.height() / 2 + (12.0 * (f64::from(x) * TAU / 256.0).cos()) as i32;
    let levels = Vec::from_iter((0..easel.width()).map(level));
    easel.fill_where("water", easel.world.size.rect(), |(x, y)| y >= levels[x as usize]);
}
