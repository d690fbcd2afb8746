//! Experiments with their labels and probes in place. docs/lessons.md has their answers.

mod bench;
mod heat;
mod mechanics;
mod rates;
mod sweep_order;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Easel, Scene, scene};

const fn lesson(name: &'static str, description: &'static str, draw: fn(&mut Easel)) -> Scene {
    Scene { own_size: Some(bench::SIZE), ..scene(name, description, draw) }
}

pub const LESSONS: &[Scene] = &[
    lesson("heating_curve", "Ice is heated steadily until it boils", heat::heating_curve)
        .titled("Heating curve"),
    lesson("conduction", "Heat runs along bars of copper, iron and lead", heat::conduction)
        .titled("Conduction"),
    lesson("torricelli", "A jet weakens as its tank drains", mechanics::torricelli)
        .titled("Torricelli's law"),
    lesson("archimedes", "Wood, wax and stone displace water", mechanics::archimedes)
        .titled("Archimedes' principle"),
    lesson("pendulum", "Three pendulums differ in length and in weight", mechanics::pendulum)
        .titled("Pendulums"),
    lesson("steam_pressure", "Two boilers, of which one has a safety valve", heat::steam_pressure)
        .titled("Steam pressure"),
    lesson("reaction_rate", "Magnesium dissolves in cool, warm and hot acid", rates::reaction_rate)
        .titled("Rate of reaction"),
    lesson("predators", "Rabbits and foxes rise and fall in turn", rates::predators)
        .titled("Predators and prey"),
    Scene {
        own_size: Some(sweep_order::SIZE),
        opens_paused: true,
        title: "Order of the sweep",
        ..scene(
            "sweep_order",
            "Step through the rule of sand, in the right order and the wrong",
            sweep_order::sweep_order,
        )
    },
];
