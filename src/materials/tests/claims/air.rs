//! What works with the air.

use super::trial::*;
use crate::testing::rect;

/// Whether a fan in the middle of a room blows along `way`, with or without a battery on it.
fn blows(fan: &str, has_power: bool, way: [f64; 2]) -> bool {
    let room = room([64, 64], ".").with(fan, rect(26, 26, 12, 12));
    let end = room.with(if has_power { "battery" } else { "rock" }, rect(25, 25, 2, 2)).run(30).end;
    let wind = end.air_at((32, 32)).unwrap().wind;
    wind[0] * way[0] + wind[1] * way[1] > 0.5
}

fn needs_power(fan: &str, way: [f64; 2]) {
    assert!(blows(fan, true, way) && !blows(fan, false, way));
}

fn tank(material: &str) -> Trial {
    jar("wall").with("empty", rect(1, 1, 22, 22)).with(material, rect(8, 8, 8, 8))
}

claims! {
    fan {
        assert!(blows("fan", false, [0.0, -1.0]));
        assert!(jar("././fan/carbon_dioxide").run(60).cells("carbon_dioxide").iter().any(|at| at.1 < 12));
    }
    left_fan {
        assert!(blows("left_fan", false, [-1.0, 0.0]));
    }
    right_fan {
        assert!(blows("right_fan", false, [1.0, 0.0]));
    }
    electric_fan {
        needs_power("electric_fan", [0.0, -1.0]);
    }
    electric_left_fan {
        needs_power("electric_left_fan", [-1.0, 0.0]);
    }
    electric_right_fan {
        needs_power("electric_right_fan", [1.0, 0.0]);
    }
    compressor {
        assert!((295.0..310.0).contains(&tank("compressor").run(600).end.air_summary().max_pressure));
    }
    vacuum {
        let end = tank("vacuum").with("dust", rect(10, 2, 4, 4)).run(300);
        assert!(end.loses("dust").end.air_summary().min_pressure < -90.0);
    }
    pressure_sensor {
        let sensing = || tank("pressure_sensor").with("lamp", rect(16, 8, 2, 2));
        sensing().run(60).never_makes("lit_lamp");
        sensing().with("compressor", rect(1, 16, 8, 7)).run(60).makes("lit_lamp");
    }
    mesh {
        jar("././mesh/./helium").run(200).layers("helium", "mesh");
        jar("./water/mesh/./.").run(200).layers("water", "mesh");
    }
    dust {
        assert!(jar("dust/././.").run(30).depth("dust") + 5.0 < jar("ash/././.").run(30).depth("ash"));
    }
}
