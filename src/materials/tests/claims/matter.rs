//! Powders, liquids, solids, gases, earths and metals.

use super::trial::*;
use crate::testing::rect;

/// The width that a block 40 cells wide has slumped to after a short while.
fn heap(material: &str) -> i32 {
    room([160, 60], ".").with(material, rect(60, 0, 40, 60)).run(30).span(material)[0]
}

/// The width that a block has run to after a short while.
fn spread(liquid: &str) -> i32 {
    room([200, 30], ".").with(liquid, rect(90, 10, 20, 20)).run(30).span(liquid)[0]
}

/// The temperature of stone that a material parts from a heater.
fn warmth_through(material: &str) -> f64 {
    let bar = jar(&format!("heater/{material}/stone"));
    bar.warm("heater", 500.0).run(200).celsius("stone")
}

fn dropped(material: &str) -> Outcome {
    room([8, 120], ".").with(material, rect(2, 0, 4, 4)).collapsing().run(150)
}

claims! {
    fine_sand {
        let cone = room([160, 60], ".").with("fine_sand", rect(60, 0, 40, 60)).run(600);
        let grains = cone.cells("fine_sand");
        let heights: Vec<_> = (0..160).map(|x| grains.iter().filter(|at| at.0 == x).count()).collect();
        assert!(heights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1) && heights[80] > 25);
    }
    wet_sand {
        let width = |sand| room([160, 60], ".").with(sand, rect(70, 0, 20, 60)).run(600).span(sand)[0];
        assert!(3 * width("wet_sand") < 2 * width("fine_sand"));
        above(100.0, "wet_sand", "fine_sand");
    }
    sand {
        let grain = jar("./rock").with("sand", rect(9, 0, 1, 2)).run(30);
        assert_eq!(grain.cells("sand"), [(8, 11), (9, 11)]);
    }
    salt {
        jar("salt/water").run(100).makes("salt_water");
        jar("salt/ice").run(100).makes("salt_water");
        jar("salt/snow").run(100).makes("salt_water");
    }
    gravel {
        let set = |bed| jar(&format!("wet_cement/{bed}")).run(60).count("concrete");
        assert!(set("gravel") > 2 * set("fine_sand"));
    }
    ash {
        jar("water/ash").run(300).layers("ash", "water").never_makes("lye");
        jar("ash/water").at(90.0).run(200).makes("lye");
    }
    shards {
        above(1400.0, "shards", "glass");
    }
    splinters {
        jar("water/splinters").run(300).layers("splinters", "water");
        jar("./splinters/ember").run(200).loses("splinters");
    }
    broken_brick {
        jar("wet_cement/broken_brick").run(200).makes("brick");
    }
    water {
        assert_eq!(jar("./water . .").run(200).span("water"), [24, 4]);
        above(100.0, "water", "steam");
        below(0.0, "water", "ice");
        jar("water/water/water/fire").run(60).uses_up("fire");
        jar("water/plant").run(200).makes("plant");
    }
    salt_water {
        jar("salt_water/water").run(300).layers("water", "salt_water");
        jar("battery/salt_water/lamp").run(3).makes("lit_lamp");
        jar("./salt_water/heater").run(300).makes("salt");
    }
    lava {
        assert!(spread("lava") < spread("water"));
        jar("lava/wood").run(50).makes("ember");
        below(1000.0, "lava", "basalt");
    }
    molten_wax {
        jar("molten_wax/ember").run(100).makes("burning_oil");
        below(60.0, "molten_wax", "wax");
    }
    liquid_nitrogen {
        jar("./liquid_nitrogen/water").run(400).makes("ice").makes("nitrogen");
    }
    rock {
        jar("rock/./.").collapsing().run(50).ends_in_third(0, "rock");
        jar("acid/rock").run(200).loses("rock");
    }
    wall {
        jar("acid/wall").run(200).keeps("wall");
        assert_eq!(broken("wall", "detonation"), 0);
        assert_eq!(warmth_through("wall"), 20.0);
    }
    wood {
        assert!(jar("ember/wood/wood").run(20).count("wood") > 300);
        jar("ember/wood/wood").run(1500).uses_up("wood");
    }
    stone {
        jar("stone/./.").collapsing().run(50).ends_in_third(2, "stone");
    }
    brick {
        assert!(broken("brick", "blast") > broken("stone", "blast"));
        dropped("brick").makes("broken_brick");
    }
    concrete {
        assert!(broken("concrete", "blast") < broken("concrete", "detonation"));
        assert!(broken("concrete", "detonation") < broken("stone", "detonation"));
    }
    glass {
        jar("acid/glass").run(200).keeps("glass");
        jar("lava/sand").run(200).makes("glass");
    }
    molten_glass {
        assert!(spread("molten_glass") < spread("water"));
        below(1500.0, "molten_glass", "glass");
    }
    molten_salt {
        jar("battery/molten_salt/lamp").run(1).makes("lit_lamp");
        jar("battery/salt/lamp").run(1).never_makes("lit_lamp");
    }
    ice {
        assert_eq!(jar("ice").run(0).celsius("ice"), -20.0);
        above(0.0, "ice", "water");
    }
    wax {
        above(60.0, "wax", "molten_wax");
        jar("./wax/ember").run(600).makes("burning_oil");
    }
    insulator {
        assert_eq!(warmth_through("insulator"), 20.0);
        jar("acid/insulator").run(200).loses("insulator");
    }
    frozen_brine {
        above(-21.0, "frozen_brine", "salt_water");
    }
    steam {
        jar("././steam").at(200.0).run(60).ends_in_third(0, "steam");
        below(100.0, "steam", "water");
    }
    bubble {
        jar("./water/bubble").run(300).ends_in_third(0, "bubble");
    }
    whimsical_bubble {
        let blocked = jar("./. rock ./. whimsical_bubble .").run(900);
        blocked.ends_in_third(0, "whimsical_bubble");
    }
    nitrogen {
        assert!(jar("nitrogen").run(0).celsius("nitrogen") < -100.0);
        jar("nitrogen").at(0.0).run(5).uses_up("nitrogen");
    }
    alcohol_vapor {
        jar("alcohol_vapor/ember").run(50).loses("alcohol_vapor").makes("fire");
        below(78.0, "alcohol_vapor", "alcohol");
    }
    boiling_brine {
        jar("./boiling_brine").run(20).makes("steam").makes("salt");
    }
    dirt {
        jar("water/dirt").run(50).makes("grass");
        jar("dirt/water").run(100).makes("mud");
        let crack = jar(".").with("rock", rect(9, 9, 1, 1)).with("rock", rect(8, 8, 1, 1));
        let slipped = crack.with("rock", rect(10, 8, 1, 1)).with("dirt", rect(9, 8, 1, 1)).run(30);
        slipped.ends_in_third(2, "dirt");
    }
    grass {
        jar("grass/ember").run(100).loses("grass");
        jar("dirt/grass").run(200).makes("dirt");
    }
    basalt {
        above(1150.0, "basalt", "lava");
    }
    obsidian {
        jar("lava/water/rock").run(400).makes("obsidian");
        above(1150.0, "obsidian", "lava");
    }
    mud {
        assert!(spread("mud") < spread("lava"));
        jar("./seed/mud").run(100).makes("sprout");
        above(100.0, "mud", "dirt");
    }
    packed_earth {
        jar("water/packed_earth").run(300).makes("mud");
    }
    clay {
        assert_eq!(heap("clay"), 40);
        jar("clay/fire").run(100).makes("brick");
        above(900.0, "clay", "brick");
    }
    limestone {
        jar("acid/limestone").run(50).makes("carbon_dioxide");
        jar("vinegar/limestone").run(100).makes("carbon_dioxide");
        above(850.0, "limestone", "cement");
    }
    cement {
        jar("cement/water").run(1500).makes("wet_cement").makes("concrete");
    }
    wet_cement {
        room([8, 400], "wet_cement/././././././././.").run(300).never_makes("concrete");
        jar("./wet_cement").run(5000).uses_up("wet_cement").makes("concrete");
    }
    diamond {
        assert_eq!(broken("diamond", "detonation"), 0);
        jar("oxygen/diamond").at(900.0).run(100).makes("carbon_dioxide");
        jar("oxygen/diamond").at(700.0).run(100).keeps("diamond");
    }
    metal {
        jar("battery/metal/lamp").run(3).makes("lit_lamp");
        jar("fire/metal").run(200).keeps("metal");
        assert!(jar("lava/metal").run(200).count("metal") < 288);
    }
    iron {
        jar("salt_water/iron").run(500).makes("rust");
        jar("oxygen/iron").run(500).makes("rust");
        jar("water/iron").run(500).keeps("iron");
        above(1538.0, "iron", "molten_iron");
    }
    steel {
        assert!(broken("steel", "detonation") < broken("metal", "detonation"));
        above(1540.0, "steel", "molten_iron");
    }
    copper {
        assert!(warmth_through("copper") > warmth_through("steel") + 1.0);
        above(1085.0, "copper", "molten_copper");
    }
    gold {
        jar("acid/gold").run(200).keeps("gold");
        above(1064.0, "gold", "molten_gold");
    }
    lead {
        above(327.0, "lead", "molten_lead");
        jar("lead/ember").run(400).makes("molten_lead");
    }
    scrap {
        above(1450.0, "scrap", "molten_metal");
    }
    molten_metal {
        below(1450.0, "molten_metal", "metal");
    }
    molten_iron {
        below(1538.0, "molten_iron", "iron");
    }
    molten_copper {
        below(1085.0, "molten_copper", "copper");
    }
    molten_gold {
        below(1064.0, "molten_gold", "gold");
    }
    molten_lead {
        below(327.0, "molten_lead", "lead");
    }
    molten_aluminium {
        below(660.0, "molten_aluminium", "aluminium");
    }
    molten_tungsten {
        below(3422.0, "molten_tungsten", "tungsten");
    }
    molten_sodium {
        below(98.0, "molten_sodium", "sodium");
        jar("./molten_sodium/water").run(50).makes("sodium_flame");
    }
    mercury_vapor {
        above(357.0, "mercury", "mercury_vapor");
        below(357.0, "mercury_vapor", "mercury");
    }
    frozen_mercury {
        below(-39.0, "mercury", "frozen_mercury");
        above(-39.0, "frozen_mercury", "mercury");
    }
    mercury {
        jar("battery/mercury/lamp").run(3).makes("lit_lamp");
        jar("mercury/scrap").run(300).layers("scrap", "mercury");
        jar("mercury/gold").run(1500).loses("gold");
    }
    sodium {
        jar("./sodium/water").run(100).makes("lye").makes("hydrogen").makes("sodium_flame");
    }
    rust {
        jar("rust/coal").at(1000.0).run(100).makes("iron");
        jar("rust/coal").run(100).keeps("rust");
    }
    aluminium {
        jar("aluminium/rust").run(100).makes("thermite");
        jar("aluminium/lye").run(100).makes("hydrogen");
    }
    magnesium {
        let lit = |cover| jar(&format!("{cover}/magnesium")).with("burning_magnesium", rect(9, 12, 4, 2));
        lit("water").run(900).uses_up("magnesium");
        lit("carbon_dioxide").run(900).uses_up("magnesium");
    }
    tungsten {
        jar("burning_thermite/tungsten").run(600).keeps("tungsten");
        above(3422.0, "tungsten", "molten_tungsten");
    }
}
