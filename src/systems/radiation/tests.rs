//! Radiation, against known answers.

use crate::gpu::Tuning;
use crate::testing::{
    Lockstep, assert_rests, cells_of, drawn, erase, falls_asleep, fill, gpu, is_asleep, is_grain,
    labels, later, paint, random_world, rect, set_celsius, tuned,
};
use crate::{Materials, World};

/// How much warmer than the room a material is, in degrees.
fn warmth(world: &World, material: &str) -> f64 {
    world.temperatures()[material].mean - 20.0
}

/// A plate of copper, `gap` cells above a strip of `source`.
fn grill(source: &'static str, gap: i32) -> World {
    drawn([40, gap + 6], |x, y| match (x, y) {
        (10..30, 0..2) => "copper",
        _ if y >= gap + 2 => source,
        _ => "empty",
    })
}

#[test]
fn a_heater_lava_and_fire_warm_what_faces_them_and_less_from_afar() {
    for (source, least) in [("heater", 100.0), ("lava", 20.0)] {
        let near = warmth(&Lockstep::new(&grill(source, 10)).leap(150), "copper");
        let far = warmth(&later(&grill(source, 40), 150), "copper");
        assert!(near > least && far > 0.0 && far < near / 2.0, "{source}: {near} and {far}");
    }
    assert_eq!(warmth(&later(&grill("heater", 64), 150), "copper"), 0.0);
    // Ten cells from a fire, and below where any flame or smoke could come to it.
    let hearth = drawn([40, 60], |x, y| match (x, y) {
        (0..10, 40) => "clone:fire",
        (20..22, 50..) => "copper",
        _ => "empty",
    });
    let beside = warmth(&Lockstep::new(&hearth).leap(300), "copper");
    assert!(beside > 2.0, "{beside}");
}

#[test]
fn glowing_iron_warms_what_faces_it_and_cold_iron_does_not() {
    let mut world = grill("iron", 10);
    assert_eq!(warmth(&later(&world, 64), "copper"), 0.0);
    set_celsius(&mut world, rect(0, 12, 40, 4), 1400.0);
    let gained = warmth(&Lockstep::new(&world).leap(64), "copper");
    assert!(gained > 10.0, "{gained}");
}

#[test]
fn twice_the_absolute_temperature_gives_sixteen_times_the_heat() {
    let [dark, red, white] = [450.0, 727.0, 1727.0].map(|celsius| {
        let mut world = grill("heater", 10);
        set_celsius(&mut world, rect(0, 12, 40, 4), celsius);
        warmth(&later(&world, 64), "copper")
    });
    assert!(dark == 0.0 && (14.0..19.0).contains(&(white / red)), "{red} and {white}");
}

#[test]
fn a_wall_casts_a_shadow_and_smoke_does_not() {
    let world = drawn([70, 40], |x, y| match (x, y) {
        (33..37, 36..) => "heater",
        (0..35, 24) => "wall",
        (10..28, 10) => "copper",
        (42..60, 10) => "gold",
        _ => "empty",
    });
    let end = Lockstep::new(&world).leap(200);
    assert!(warmth(&end, "gold") > 10.0 && warmth(&end, "copper") == 0.0);

    let table = "[material.haze]\ncolor = '#888'\nkind = 'gas'\nconductivity = 0";
    let mut hazy = World::with_materials(9, 9, &Materials::from_toml(table, "").unwrap()).unwrap();
    for (material, top, rows) in [("copper", 0, 1), ("haze", 1, 7), ("heater", 8, 1)] {
        fill(&mut hazy, material, rect(0, top, 9, rows));
    }
    assert!(warmth(&Lockstep::new(&hazy).leap(100), "copper") > 50.0);
}

#[test]
fn nothing_passes_a_closed_wall_even_a_thin_slanted_one_and_the_world_sleeps() {
    let world = drawn([80, 50], |x, y| match (x - 60i32).abs() + (y - 28i32).abs() {
        0..3 => "heater",
        12 => "wall",
        15..18 => "copper",
        _ => "empty",
    });
    let end = Lockstep::new(&world).leap(130);
    assert_eq!(end.temperatures()["copper"].max, 20.0);
    assert_rests(&end);
}

#[test]
fn a_sleeping_heater_warms_what_is_put_two_tiles_away() {
    let world = drawn([130, 100], |x, y| if (x, y) == (62, 30) { "heater" } else { "empty" });
    for longest_small_side in [u32::MAX, 0] {
        let mut lockstep = tuned(&world, Tuning { longest_small_side, ..gpu().tuning });
        lockstep.leap(150);
        assert!(is_asleep(&lockstep.gpu));
        // So small that most directions miss it.
        paint(&mut lockstep, "copper", rect(68, 70, 6, 2));
        let warmest = (0..6).map(|_| warmth(&lockstep.leap(64), "copper")).fold(0.0, f64::max);
        assert!(warmest > 0.0);
        paint(&mut lockstep, "wall", rect(68, 70, 6, 2));
        assert!(falls_asleep(&mut lockstep.gpu, 2));
    }
}

#[test]
fn what_one_body_gains_the_other_loses_and_neither_overtakes() {
    // It conducts nothing, so it loses nothing to the room.
    let table = "[material.black]\ncolor = '#888'\nconductivity = 0\nradiates = true";
    let materials = Materials::from_toml(table, "").unwrap();
    let mut world = World::with_materials(70, 8, &materials).unwrap();
    fill(&mut world, "black", rect(0, 0, 70, 1));
    fill(&mut world, "black", rect(0, 7, 70, 1));
    set_celsius(&mut world, rect(0, 7, 70, 1), 3820.0);
    let end = Lockstep::new(&world).leap(400);
    let row = |y| (0..70).map(|x| end.temperature_at(x, y).unwrap()).sum::<f64>() / 70.0;
    let [cold, hot] = [0, 7].map(row);
    assert_eq!(end.temperatures()["black"].mean, 1920.0);
    assert!(cold > 1750.0 && cold < hot, "{cold} and {hot}");
}

#[test]
fn the_engines_agree_among_scattered_hot_and_cold_cells() {
    let names = ["heater", "copper", "lava", "fire", "wall", "smoke", "sand"];
    let mut world = random_world([150, 75], &Materials::default(), &names, 1);
    for (x, y) in world.size.rect().points().filter(|&(x, y)| !is_grain(x, y, 8)) {
        erase(&mut world, rect(x, y, 1, 1));
    }
    assert!(!cells_of(&world, "heater").is_empty());
    assert!(warmth(&Lockstep::new(&world).check(70), "copper") > 20.0);
}

#[test]
fn a_world_with_nothing_that_radiates_has_no_call_for_it() {
    let has_calls = |world: &World| labels(&mut Lockstep::new(world).gpu).contains(&"radiation");
    assert!(has_calls(&grill("heater", 4)));
    assert!(!has_calls(&drawn([9, 9], |_, y| if y < 4 { "ice" } else { "water" })));

    let materials = Materials::from_toml("[material.heater]\nradiates = false", "").unwrap();
    let world = World::from_text("#: @ = heater\n@@@\n...\nrrr", &materials).unwrap();
    assert!(!has_calls(&world) && warmth(&later(&world, 64), "rock") == 0.0);
}
