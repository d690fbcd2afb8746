//! Lessons on weight and motion.

use super::bench::{Bench, FLOOR};
use crate::scenes::Easel;
use crate::world::Point;

pub fn torricelli(easel: &mut Easel) {
    const MOUTH: i32 = 40;
    let mut bench = Bench::new(easel, 60);
    bench.block("wall", [8, 4, MOUTH - 8, FLOOR - 4]);
    bench.block("empty", [10, 4, 28, 66]);
    bench.block("water", [10, 6, 28, 64]);
    bench.block("empty", [MOUTH - 2, 69, 2, 1]);
    // A drop in flight is no cell, so the probe finds the jet where it drips through a grate.
    // Any lower, and the gap under that would count as a pipe.
    bench.block("grate", [MOUTH, 92, 140, 1]);
    bench.block("drain", [MOUTH, FLOOR - 1, 140, 1]);
    bench.block("wall", [MOUTH + 140, 88, 2, FLOOR - 88]);
    bench.probe("Depth", "level", [10, 4, 28, 66]);
    bench.probe("Jet lands at x", "x:water", [MOUTH, 93, 140, 10]);
    bench.label(
        "The deeper the water, the faster the jet.\nAt a quarter of the depth,\nhow far does it reach?",
        (116, 18),
    );
    let hole = format!("The hole is at x = {}", bench.point((MOUTH, 0)).0);
    bench.arrow(&hole, (92, 52), (MOUTH + 1, 67));
}

pub fn archimedes(easel: &mut Easel) {
    let mut bench = Bench::new(easel, 20);
    bench.easel.world.settings.collapse = true;
    bench.read_every(2);
    for (x, solid, name) in [(6, "wood", "Wood"), (68, "wax", "Wax"), (130, "stone", "Stone")] {
        bench.beaker([x, 44, 56, 58]);
        bench.block("water", [x, 72, 56, 30]);
        // It would raise the level by 10 if it sank. One that nearly fills its tank bobs for ever.
        bench.block(solid, [x + 14, 51, 28, 20]);
        bench.probe(name, "level", [x, 44, 56, 58]);
        let density = bench.easel.world.materials.get(bench.easel.id(solid)).density;
        bench.label(&format!("{name}, {:.1} g/cm³", f64::from(density) / 1e6), (x + 28, 37));
    }
    bench.ask("The blocks are of one size.\nWhat decides how far each raises the water?");
}

/// A bob on a light rod, drawn aside.
fn hang(bench: &mut Bench, bob: &str, pivot: Point, length: i32) {
    let (sin, cos) = 0.3_f64.sin_cos();
    let along_and_across = |(x, y): Point| {
        let (x, y) = (f64::from(x - pivot.0), f64::from(y - pivot.1));
        (x * sin + y * cos, x * cos - y * sin)
    };
    let (area, length) = ([pivot.0 - 8, pivot.1 - 4, 40, length + 10], f64::from(length));
    bench.shape("wood", area, |at| {
        let (along, across) = along_and_across(at);
        along.hypot(across) < 3.5 || (0.0..length).contains(&along) && across.abs() < 1.5
    });
    bench.shape(bob, area, |at| {
        let (along, across) = along_and_across(at);
        (along - length).hypot(across) < 5.0
    });
    bench.block("pivot", [pivot.0 - 1, pivot.1 - 1, 3, 3]);
}

pub fn pendulum(easel: &mut Easel) {
    let mut bench = Bench::new(easel, 120);
    bench.easel.world.settings.collapse = true;
    bench.read_every(4);
    for (x, length, bob, name) in [
        (28, 16, "gold", "Short, gold"),
        (84, 64, "gold", "Long, gold"),
        (152, 64, "copper", "Long, copper"),
    ] {
        hang(&mut bench, bob, (x, 33), length);
        let reach = 7 + length / 3;
        bench.probe(name, &format!("x:{bob}"), [x - reach, 24 + length, 2 * reach, 16]);
        bench.label(&format!("{length} cells, {bob}"), (x, 25));
    }
    bench.ask("How much longer does the long one take to swing?\nGold is twice as dense as copper. Does that matter?");
}
