//! A pump fills a pot, a thermostat keeps it hot, and a valve pours it over candles.

use super::Easel;
use crate::temperature::Temperature;
use crate::world::{Point, Rect};

pub const PUMP_SWITCH: Point = (184, 51);
pub const HEAT_SWITCH: Point = (64, 82);
pub const POUR_SWITCH: Point = (184, 82);

fn pump(easel: &mut Easel) {
    easel.part("glass", (30, 112), (232, 141));
    easel.part("empty", (33, 112), (229, 138));
    easel.part("water", (33, 122), (229, 138));
    easel.part("glass", (207, 22), (209, 104));
    easel.part("glass", (220, 8), (222, 104));
    easel.part("water", (210, 30), (219, 104));
    easel.part("pump", (210, 105), (219, 134));
    easel.stroke("glass", (208, 23), (146, 36), 1);
    // The pump stops when the water reaches the sensor.
    let y = PUMP_SWITCH.1;
    easel.wire(&[(160, y), (204, y), (204, 108), (209, 108)]);
    for (left, material) in [(157, "liquid_sensor"), (160, "gate_input"), (163, "inverter")] {
        easel.part(material, (left, y - 1), (left + 2, y + 1));
    }
    easel.control("closed_switch", "PUMP", PUMP_SWITCH);
}

fn heating(easel: &mut Easel) {
    let y = HEAT_SWITCH.1;
    easel.wire(&[(104, 70), (46, 70), (46, y), (98, y), (98, 88), (112, 88), (112, 84)]);
    easel.part("electric_heater", (107, 81), (144, 83));
    easel.part("thermostat", (104, 69), (106, 71));
    let setting = Temperature::from_celsius(85.0).expect("it is within the range");
    Rect::spanning((104, 69), (106, 71))
        .points()
        .for_each(|at| easel.world.set_temperature(at, setting));
    easel.control("closed_switch", "HEAT", HEAT_SWITCH);

    easel.wire(&[(104, 60), (90, 60), (90, 44), (64, 44)]);
    easel.part("heat_sensor", (104, 59), (106, 61));
    easel.control("red_lamp", "HOT", (64, 44));
}

fn pouring(easel: &mut Easel) {
    let y = POUR_SWITCH.1;
    easel.wire(&[(157, y), (194, y)]);
    easel.part("valve", (148, 81), (156, 83));
    easel.part("battery", (193, y - 3), (199, y + 3));
    easel.control("switch", "POUR", POUR_SWITCH);
    easel.stroke("glass", (160, 104), (96, 114), 1);
    for (x, foot) in [(138, 106), (124, 108), (110, 110)] {
        easel.part("wax", (x, foot - 10), (x + 1, foot));
    }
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
