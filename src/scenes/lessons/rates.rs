//! Lessons on how fast things are made and used up.

use rand::RngExt;

use super::bench::Bench;
use crate::scenes::Easel;

pub fn reaction_rate(easel: &mut Easel) {
    let mut bench = Bench::new(easel, 60);
    bench.easel.world.settings.open_edges = true;
    bench.read_every(5);
    for (x, celsius) in [(12, 10.0), (72, 30.0), (132, 50.0)] {
        bench.beaker([x, 52, 48, 50]);
        bench.block_at(celsius, "acid", [x, 62, 48, 40]);
        // It lies flat, since bubbles that rise along a face keep the acid off that.
        bench.block_at(celsius, "magnesium", [x + 4, 92, 40, 10]);
        bench.probe(&format!("Magnesium at {celsius} °C"), "count:magnesium", [x, 52, 48, 50]);
        bench.label(&format!("{celsius} °C"), (x + 24, 44));
    }
    bench.ask("A slab of magnesium dissolves in each beaker of acid.\nHow much faster is that for each 20 °C?");
}

pub fn predators(easel: &mut Easel) {
    const FIELD: [i32; 4] = [36, 32, 120, 72];
    let mut bench = Bench::new(easel, 120);
    bench.block("wall", [34, 30, 124, 74]);
    let [empty, rabbit, fox] = ["empty", "rabbit", "fox"].map(|name| bench.easel.id(name));
    bench.easel.paint(bench.rect(FIELD), |_, random| {
        Some(match random.random_range(0..100) {
            0..6 => rabbit,
            6..8 => fox,
            _ => empty,
        })
    });
    bench.probe("Rabbits", "count:rabbit", FIELD);
    bench.probe("Foxes", "count:fox", FIELD);
    bench.ask("White rabbits breed. Red foxes must eat them to breed.\nWhich peaks first, and why does neither win?");
    bench.label("A field,\nfrom\nabove", (17, 66));
}
