//! Blasts and boilers.

use super::*;

fn with_charge(parts: &[(&str, Area)]) -> World {
    let charge = [("tnt", [54, 108, 12, 12]), ("detonation", [60, 114, 1, 1])];
    built([300, 120], &[&charge, parts].concat())
}

#[test]
fn a_blasts_wave_is_fast_and_echoes_off_a_wall() {
    let at_100_cells = |parts, ticks| pressure(&later(&with_charge(parts), ticks), (160, 110));
    let ticks = Vec::from_iter(
        std::iter::successors(Some(with_charge(&[])), |it| Some(later(it, 1))).take(40),
    );
    let arrival = |x| ticks.iter().position(|it| pressure(it, (x, 110)) > 10.0).unwrap();
    assert!(
        (15..=25).contains(&(arrival(175) - arrival(75))),
        "{} to {}",
        arrival(75),
        arrival(175)
    );
    let wall = [("wall", [210, 0, 2, 120])];
    let echo = at_100_cells(&wall, 57) - at_100_cells(&[], 57);
    assert!(echo > 15.0, "{echo}");
}

#[test]
fn a_blast_breaks_distant_glass_unless_a_wall_shields_that() {
    let pane = ("glass", [160, 80, 2, 40]);
    let end = Lockstep::new(&with_charge(&[pane])).leap(60);
    assert!(count(&end, "shards") > 40 && count(&end, "shards") + count(&end, "glass") == 80);
    assert_eq!(count(&later(&with_charge(&[pane, ("wall", [140, 30, 2, 90])]), 100), "glass"), 80);
    let mut airless = with_charge(&[pane]);
    airless.set_air(false);
    assert_eq!(count(&later(&airless, 60), "glass"), 80);
}

#[test]
fn a_blast_blows_dust_and_smoke_away_and_pushes_a_body() {
    let parts =
        [("dust", [105, 116, 16, 4]), ("smoke", [110, 90, 12, 12]), ("wood", [140, 89, 6, 30])];
    let world = collapsing(with_charge(&parts));
    let end = Lockstep::new(&world).leap(32);
    for (material, least) in [("dust", 5.0), ("smoke", 8.0), ("wood", 2.0)] {
        let near = |world: &World| {
            let cells =
                Vec::from_iter(cells_of(world, material).into_iter().filter(|at| at.0 > 95));
            cells.iter().map(|at| f64::from(at.0)).sum::<f64>() / cells.len() as f64
        };
        assert!(near(&end) - near(&world) > least, "{material}: {}", near(&end) - near(&world));
    }
}

fn boiler(material: &str, more: &[(&str, Area)]) -> World {
    let parts = [
        ("heater", [20, 90, 44, 6]),
        (material, [20, 50, 44, 40]),
        ("empty", [22, 52, 40, 36]),
        ("water", [22, 70, 40, 18]),
    ];
    let mut world = built([130, 96], &[&parts, more].concat());
    set_celsius(&mut world, rect(20, 90, 44, 6), 1000.0);
    set_celsius(&mut world, rect(22, 70, 40, 18), 95.0);
    world
}

/// The ticks until it has lost a cell, in hundreds.
fn lifetime(mut world: World, material: &str, most: u64) -> u64 {
    let whole = count(&world, material);
    while count(&world, material) == whole && world.tick < most {
        world = later(&world, 100);
    }
    world.tick
}

#[test]
fn a_glass_boiler_bursts_and_a_steel_one_holds_far_longer() {
    let glass = lifetime(boiler("glass", &[]), "glass", 3000);
    assert!(glass <= 1000, "{glass}");
    assert_eq!(lifetime(boiler("steel", &[]), "steel", 2 * glass), 2 * glass);
    let burst = Lockstep::new(&later(&boiler("glass", &[]), glass - 100)).leap(150);
    assert!(count(&burst, "shards") > 20 && pressure(&burst, (42, 60)) < 30.0);
}

#[test]
fn a_wall_as_thick_as_the_default_brush_bursts_too() {
    let parts =
        [("glass", [10, 10, 60, 60]), ("empty", [25, 25, 30, 30]), ("compressor", [35, 35, 9, 9])];
    let end = checked_later(&built([80, 80], &parts), 500);
    assert!(count(&end, "shards") > 50 && end.air_summary().max_pressure < 200.0);
}

#[test]
fn a_wall_of_two_materials_holds_as_the_stronger_does() {
    for (outer, inner, holds) in
        [("glass", "steel", true), ("wall", "glass", true), ("wood", "glass", false)]
    {
        let inside = [17, 17, 26, 26];
        let parts = [(outer, [10, 10, 40, 40]), (inner, [16, 16, 28, 28]), ("empty", inside)];
        let mut world = built([60, 60], &parts);
        world.edit(Edits::new().pressurize(area(inside), 800.0)).unwrap();
        let end = Lockstep::new(&world).check(10);
        assert_eq!(end.counts() == world.counts(), holds, "{outer} round {inner}");
    }
}

#[test]
fn a_boiler_that_is_cooled_loses_its_pressure_with_its_steam() {
    let mut world = later(&boiler("steel", &[]), 500);
    let before = pressure(&world, (42, 56));
    erase(&mut world, rect(20, 90, 44, 6));
    fill(&mut world, "cooler", rect(20, 90, 44, 6));
    let after = pressure(&checked_later(&world, 2500), (42, 56));
    assert!(before > 72.0 && after < before / 4.0, "from {before} to {after}");
}

#[test]
fn the_still_gains_no_pressure_as_it_works() {
    let still = World::scene("still", 256, 144, 1, &Materials::default()).unwrap();
    let most = later(&still, 3000).air_summary().max_pressure;
    assert!((0.1..20.0).contains(&most), "{most}");
}

#[test]
fn an_open_pot_boils_dry_and_never_bursts() {
    let pot = boiler("glass", &[("empty", [22, 50, 40, 2])]);
    let end = later(&pot, 2500);
    assert!(count(&end, "glass") == count(&pot, "glass") && count(&end, "steam") > 300);
}

#[test]
fn a_spout_gives_a_jet_of_steam() {
    let end = checked_later(&boiler("steel", &[("empty", [62, 54, 2, 5])]), 500);
    let jet = end.air_at((66, 56)).unwrap().wind[0];
    let furthest = cells_of(&end, "steam").iter().filter(|at| at.1 > 40).map(|at| at.0).max();
    assert!(jet > 0.5 && furthest > Some(76), "{jet}, {furthest:?}");
}

#[test]
fn pressure_lifts_a_loose_lid() {
    let lid_after = |filling| {
        let pot =
            [("wall", [20, 50, 44, 46]), ("empty", [24, 50, 36, 42]), (filling, [34, 76, 12, 12])];
        let world =
            collapsing(built([90, 96], &[&pot[..], &[("stone", [21, 43, 42, 6])]].concat()));
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(20);
        (0..40).map(|_| cells_of(&lockstep.leap(5), "stone")[0].1).min().unwrap()
    };
    assert_eq!(lid_after("empty"), 44);
    assert!(lid_after("compressor") < 42, "{}", lid_after("compressor"));
}

#[test]
fn a_sensor_in_a_tank_lights_a_lamp_while_there_is_pressure() {
    let mut world = tank();
    for (material, part) in
        [("pressure_sensor", [45, 42, 9, 9]), ("wire", [48, 35, 3, 7]), ("lamp", [46, 30, 7, 5])]
    {
        erase(&mut world, area(part));
        fill(&mut world, material, area(part));
    }
    let mut lockstep = Lockstep::new(&world);
    assert_eq!(count(&lockstep.check(5), "lit_lamp"), 35);
    edit(&mut lockstep, Edits::new().pressurize(area([22, 42, 57, 47]), -190.0));
    assert_eq!(count(&lockstep.check(5), "lit_lamp"), 0);
}
