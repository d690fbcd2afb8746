//! The scene that the window opens with: a gale in a bay at night. A great wave runs at a boat, an
//! old tower topples off the cliff, and the wind carries the beacon's smoke across the sky.

mod bay;
mod props;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::Easel;
use super::sketch::Sketch;
use crate::systems::air::Stirring;
use crate::world::{Rect, default_speed, shapes};
use bay::{Bay, ROOM};

/// The distance between stars, which sets the strength of the wind.
const STAR_PITCH: f64 = 20.0;
/// However narrow the world is, the wind needs this many in a row.
const STARS_ACROSS: f64 = 18.0;
/// In cells a tick. The stars keep it up at about this speed.
const WIND: f64 = 1.0;
const FIR_PITCH: f64 = 19.0;
const FISH: u32 = 24;

pub fn demo(easel: &mut Easel) {
    // It plays at three quarters of the usual speed, which a software driver can keep up. An upright
    // world would run faster than a wide one of as many cells, and so cost more.
    easel.world.speed = default_speed(super::widescreen(easel.world.size)) * 3 / 4;

    let sketch = &mut Sketch::filling(easel, ROOM);
    let bay = Bay::new(sketch.sides());
    bay.draw(sketch);
    furnish(sketch, bay);
    fish(sketch, bay);
    wind(sketch, bay);
    easel.open_edges();
}

fn steps(from: f64, step: f64, to: f64) -> impl Iterator<Item = f64> {
    (0..).map(move |n| from + step * f64::from(n)).take_while(move |&x| x < to)
}

fn furnish(sketch: &mut Sketch, bay: Bay) {
    let (on_hill, on_beach) = (|x: f64| (x, bay.hill(x)), |x: f64| (x, bay.bed(x)));
    let lighthouse = bay.cliff.0 * 0.72 - 34.0;
    let cottage = (bay.shore + 54.0).min(bay.width - 20.0);
    let left = steps(8.0, FIR_PITCH, lighthouse - 22.0).map(on_hill);
    let right = steps(cottage + 30.0, FIR_PITCH, bay.width - 6.0).map(on_beach);
    let noise = sketch.easel.noise();
    for foot in left.chain(right).filter(|foot| noise(foot.0.round(), 8.0) < 0.9) {
        props::fir(sketch, foot, 28.0 + 36.0 * noise(foot.0.round(), 9.0));
    }
    props::lighthouse(sketch, on_hill(lighthouse));
    props::cottage(sketch, on_beach(cottage));
    props::tower(sketch, (bay.cliff.0 - 5.0, bay.cliff.1));
    props::boat(sketch, (bay.shore - 40.0, bay.sea));
    props::moon(sketch, (bay.width * 0.8, bay.sea * 0.24));
}

fn fish(sketch: &mut Sketch, bay: Bay) {
    let noise = sketch.easel.noise();
    for n in (0..FISH).map(f64::from) {
        let x = bay.cliff.0 + 0.7 * (bay.shore - bay.cliff.0) * noise(n, 20.0);
        let depth = (bay.bed(x) - bay.sea) * (0.4 + 0.4 * noise(n, 30.0));
        let at = sketch.point((x, bay.sea + depth));
        sketch.easel.fill("fish", Rect::spanning(at, at));
    }
}

/// Each star is a speck of fan. Together they keep up an even wind, where one large fan would only
/// drive an eddy.
fn wind(sketch: &mut Sketch, bay: Bay) {
    let (noise, lowest) = (sketch.easel.noise(), bay.cliff.1 - 30.0);
    // A star cannot be smaller than a cell, so a small world has fewer.
    let (pitch, side) = (STAR_PITCH * sketch.gap().max(1.0), (sketch.gap().recip() as u32).max(1));
    for y in steps(0.0, pitch, lowest - pitch / 2.0).map(f64::round) {
        let is_by_beacon = y > lowest - 150.0;
        let across = if is_by_beacon { pitch.min(bay.width / STARS_ACROSS) } else { pitch };
        for x in steps(0.0, across, bay.width).map(f64::round) {
            let (x, y) = (x + across * noise(x, y), y + pitch * noise(x + 1.0, y));
            let (right, down) = (x - bay.cliff.0, y - bay.cliff.1);
            let is_in_towers_way = right > -24.0 && (right - 10.0).hypot(down) < 128.0;
            let star = Rect::sized(sketch.point((x, y)), (side, side));
            let is_clear = star.grown(1).points().all(|at| sketch.easel.world.is_free(at));
            if is_clear && !is_in_towers_way {
                sketch.easel.fill("right_fan", star);
            }
        }
    }
    let sky = Rect::spanning((0, 0), sketch.point((bay.width, lowest)));
    let world = &mut sketch.easel.world;
    let gust = Stirring::blow(&shapes::rectangle(sky, world.size), [WIND, 0.0]);
    gust.expect("the wind is finite").apply(world);
}
