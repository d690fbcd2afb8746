//! Machines, electricity and powered parts.

use super::trial::*;
use crate::testing::rect;

/// Whether the lamp is lit once the gates have settled.
fn lights(layout: &str) -> bool {
    jar(layout).run(5).count("lit_lamp") > 0
}

fn pressed(material: &str) -> String {
    let materials = crate::Materials::default();
    let form = materials.get(materials.id(material).unwrap()).electric.pressed.unwrap();
    materials.get(form).name.clone()
}

/// With power it glows, and most in the given channel of red, green and blue.
fn shines(lamp: &str, channel: usize) {
    let look = |layout: String| jar(&layout).run(2).end.material((0, 0)).look.clone();
    let [lit, dark] = [format!("{lamp}/battery"), format!("{lamp}/rock")].map(look);
    assert!(lit.glow > 0 && dark.glow == 0);
    assert_eq!(lit.colors[0].iter().max(), Some(&lit.colors[0][channel]));
}

claims! {
    spout {
        assert_eq!(jar("spout/.").run(900).count("empty"), 0);
    }
    clone {
        jar("salt/clone/.").run(50).makes("salt");
    }
    drain {
        jar("salt water/drain").run(200).uses_up("salt").uses_up("water");
    }
    geyser {
        jar("./fine_sand/geyser").run(50).throws();
    }
    heater {
        assert_eq!(jar("heater/ice").run(200).makes("steam").celsius("heater"), 1800.0);
        assert_eq!(jar("heater/.").at(50.0).run(200).celsius("heater"), 50.0);
    }
    cooler {
        assert_eq!(jar("cooler/water").run(200).makes("ice").celsius("cooler"), -100.0);
    }
    wire {
        room([900, 1], "wire").with("battery", rect(0, 0, 1, 1)).with("lamp", rect(899, 0, 1, 1)).run(1).makes("lit_lamp");
        above(1085.0, "wire", "molten_copper");
    }
    battery {
        assert!(lights("battery/lamp") && !lights("battery/./lamp"));
    }
    switch {
        assert!(!lights("battery/switch/lamp") && lights(&format!("battery/{}/lamp", pressed("switch"))));
    }
    button {
        assert!(!lights("battery/button/lamp") && lights(&format!("battery/{}/lamp", pressed("button"))));
    }
    crossing {
        jar(". battery ./red_lamp crossing wire/. lamp .").run(3).makes("lit_lamp").never_makes("lit_red_lamp");
    }
    gate_input {
        assert!(lights("battery/gate_input/diode/wire/lamp") && !lights("battery/gate_input/wire/lamp"));
    }
    inverter {
        assert!(lights("gate_input/inverter/wire/lamp") && !lights("battery/gate_input/inverter/wire/lamp"));
    }
    diode {
        assert!(lights("battery/gate_input/diode/wire/lamp") && !lights("battery/wire/diode/gate_input/lamp"));
    }
    clock {
        let is_lit = |ticks| jar("clock/lamp").run(ticks).count("lit_lamp") > 0;
        assert_eq!([59, 62, 119, 122].map(is_lit), [true, false, false, true]);
    }
    touch_sensor {
        assert!(lights("salt/touch_sensor/lamp") && !lights("smoke/touch_sensor/lamp"));
    }
    liquid_sensor {
        assert!(lights("oil/liquid_sensor/lamp") && !lights("salt/liquid_sensor/lamp"));
    }
    heat_sensor {
        assert!(lights("heater/heat_sensor/lamp") && !lights("stone/heat_sensor/lamp"));
    }
    thermostat {
        assert!(!lights("heater/thermostat/lamp") && lights("stone/thermostat/lamp"));
    }
    lamp {
        shines("lamp", 0);
    }
    red_lamp {
        shines("red_lamp", 0);
    }
    green_lamp {
        shines("green_lamp", 1);
    }
    blue_lamp {
        shines("blue_lamp", 2);
    }
    electric_heater {
        assert_eq!(jar("battery/electric_heater/ice").run(50).makes("water").celsius("hot_electric_heater"), 600.0);
    }
    electric_cooler {
        assert_eq!(jar("battery/electric_cooler/water").run(200).makes("ice").celsius("cold_electric_cooler"), -100.0);
    }
    valve {
        jar("salt rock/valve battery/. rock").run(50).ends_in_third(2, "salt");
        jar("salt/valve/.").run(50).ends_in_third(0, "salt");
    }
    pump {
        assert!(jar(". rock/pump battery/water rock").run(20).cells("water").iter().any(|at| at.1 < 8));
    }
    left_pump {
        assert!(jar("battery/. left_pump water").run(200).cells("water").iter().any(|at| at.0 < 8));
    }
    right_pump {
        assert!(jar("battery/water right_pump .").run(200).cells("water").iter().any(|at| at.0 > 15));
    }
    electric_spout {
        jar("battery/electric_spout/.").run(20).makes("water");
        jar("electric_spout/.").run(20).never_makes("water");
    }
    electric_drain {
        jar("salt/electric_drain/battery").run(100).uses_up("salt");
        jar("salt/electric_drain").run(100).keeps("salt");
    }
    detonator {
        jar("battery/detonator/tnt").run(50).makes("detonation");
        jar("detonator/tnt").run(50).keeps("tnt");
    }
}
