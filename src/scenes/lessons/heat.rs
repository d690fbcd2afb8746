//! Lessons on heat.

use super::bench::{Bench, FLOOR};
use crate::scenes::Easel;

pub fn heating_curve(easel: &mut Easel) {
    let mut bench = Bench::new(easel, 120);
    bench.easel.world.settings.open_edges = true;
    bench.beaker([64, 44, 65, 58]);
    bench.block("ice", [64, 70, 65, 32]);
    // Nothing stirs the beaker, so the heat must go in all through it.
    for x in (66..128).step_by(6) {
        bench.block_at(-20.0, "heating_element", [x, 71, 1, 30]);
    }
    bench.probe("Thermometer", "temperature", [92, 84, 3, 16]);
    bench.ask("Heat goes in at a steady rate.\nWhy does the temperature stop rising, twice?");
    bench.arrow("Heating\nelements", (30, 80), (66, 86));
    bench.arrow("Thermometer", (162, 80), (94, 92));
}

pub fn conduction(easel: &mut Easel) {
    let mut bench = Bench::new(easel, 120);
    bench.easel.world.settings.collapse = true;
    bench.block_at(300.0, "heater", [36, 30, 10, FLOOR - 30]);
    for (y, metal, name) in [(34, "copper", "Copper"), (58, "iron", "Iron"), (82, "lead", "Lead")] {
        // A bare bar would lose most of its heat on the way.
        bench.block("wall", [46, y - 1, 101, 9]);
        bench.block(metal, [46, y, 100, 7]);
        for x in (54..140).step_by(10) {
            bench.block("empty", [x - 1, y + 7, 5, 1]);
            bench.block("wax", [x, y + 7, 3, 1]);
            bench.block("wood", [x, y + 8, 3, 4]);
        }
        bench.probe(name, "temperature", [74, y, 3, 7]);
        bench.label(name, (166, y + 3));
    }
    bench.ask("Wax holds the pegs, and melts at 60 °C.\nWhich metal carries heat fastest?");
    bench.label("Heater,\n300 °C", (18, 62));
}

pub fn steam_pressure(easel: &mut Easel) {
    let mut bench = Bench::new(easel, 120);
    bench.easel.world.settings.open_edges = true;
    for (x, name) in [(24, "Sealed"), (112, "With a valve")] {
        bench.block_at(250.0, "heater", [x, FLOOR - 4, 56, 4]);
        bench.block("copper", [x, 44, 56, 56]);
        bench.block("empty", [x + 3, 47, 50, 50]);
        bench.block("water", [x + 3, 63, 50, 34]);
        bench.probe(name, "pressure", [x + 34, 52, 12, 8]);
    }
    // The sensor touches the valve, and so gives it power. Wall keeps that from the copper.
    bench.block("wall", [122, 44, 22, 3]);
    bench.block("pressure_sensor", [124, 47, 10, 8]);
    bench.block("valve", [134, 44, 8, 5]);
    bench.probe("Water", "temperature:water", [27, 47, 50, 50]);
    bench.ask("When does the pressure start to rise?\nHow much can the sealed boiler hold?");
    bench.label("Sealed", (52, 36));
    bench.arrow("Safety valve", (164, 32), (140, 44));
}
