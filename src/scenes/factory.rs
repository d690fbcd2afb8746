//! A pump fills a pot, a thermostat keeps it hot, and a valve pours it into a cup.

use super::Easel;
use crate::temperature::Temperature;
use crate::world::{Point, Rect};

pub const PUMP_SWITCH: Point = (184, 51);
pub const HEAT_SWITCH: Point = (64, 82);
pub const POUR_SWITCH: Point = (184, 82);

fn pump(easel: &mut Easel) {
    easel.part("glass", (24, 118), (218, 141));
    easel.part("empty", (27, 118), (215, 138));
    easel.part("water", (27, 123), (215, 138));
    easel.part("glass", (210, 22), (212, 104));
    easel.part("glass", (216, 0), (218, 118));
    easel.part("water", (213, 30), (215, 104));
    easel.part("pump", (213, 105), (215, 134));
    easel.stroke("glass", (211, 23), (146, 36), 1);
    // The pump stops when the water reaches the sensor.
    let y = PUMP_SWITCH.1;
    easel.wire(&[(160, y), (204, y), (204, 108), (212, 108)]);
    for (left, material) in [(157, "liquid_sensor"), (160, "gate_input"), (163, "inverter")] {
        easel.part(material, (left, y - 1), (left + 2, y + 1));
    }
    easel.control("closed_switch", "PUMP", PUMP_SWITCH);
}

fn heating(easel: &mut Easel) {
    let y = HEAT_SWITCH.1;
    easel.wire(&[(104, 74), (46, 74), (46, y), (98, y), (98, 85), (106, 85)]);
    // Under the floor, since water that touched it would boil away.
    easel.part("electric_heater", (107, 83), (140, 85));
    easel.part("thermostat", (104, 73), (106, 75));
    let setting = Temperature::from_celsius(85.0).expect("it is within the range");
    Rect::spanning((104, 73), (106, 75))
        .points()
        .for_each(|at| easel.world.set_temperature(at, setting));
    easel.control("closed_switch", "HEAT", HEAT_SWITCH);

    easel.wire(&[(104, 60), (90, 60), (90, 44), (64, 44)]);
    easel.part("heat_sensor", (104, 59), (106, 61));
    easel.control("red_lamp", "HOT", (64, 44));
}

fn pouring(easel: &mut Easel) {
    let y = POUR_SWITCH.1;
    easel.wire(&[(150, y + 1), (150, y + 2), (166, y + 2), (166, y), (194, y)]);
    easel.part("valve", (147, 81), (149, 83));
    easel.part("battery", (193, y - 3), (199, y + 3));
    easel.control("switch", "POUR", POUR_SWITCH);
    easel.part("glass", (128, 98), (162, 112));
    easel.part("empty", (130, 98), (160, 110));
    easel.part("glass", (128, 88), (129, 98));
    easel.part("liquid_sensor", (128, 100), (129, 101));
    easel.wire(&[(127, 100), (104, 100)]);
    easel.control("green_lamp", "DONE", (104, 100));
}

pub fn factory(easel: &mut Easel) {
    easel.on_board(|easel| {
        easel.part("glass", (104, 42), (159, 83));
        easel.part("empty", (107, 42), (156, 80));
        easel.part("water", (107, 68), (156, 80));
        pump(easel);
        heating(easel);
        pouring(easel);
    });
}
