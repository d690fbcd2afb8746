//! Fire, fuels and explosives.

use super::trial::*;
use crate::testing::rect;

claims! {
    fire {
        let flames = room([24, 90], "././fire").run(100);
        assert!(flames.depth("fire") < 70.0);
        jar("wood/fire").run(100).makes("ember");
        jar("fire").run(1500).uses_up("fire");
    }
    smoke {
        jar("././smoke").run(100).ends_in_third(0, "smoke").loses("smoke");
    }
    ember {
        jar("./ember").run(3000).makes("fire").uses_up("ember");
    }
    spark {
        jar("spark fuse").run(60).loses("fuse");
    }
    burning_oil {
        jar("./burning_oil oil/water").run(300).makes("fire").loses("oil");
    }
    burning_coal {
        assert_eq!(jar("./burning_coal").run(200).celsius("burning_coal"), 1600.0);
        jar("./burning_coal").run(200).makes("ash");
    }
    burning_thermite {
        jar("burning_thermite/steel").run(600).loses("steel");
    }
    oil {
        jar("water/oil").run(300).layers("oil", "water");
        jar("fire/oil").run(100).makes("burning_oil");
    }
    gas {
        assert!(jar("gas . ././.").run(600).span("gas").iter().all(|&side| side > 20));
        jar("gas").with("fire", rect(9, 9, 2, 2)).run(100).uses_up("gas");
    }
    coal {
        assert!(jar("ember/coal").run(20).count("coal") > 270);
        jar("./coal/burning_coal/iron").run(2500).makes("molten_iron");
    }
    alcohol {
        let mixed = jar("alcohol/water").run(300);
        assert!((mixed.depth("alcohol") - mixed.depth("water")).abs() < 3.0);
        jar("fire/alcohol").run(100).loses("alcohol");
        above(78.0, "alcohol", "alcohol_vapor");
    }
    thermite {
        jar("ember/thermite").run(600).makes("burning_thermite").makes("molten_iron");
    }
    petrol {
        jar("./petrol").run(200).makes("gas");
        jar("./petrol").with("ember", rect(9, 12, 2, 2)).run(150).uses_up("petrol");
    }
    tar {
        assert!(jar("././tar . .").run(20).span("tar")[0] < 20);
        jar("ant/tar").run(200).loses("ant");
        jar("bee/tar").run(200).loses("bee");
        let burning = jar("./tar").with("burning_tar", rect(0, 12, 24, 1)).run(300);
        assert!(burning.count("smoke") > 2 * burning.count("fire") && burning.count("burning_tar") > 50);
    }
    paper {
        jar("ember paper paper").run(150).uses_up("paper");
        jar("water/paper").run(900).loses("paper");
    }
    sulfur {
        jar("./sulfur/ember").run(100).makes("sulfur_flame");
        jar("sulfur/coal").run(100).makes("gunpowder");
    }
    molten_sulfur {
        below(115.0, "molten_sulfur", "sulfur");
        above(250.0, "molten_sulfur", "sulfur_flame");
    }
    wick {
        jar(". fire ./wax wick wax").run(900).makes("candle_flame").loses("wick").loses("wax");
        jar("water/water/burning_wick/wick").run(100).uses_up("burning_wick");
    }
    candle_flame {
        jar("wood/candle_flame").run(50).makes("ember");
        jar("./candle_flame").run(900).uses_up("candle_flame");
    }
    gunpowder {
        room([64, 60], "./gunpowder/rock").with("spark", rect(30, 30, 2, 2)).run(200).makes("gravel");
    }
    fuse {
        let lit = || room([302, 1], "fuse").with("spark", rect(0, 0, 2, 1));
        let [early, late] = [300, 600].map(|ticks| 300 - lit().run(ticks).count("fuse"));
        assert!((85..140).contains(&early) && (185..260).contains(&late), "{early} {late}");
        let diagonal = (1..24).fold(jar("."), |it, n| it.with("fuse", rect(n, n, 1, 1)));
        diagonal.with("spark", rect(0, 0, 1, 1)).run(900).uses_up("fuse");
    }
    tnt {
        jar("tnt spark").run(50).makes("detonation");
        assert!(broken("rock", "detonation") > 2 * broken("rock", "blast"));
    }
    nitroglycerin {
        above(50.0, "nitroglycerin", "detonation");
    }
    fireworks {
        room([24, 90], "././fireworks").with("ember", rect(9, 59, 4, 2)).run(300).makes("rocket");
    }
    blast {
        assert!(broken("brick", "blast") > 0);
        jar("./blast/fine_sand").run(20).throws();
        assert!(jar("blast/steel").run(5).celsius("steel") > 20.0);
    }
    detonation {
        assert!(broken("concrete", "detonation") > 0);
    }
    lit_fireworks {
        jar("./lit_fireworks").run(100).makes("rocket");
    }
    rocket {
        room([24, 200], ".").with("rocket", rect(9, 196, 4, 4)).run(900).makes("fire").makes("starburst");
    }
    starburst {
        jar("./. starburst ./.").run(20).makes("glitter").throws();
    }
    glitter {
        jar("glitter/.").run(400).uses_up("glitter");
    }
}
