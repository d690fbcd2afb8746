//! School experiments, which must come out as they do in life.

use super::claims::trial::*;
use crate::World;
use crate::scenes::Easel;
use crate::testing::{Lockstep, assert_rests, count, fill, rect};
use crate::world::Rect;

/// The hydrogen that a wide bed of metal gives in acid, in a short while.
fn hydrogen(metal: &str, celsius: f64) -> u64 {
    room([300, 16], &format!("acid/{metal}")).at(celsius).run(50).count("hydrogen")
}

#[test]
fn metals_give_hydrogen_in_acid_in_the_order_of_the_reactivity_series() {
    for celsius in [20.0, 70.0] {
        let [magnesium, aluminium, iron] =
            ["magnesium", "aluminium", "iron"].map(|metal| hydrogen(metal, celsius));
        assert!(
            2 * magnesium > 3 * aluminium && 2 * aluminium > 3 * iron && iron > 0,
            "{magnesium} {aluminium} {iron}"
        );
        for metal in ["copper", "gold"] {
            jar(&format!("acid/{metal}")).at(celsius).run(200).keeps(metal).never_makes("hydrogen");
        }
    }
}

#[test]
fn magnesium_fizzes_faster_with_every_ten_degrees() {
    let made = [10, 20, 30, 40, 50, 60, 70, 80].map(|it| hydrogen("magnesium", it.into()));
    assert!(made.is_sorted_by(|cooler, warmer| cooler < warmer), "{made:?}");
    assert!((3 * made[1]..6 * made[1]).contains(&made[5]), "{made:?}");
}

#[test]
fn sodium_on_water_flames_spits_and_leaves_lye() {
    let pond = room([80, 60], "././water").with("sodium", rect(35, 30, 10, 10)).run(500);
    pond.uses_up("sodium").makes("hydrogen").makes("lye").throws();
    assert!(pond.most("sodium_flame") > 30, "{}", pond.most("sodium_flame"));
    assert!(pond.cells("burning_sodium").iter().all(|at| at.1 < 50), "it has sunk");
}

#[test]
fn brine_gives_hydrogen_and_chlorine_only_while_it_has_current() {
    let cell = |liquid: &str, supply| {
        let beaker = room([40, 40], &format!("./{liquid}")).with(supply, rect(8, 0, 24, 3));
        beaker.with("wire", rect(8, 3, 4, 32)).with("wire", rect(28, 3, 4, 32)).run(300)
    };
    let live = cell("salt_water", "battery");
    assert!(live.count("hydrogen") > 20 && live.count("chlorine") > 20);
    cell("salt_water", "wire").keeps("salt_water");
    cell("water", "battery").keeps("water");
}

#[test]
fn water_soaks_deep_into_sand_and_all_comes_to_rest() {
    let bed = room([30, 60], "./fine_sand/fine_sand").with("water", rect(0, 15, 30, 5)).run(2500);
    bed.uses_up("water").layers("wet_sand", "fine_sand");
    assert!(bed.span("wet_sand")[1] > 15 && bed.count("fine_sand") > 100);

    let flooded = room([30, 30], "water/water/fine_sand").run(2000);
    let taken = count(&flooded.start, "water") - flooded.count("water");
    assert!(flooded.count("soaked_sand") == 300 && (75..125).contains(&taken), "{taken}");
    assert_rests(&flooded.end);
}

#[test]
fn dough_rises_and_bakes_into_a_loaf_with_a_crust() {
    let tin = room([30, 50], ".").with("heater", rect(0, 48, 30, 2)).warm("heater", 200.0);
    let baked = tin.with("dough", rect(0, 34, 30, 14)).run(2000);
    let loaf = baked.uses_up("dough").count("bread") + baked.count("crust");
    assert!(loaf > 30 * 14 * 3 / 2 && baked.count("risen_dough") == 0, "{loaf}");
    assert!(baked.cells("crust").iter().filter(|at| at.1 < 30).count() >= 25);
}

#[test]
fn a_candle_burns_down_evenly_and_its_wax_never_catches() {
    let candle = room([50, 70], ".").with("wax", rect(10, 25, 30, 45));
    let lit = candle.with("wick", rect(21, 20, 8, 50)).with("fire", rect(21, 16, 8, 4)).run(2000);
    let top = |x| lit.cells("wax").iter().find(|at| at.0 == x).unwrap().1;
    let (tops, flame) = ([10, 20, 29, 39].map(top), lit.depth("burning_wick") as i32);
    assert!(flame > 35 && tops.iter().all(|top| (top - flame).abs() < 5), "{tops:?} {flame}");
    assert!(lit.never_makes("burning_oil").count("candle_flame") > 10);
}

#[test]
fn trees_branch_and_the_shortest_is_taller_than_any_flower() {
    let height = |grown: &Outcome, material| 146 - grown.cells(material)[0].1;
    let garden = |width| room([width, 150], ".").with("dirt", rect(0, 146, width as i32, 4));
    let sown = (0..50).fold(garden(200), |it, n| it.with("seed", rect(4 * n, 145, 1, 1)));
    let tallest_flower = height(&sown.run(600), "flower");
    for x in 40..44 {
        let tree = garden(84).with("acorn", rect(x, 145, 1, 1)).run(1500);
        let wood = tree.cells("wood");
        assert!(wood.iter().any(|at| at.0 < x - 2) && wood.iter().any(|at| at.0 > x + 2), "{x}");
        assert!(height(&tree, "leaves") > tallest_flower, "{x}: {tallest_flower}");
    }
}

#[test]
fn both_engines_agree_on_all_of_these() {
    let jars = [
        "./acid/acid/magnesium aluminium iron",
        "./. sodium ./water/water",
        "./battery/cathode salt_water anode/salt_water",
        "./water/fine_sand/fine_sand",
        "././dough/hot_electric_heater battery",
        ". fire ./wax wick wax/wax wick wax",
        "./glass salt stone/heater",
        "neutron/graphite uranium water/control_rod neutron_source lead",
    ];
    let mut easel = Easel::new(World::new(20 * jars.len() as u32, 40).unwrap());
    fill(&mut easel.world, "wall", rect(0, 0, 1000, 40));
    for (n, layout) in (0..).zip(jars) {
        let jar = Rect::sized((20 * n, 0), (18, 40));
        easel.fill("empty", jar);
        easel.lay_out(layout, jar);
    }
    let end = Lockstep::new(&easel.world).check(120);
    for made in [
        "hydrogen",
        "burning_sodium",
        "chlorine",
        "wet_sand",
        "risen_dough",
        "candle_flame",
        "molten_salt",
        "uranium_with_neutron",
    ] {
        assert!(count(&end, made) > 0, "{made}");
    }
}
