//! Chemistry, gases that react, weather and food.

use super::trial::*;
use crate::testing::rect;

claims! {
    acid {
        jar("acid/wood").run(200).loses("wood");
        jar("acid/fine_sand").run(200).loses("fine_sand");
        jar("acid/glass gold copper").run(200).keeps("glass").keeps("gold").keeps("copper");
        jar("acid/iron").run(500).makes("hydrogen");
    }
    lye {
        jar("acid/lye").run(100).makes("salt_water").loses("acid");
        jar("lye/oil").run(200).makes("soap");
        jar("lye/leaves").run(300).loses("leaves");
    }
    soap {
        jar("./soap/water").run(100).makes("foam");
        jar("soap/oil").run(300).loses("oil");
    }
    foam {
        jar("./petrol/foam").run(200).layers("foam", "petrol");
        room([24, 12], "foam/foam/foam/burning_oil").run(30).makes("oil");
        jar("./foam").run(900).loses("foam");
    }
    vinegar {
        jar("vinegar/baking_soda").run(100).makes("foam");
        jar("vinegar/milk").run(100).makes("cheese");
        jar("vinegar/wood").run(100).keeps("wood");
    }
    baking_soda {
        jar("./vinegar/baking_soda").run(100).makes("foam").makes("carbon_dioxide");
        jar("./acid/baking_soda").run(100).makes("foam");
    }
    indicator {
        jar("indicator/vinegar").run(100).makes("red_indicator").never_makes("blue_indicator");
        jar("indicator/lye").run(100).makes("blue_indicator").never_makes("red_indicator");
    }
    crystal {
        let grown = jar("salt_water").with("crystal", rect(12, 23, 1, 1)).run(1200);
        let [across, up] = grown.makes("water").span("crystal");
        assert!(up > 6 && grown.count("crystal") < (across * up / 2) as u64);
    }
    dry_ice {
        jar("./dry_ice").run(900).makes("carbon_dioxide").never_makes("water");
    }
    sponge {
        jar("./sponge/water").run(300).loses("water").makes("wet_sponge");
        jar("./wet_sponge").at(150.0).run(20).makes("steam").makes("sponge");
    }
    anode {
        jar("./salt_water/anode/battery").run(200).makes("chlorine").never_makes("hydrogen");
    }
    cathode {
        jar("./salt_water/cathode/battery").run(200).makes("hydrogen").makes("lye").never_makes("chlorine");
    }
    hydrogen {
        jar("helium/hydrogen").run(300).layers("hydrogen", "helium");
        jar("hydrogen/ember").run(100).uses_up("hydrogen");
        let burnt = jar("hydrogen/oxygen").with("fire", rect(9, 6, 2, 2)).run(300);
        assert!(burnt.most("water") > 50);
    }
    oxygen {
        let left = |air| jar(&format!("{air}/{air}/{air}/ember")).run(60).count("ember");
        assert!(left("oxygen") < left("."));
        jar("oxygen/iron").run(500).makes("rust");
    }
    carbon_dioxide {
        jar("carbon_dioxide/./.").run(200).ends_in_third(2, "carbon_dioxide");
        jar("carbon_dioxide/fire").run(40).uses_up("fire");
        jar("carbon_dioxide/carbon_dioxide/wood").with("ember", rect(9, 15, 4, 1)).run(200).uses_up("ember");
    }
    helium {
        jar("././helium").run(20).ends_in_third(0, "helium");
        jar("helium/ember").run(100).keeps("helium");
        jar("lightning/helium").run(20).makes("glowing_helium");
    }
    chlorine {
        jar("chlorine/leaves").run(50).makes("ash");
        jar("chlorine/sodium").run(100).makes("salt");
        jar("chlorine/hydrogen").run(100).never_makes("acid");
        jar("chlorine/hydrogen").with("fire", rect(9, 12, 2, 2)).run(100).makes("acid");
    }
    snow {
        jar("snow/./.").run(10).ends_in_third(0, "snow");
        jar("water/snow").at(0.0).run(200).layers("snow", "water");
        jar(".").with("snow", rect(0, 23, 24, 1)).run(8000).makes("water");
    }
    cloud {
        jar("./cloud/.").run(100).ends_in_third(1, "cloud").makes("water");
        jar("cloud/./.").at(-20.0).run(100).makes("snow");
    }
    thundercloud {
        room([200, 24], "thundercloud/./.").run(900).makes("lightning").makes("hail").makes("water").makes("cloud");
    }
    lightning {
        let strike = |ground| room([24, 60], &format!("././{ground}")).with("lightning", rect(9, 0, 3, 1));
        strike("fine_sand").run(30).makes("glass");
        strike("wood").run(100).makes("ember");
    }
    hail {
        jar("hail/./././.").run(9).ends_in_third(2, "hail");
        jar("hail/./glass").run(50).makes("shards");
        jar("hail/./leaves").run(100).loses("leaves");
        above(0.0, "hail", "water");
    }
    fog {
        jar("fog/././.").run(900).ends_in_third(2, "fog");
        jar("fog/grass").run(300).makes("water");
        jar("fog/fire").run(100).loses("fog");
    }
    sugar {
        jar("sugar/water").run(100).makes("syrup");
        above(170.0, "sugar", "caramel");
    }
    syrup {
        jar("yeast/syrup").run(200).makes("alcohol");
        above(110.0, "syrup", "sugar");
    }
    caramel {
        below(100.0, "caramel", "toffee");
    }
    toffee {
        jar("water/toffee").run(300).makes("syrup");
    }
    honey {
        let width = |liquid| room([99, 24], ".").with(liquid, rect(44, 8, 10, 16)).run(30).span(liquid)[0];
        assert!(2 * width("honey") < width("water"));
        jar("mold/honey").run(300).never_makes("mold");
    }
    flour {
        jar("flour/water").run(100).makes("dough");
        room([24, 60], "flour/./././ember").run(200).makes("blast");
        jar("ember/flour").run(10).never_makes("blast");
    }
    dough {
        let risen = |dough: Trial| dough.run(1500).count("risen_dough");
        assert!(risen(jar("././dough").at(50.0)) > 192 * 9 / 5 && risen(jar("././dough")) == 0);
        above(95.0, "dough", "bread");
    }
    yeast {
        assert!(jar("././dough").with("yeast", rect(9, 15, 4, 1)).run(1500).count("risen_dough") > 192 * 9 / 5);
        jar("yeast/syrup").run(200).makes("alcohol").makes("carbon_dioxide");
    }
    bread {
        above(300.0, "bread", "coal");
    }
    milk {
        jar("vinegar/milk").run(100).makes("cheese");
        jar("acid/milk").run(100).makes("cheese");
    }
    cheese {
        jar("cheese/milk/milk").run(100).layers("milk", "cheese").makes("cheese");
    }
    melted_cheese {
        above(65.0, "cheese", "melted_cheese");
        below(65.0, "melted_cheese", "cheese");
        above(300.0, "melted_cheese", "coal");
    }
    corn {
        above(180.0, "corn", "popping_corn");
        assert!(jar(".").with("corn", rect(0, 23, 24, 1)).at(200.0).run(300).count("popcorn") > 48);
    }
    popcorn {
        jar("petrol/popcorn").run(300).layers("popcorn", "petrol");
        jar("water/popcorn").run(300).loses("popcorn");
    }
}
