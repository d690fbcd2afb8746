//! Scenes that run on the weight of water. Spouts keep their tanks full, and drains take the
//! overflow.

use super::Easel;
use super::easel::Spot;
use crate::world::Rect;

/// The width of a pipe, and of a wall.
fn bore(easel: &Easel) -> i32 {
    easel.length(0.016)
}

/// An open vessel, with water from `level` down.
fn basin(easel: &mut Easel, material: &str, from: Spot, to: Spot, level: f64) {
    let inside = easel.area(from, to);
    easel.fill(material, Rect { top: inside.top, ..inside.grown(bore(easel)) });
    easel.fill("empty", inside);
    easel.block("water", (from.0, level), to);
}

/// A basin that stays full.
fn tank(easel: &mut Easel, from: Spot, to: Spot) {
    let level = from.1 + 0.03;
    basin(easel, "metal", from, to, level);
    let brim = easel.area((from.0, level), to);
    easel.fill("metal", Rect { top: brim.top - bore(easel) - 1, bottom: brim.top, ..brim });
    easel.fill("spout", Rect { top: brim.top - 1, bottom: brim.top, ..brim });
}

/// Full pipes through the corners of each of `routes`. Both ends of a route are open.
fn pipes(easel: &mut Easel, routes: &[&[Spot]]) {
    let bore = bore(easel);
    let legs = routes.iter().flat_map(|route| route.windows(2));
    let bores: Vec<Rect> = legs
        .map(|leg| Rect::spanning(easel.point(leg[0]), easel.point(leg[1])))
        .map(|line| Rect { right: line.right + bore - 1, bottom: line.bottom + bore - 1, ..line })
        .collect();
    bores.iter().for_each(|&inside| easel.fill("metal", inside.grown(bore)));
    bores.iter().for_each(|&inside| easel.fill("water", inside));
    for route in routes {
        let last = route.len() - 1;
        for (end, before) in [(route[0], route[1]), (route[last], route[last - 1])] {
            let (end, before) = (easel.point(end), easel.point(before));
            let beyond = |end: i32, before: i32| end + (end - before).signum() * bore;
            let cap = (beyond(end.0, before.0), beyond(end.1, before.1));
            easel.fill("water", Rect::sized(cap, (bore as u32, bore as u32)));
        }
    }
}

/// A gap in the upright wall to the right of `spot`.
fn outlet(easel: &mut Easel, spot: Spot) {
    let bore = bore(easel) as u32;
    easel.fill("water", Rect::sized(easel.point(spot), (bore, bore)));
}

/// A drain for each stretch of a pool, on the left of whatever ends it.
fn overflows(easel: &mut Easel, ends: &[f64], level: f64) {
    for &end in ends {
        let ((x, y), bore) = (easel.point((end, level)), bore(easel));
        easel
            .fill("drain", Rect { left: x - 7 * bore, top: y - 3, right: x - bore, bottom: y - 1 });
    }
}

pub fn waterworks(easel: &mut Easel) {
    easel.block("rock", (0.0, 0.92), (1.0, 1.0));
    easel.flood("water", (0.0, 0.86), (1.0, 0.92));
    // A flight of locks, each of which spills into the next.
    for (left, brim) in [(0.42, 0.74), (0.31, 0.66), (0.2, 0.58)] {
        easel.block("rock", (left, brim + 0.1), (left + 0.11, 0.92));
        basin(easel, "wood", (left, brim), (left + 0.11, brim + 0.1), brim + 0.01);
    }
    easel.block("rock", (0.0, 0.6), (0.2, 0.92));
    tank(easel, (0.03, 0.05), (0.2, 0.6));
    for height in [0.12, 0.22, 0.52] {
        outlet(easel, (0.2, height));
    }
    // A siphon drains a trough over its rim.
    basin(easel, "glass", (0.44, 0.12), (0.58, 0.26), 0.13);
    pipes(easel, &[&[(0.54, 0.22), (0.54, 0.05), (0.625, 0.05), (0.625, 0.34)]]);
    // Vessels of any width stand level.
    for (left, right, level) in [(0.8, 0.86, 0.11), (0.885, 0.895, 0.4), (0.92, 0.96, 0.4)] {
        basin(easel, "glass", (left, 0.1), (right, 0.45), level);
    }
    pipes(
        easel,
        &[&[(0.83, 0.45), (0.83, 0.5), (0.94, 0.5), (0.94, 0.45)], &[(0.888, 0.45), (0.888, 0.49)]],
    );
    let main = [(0.1, 0.6), (0.1, 0.96), (0.76, 0.96), (0.76, 0.8)];
    pipes(easel, &[&main, &[(0.69, 0.95), (0.69, 0.8)]]);
    overflows(easel, &[0.69, 0.76, 1.0], 0.86);
}

pub fn fountain(easel: &mut Easel) {
    easel.block("rock", (0.0, 0.92), (1.0, 1.0));
    easel.flood("water", (0.0, 0.85), (1.0, 0.92));
    easel.block("rock", (0.0, 0.3), (0.14, 0.92));
    tank(easel, (0.02, 0.06), (0.13, 0.3));
    easel.block("rock", (0.54, 0.6), (0.585, 0.92));
    easel.line("rock", &[(0.46, 0.57), (0.49, 0.63), (0.635, 0.63), (0.665, 0.57)], 0.012);
    let main = [(0.07, 0.3), (0.07, 0.96), (0.86, 0.96), (0.86, 0.8)];
    pipes(easel, &[&main, &[(0.26, 0.95), (0.26, 0.8)], &[(0.56, 0.95), (0.56, 0.52)]]);
    overflows(easel, &[0.26, 0.545, 0.86, 1.0], 0.85);
}

pub fn caves(easel: &mut Easel) {
    let (noise, scale) = (easel.noise(), f64::from(easel.length(0.12)));
    let height = f64::from(easel.height());
    easel.block("water", (0.0, 0.62), (1.0, 1.0));
    easel.block("water", (0.0, 0.06), (0.3, 0.62));
    easel.fill_where("rock", easel.world.size.rect(), |(x, y)| {
        // The rock thins out toward the surface and the floor.
        let thinning = (2.0 * (f64::from(y) / height - 0.5)).powi(6);
        let (x, y) = (f64::from(x) / scale, f64::from(y) / scale);
        0.8 * noise(x, y) + 0.2 * noise(3.0 * x + 7.0, 3.0 * y) > 0.55 + thinning
    });
    // The lake behind this wall can get out only under it, and so wells up in the caves beyond.
    easel.line("rock", &[(0.3, 0.0), (0.31, 0.25), (0.29, 0.5), (0.3, 0.72)], 0.03);
    easel.ground("sand", |x| 0.95 + 0.03 * noise(x * 8.0, 40.0));
    for n in 0..9 {
        let source = ["clone:whimsical_bubble", "clone:bubble"][usize::from(n % 3 == 1)];
        easel.disc(source, ((f64::from(n) + 0.5) / 9.0, 0.94), 0.003);
    }
    easel.block("spout", (0.0, 0.06), (0.003, 0.14));
    easel.block("drain", (0.0, 0.0), (1.0, 0.003));
    easel.block("drain", (0.997, 0.0), (1.0, 0.2));
}
