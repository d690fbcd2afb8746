//! Melting, boiling and setting, against known answers.

use crate::testing::{
    Lockstep, cells_of, checked_later, count, drawn, fill, later, picture, rect, set_celsius,
};
use crate::{Materials, TemperatureSummary, World};

#[test]
fn ice_at_0_in_as_much_water_at_40_half_melts() {
    let mut world = drawn([60, 40], |x, _| if x % 4 < 2 { "ice" } else { "water" });
    (0..30).for_each(|n| set_celsius(&mut world, rect(2 * n, 0, 2, 40), f64::from(n % 2 * 40)));
    let ice = count(&checked_later(&world, 3000), "ice");
    assert!((540..660).contains(&ice), "{ice} of 1200");
}

#[test]
fn the_heating_curve_of_water_is_flat_while_it_melts_and_while_it_boils() {
    // A very hot source behind a poor conductor gives a nearly steady power.
    let band = |y| match y {
        0 => "drain",
        20..40 => "ice",
        40..42 => "copper",
        42..48 => "rock",
        48 => "heater",
        _ => "empty",
    };
    let mut world = drawn([30, 49], |_, y| band(y));
    set_celsius(&mut world, rect(0, 48, 30, 1), 440.0);
    let mut now = Lockstep::new(&world).leap(200);
    let [mut melting, mut boiling] = [Vec::new(), Vec::new()];
    while count(&now, "ice") + count(&now, "water") > 400 {
        now = later(&now, 100);
        let mean = || now.temperatures()["water"].mean;
        match (count(&now, "ice"), count(&now, "water")) {
            (60..500, _) => melting.push(mean()),
            (0, ..550) => boiling.push(mean()),
            _ => {}
        }
        assert!(now.tick < 20_000, "it never boiled");
    }
    assert!(melting.len() > 5 && melting.iter().all(|it| (0.0..7.0).contains(it)), "{melting:?}");
    assert!(
        boiling.len() > 5 && boiling.iter().all(|it| (95.0..=100.0).contains(it)),
        "{boiling:?}"
    );
}

#[test]
fn ice_cubes_hold_a_glass_of_water_at_0() {
    let is_cube = |x, y| (10..30).contains(&y) && x % 13 > 2 && y % 10 < 8;
    let cell = |x, y| {
        if is_cube(x, y) {
            "ice"
        } else if y < 10 {
            "empty"
        } else {
            "water"
        }
    };
    let end = checked_later(&drawn([40, 50], cell), 500);
    let water = end.temperatures()["water"];
    assert!(count(&end, "ice") > 100 && water.mean < 1.0, "{water:?}");
}

/// A hot plate under `liquid`, and a drain for a roof.
fn kettle(liquid: &'static str, roof: &'static str) -> World {
    let band = |y| match y {
        0 => roof,
        40..50 => liquid,
        50 => "heater",
        _ => "empty",
    };
    let mut world = drawn([30, 51], |_, y| band(y));
    set_celsius(&mut world, rect(0, 50, 30, 1), 200.0);
    world
}

/// Looks at the water every ten ticks, until none is left.
fn boil_dry(mut world: World, check: impl Fn(TemperatureSummary, u64)) {
    set_celsius(&mut world, rect(0, 40, 30, 10), 100.0);
    let mut lockstep = Lockstep::new(&world);
    for look in 0..1000 {
        let now = lockstep.leap(10);
        let Some(&water) = now.temperatures().get("water") else { return assert!(look > 10) };
        check(water, count(&now, "water"));
    }
    panic!("it never boiled dry");
}

#[test]
fn boiling_water_stays_at_100_until_it_is_gone() {
    let mut sealed = kettle("water", "wall");
    fill(&mut sealed, "wall", rect(0, 0, 30, 40));
    boil_dry(sealed, |water, _| assert_eq!([water.min, water.max], [100.0; 2]));
    // In the open the surface cools, and in the end most of the water is rain.
    boil_dry(kettle("water", "drain"), |water, left| {
        assert!(water.max <= 100.0 && (left < 200 || water.mean > 98.5), "{left}: {water:?}");
    });
}

#[test]
fn salt_water_boils_dry_into_as_much_salt_and_water() {
    let mut world = kettle("salt_water", "wall");
    set_celsius(&mut world, rect(0, 50, 30, 1), 1200.0);
    let end = checked_later(&world, 4000);
    let all = |name: &str| count(&end, name) + end.in_flight().get(name).unwrap_or(&0);
    let total = |names: [&str; 2]| names.map(all).iter().sum::<u64>();
    let still_mixed = total(["salt_water", "boiling_brine"]);
    assert!(still_mixed < 60, "{:?}", end.counts());
    let parts = [["salt", "molten_salt"], ["water", "steam"]].map(total);
    assert_eq!(parts, [300 - still_mixed; 2]);
}

#[test]
fn no_way_of_heating_or_freezing_salt_water_loses_salt() {
    for source in ["lava", "ember", "fire", "spark", "molten_iron", "liquid_nitrogen", "cooler"] {
        let band = |y| match y {
            10..12 => "salt_water",
            12.. => source,
            _ => "empty",
        };
        let mut world = drawn([10, 16], |_, y| band(y));
        world.set_gravity(0.0).unwrap();
        let mut lockstep = Lockstep::new(&world);
        let mut least_left = 20;
        for _ in 0..10 {
            let now = lockstep.leap(20);
            let salty = ["salt", "molten_salt", "salt_water", "boiling_brine", "frozen_brine"];
            assert_eq!(salty.map(|name| count(&now, name)).iter().sum::<u64>(), 20, "{source}");
            least_left = least_left.min(count(&now, "salt_water"));
        }
        assert!(least_left < 20, "{source}");
    }
}

#[test]
fn a_pool_of_lava_sets() {
    let world = drawn([20, 20], |_, y| if y >= 10 { "lava" } else { "empty" });
    assert!(count(&checked_later(&world, 500), "lava") > 150);
    assert_eq!(count(&checked_later(&world, 10_000), "basalt"), 200);
}

#[test]
fn each_metal_melts_flows_and_sets_as_itself() {
    let metals = [
        ("iron", 2500.0),
        ("copper", 1800.0),
        ("gold", 1800.0),
        ("lead", 600.0),
        ("metal", 2500.0),
    ];
    for (metal, celsius) in metals.into_iter().chain([("wax", 200.0)]) {
        let mut world = drawn([40, 30], |x, y| match (x, y) {
            (_, 29) => "rock",
            (16..24, 4..12) => metal,
            _ => "empty",
        });
        set_celsius(&mut world, rect(16, 4, 8, 8), celsius);
        let cells = cells_of(&checked_later(&world, 6000), metal);
        assert!(cells.len() == 64 && cells.iter().all(|&(_, y)| y > 20), "{metal}: {cells:?}");
    }
}

#[test]
fn each_material_changes_past_its_point_and_not_before() {
    for (material, before, past, product) in [
        ("ice", 0, 200, "water"),
        ("snow", 0, 90, "water"),
        ("water", 0, -90, "ice"),
        ("water", 100, 700, "steam"),
        ("basalt", 1150, 1400, "lava"),
        ("sand", 1400, 1401, "glass"),
        ("alcohol", 78, 430, "alcohol_vapor"),
        ("liquid_nitrogen", -196, 4, "nitrogen"),
        ("wood", 300, 301, "ember"),
        ("coal", 450, 451, "burning_coal"),
        ("thermite", 1200, 1201, "burning_thermite"),
        ("rock", -273, 3822, "rock"),
        ("bubble", -273, 3822, "bubble"),
    ] {
        let world =
            picture(&format!("#: @ = {material} at {before}/#: % = {material} at {past}/@0%"));
        let end = Lockstep::new(&world).check(1);
        assert_eq!([0, 2].map(|x| end.material_at(x, 0).unwrap()), [material, product]);
    }
}

#[test]
fn liquid_nitrogen_freezes_water_and_boils_away() {
    let band = |y| ["empty", "empty", "liquid_nitrogen", "water"][y as usize / 10];
    let early = checked_later(&drawn([20, 40], |_, y| band(y)), 400);
    assert!(count(&early, "ice") > 10);
    let end = checked_later(&early, 5000);
    assert_eq!(count(&end, "liquid_nitrogen") + count(&end, "nitrogen"), 0);
}

#[test]
fn thermite_melts_through_iron_and_coal_leaves_ash() {
    let pile = |fuel| {
        drawn([40, 50], move |x, y| match (x, y) {
            (14..26, 9) => "ember",
            (14..26, 10..24) => fuel,
            (13 | 26, 10..24) => "wall",
            (_, 24..28) => "iron",
            _ => "empty",
        })
    };
    assert!(
        cells_of(&checked_later(&pile("thermite"), 10_000), "iron").iter().any(|&(_, y)| y > 40)
    );
    let end = checked_later(&pile("coal"), 16_000);
    assert!(count(&end, "coal") == 0 && count(&end, "ash") > 150, "{:?}", end.counts());
}

#[test]
fn what_a_user_has_made_proof_stays_so() {
    let table = "[material.ice]\nindestructible = true\n[material.wood]\ngroups = []\n[material.sand]\nabove = []";
    let text = "#: i = ice at 2000\n#: 3 = wood at 2000\n#: s = sand at 2000\ni030s";
    let world = World::from_text(text, &Materials::from_toml(table, "").unwrap()).unwrap();
    assert_eq!(Lockstep::new(&world).check(4).cells, world.cells);
}

#[test]
fn what_states_no_temperature_starts_on_its_own_side_of_its_changes() {
    let start = |keys: &str| {
        let toml =
            format!("[material.own]\ncolor = '#888'\n{keys}").replace('>', ", into = 'ash' }");
        let mut world =
            World::with_materials(1, 1, &Materials::from_toml(&toml, "").unwrap()).unwrap();
        world.place(0, 0, "own").unwrap();
        world.temperature_at(0, 0).unwrap()
    };
    for (keys, celsius) in [
        ("below = { temperature = 45 >", 55.0),
        ("below = { temperature = 1020 >", 1270.0),
        ("above = { temperature = 0 >", -10.0),
        ("above = { temperature = -260 >", -273.0),
        ("below = { temperature = 45 >\nabove = { temperature = 49 >", 47.0),
        ("below = { temperature = 20 >\nabove = { temperature = 30 >", 20.0),
        ("below = { temperature = 45 >\ntemperature = 20", 20.0),
        ("like = 'lava'\nbelow = { temperature = 1100 >", 1200.0),
        ("like = 'lava'\nbelow = { temperature = 1620 >", 2020.0),
    ] {
        assert_eq!(start(keys), celsius, "{keys}");
    }
}

#[test]
fn a_melt_that_states_no_temperature_stays_molten_whether_painted_or_made() {
    let toml = "[material.melt]\ncolor = '#888'\nsymbol = '@'\nkind = 'liquid'\n\
        below = { temperature = 45, into = 'wax' }\n\
        [material.tap]\ncolor = '#888'\nsymbol = '%'\nconductivity = 0\nemits = { material = 'melt' }\n\
        [material.ore]\ncolor = '#888'\ndecay = { into = 'melt' }";
    let text = "#: & = ore at 500\n#: * = ore\n000000000\n0@0%.0&0*\n000000000";
    let world = World::from_text(text, &Materials::from_toml(toml, "").unwrap()).unwrap();
    let end = Lockstep::new(&world).check(20);
    assert_eq!(count(&end, "melt"), 4);
    assert_eq!([1, 4, 6, 8].map(|x| end.temperature_at(x, 1).unwrap()), [55.0, 55.0, 500.0, 55.0]);
}
