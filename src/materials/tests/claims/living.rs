//! Plants and animals.

use super::trial::*;
use crate::testing::rect;

claims! {
    plant {
        jar("water/plant").run(300).makes("plant");
        jar("plant/ember").run(200).uses_up("plant");
    }
    seed {
        jar("./seed/dirt").run(50).makes("sprout");
        jar("./seed/rock").run(200).keeps("seed");
    }
    sprout {
        jar("./dirt").with("sprout", rect(9, 11, 3, 1)).run(900).makes("plant").makes("flower");
    }
    flower {
        jar("./bee/flower").run(300).makes("honey");
    }
    acorn {
        let tree = room([90, 150], ".").with("dirt", rect(0, 146, 90, 4)).with("acorn", rect(45, 140, 1, 1)).run(3500);
        let ([boughs, height], [crown, _]) = (tree.span("wood"), tree.span("leaves"));
        let trunk = tree.cells("wood").iter().filter(|at| at.1 == 145).count();
        assert!(trunk == 3 && boughs > 9 && height > 15 && crown > 12, "{trunk} {boughs} {height} {crown}");
        tree.layers("leaves", "wood");
    }
    leaves {
        jar("carbon_dioxide/leaves").run(200).makes("oxygen");
    }
    vine {
        let hung = room([24, 90], ".").with("vine", rect(9, 0, 1, 1)).with("vine", rect(18, 0, 1, 1)).run(1500);
        assert!(hung.makes("leaves").span("vine_stem")[1] > 15);
    }
    algae {
        let pond = jar("./water/water").with("algae", rect(9, 8, 1, 1)).run(2500);
        assert!(pond.span("algae")[0] > 20 && pond.count("water") > 200);
        jar("algae/fish water").run(300).loses("algae");
    }
    mold {
        jar("mold/bread").run(2000).loses("bread").makes("dirt");
    }
    agar {
        let blinker = jar("agar").with("living_cell", rect(9, 9, 3, 1)).run(1);
        assert_eq!(blinker.cells("living_cell"), [(10, 8), (10, 9), (10, 10)]);
    }
    living_cell {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let board = glider.iter().fold(jar("agar"), |it, &(x, y)| it.with("living_cell", rect(x, y, 1, 1)));
        assert_eq!(board.run(40).cells("living_cell"), glider.map(|(x, y)| (x + 10, y + 10)));
    }
    fish {
        let school = room([99, 24], "water").with("fish", rect(48, 9, 4, 4)).run(900);
        assert!(school.span("fish")[0] > 30 && school.count("fish") + school.count("left_fish") == 16);
        let fed = jar("algae/water").with("fish", rect(9, 12, 4, 1)).run(900);
        assert!(fed.count("fish") + fed.count("left_fish") > 4);
        jar("./fish").run(900).makes("bone");
    }
    bone {
        jar("././grass").with("bone", rect(0, 15, 24, 1)).run(1500).makes("flower");
    }
    ant {
        let nest = room([60, 60], "./dirt/dirt").with("ant", rect(25, 10, 10, 3)).run(2000);
        assert!(nest.makes("packed_earth").cells("empty").iter().filter(|at| at.1 > 26).count() > 40);
        let fed = jar("./sugar").with("ant", rect(0, 11, 24, 1)).run(900);
        assert!(fed.loses("sugar").count("ant") + fed.count("left_ant") > 24);
    }
    bee {
        assert_eq!(jar(". bee ./././.").run(900).span("bee")[0], 24);
        jar("./bee/flower").run(300).makes("honey");
        jar("bee/smoke").run(200).loses("bee");
    }
}
