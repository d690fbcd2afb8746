//! Conduction and convection, against known answers.

use crate::World;
use crate::systems::heat::TEMPERATURE;
use crate::temperature::{ROOM_STEPS, Temperature};
use crate::testing::{
    Lockstep, after, assert_rests, cells_of, checked_later, count, drawn, fill, picture,
    random_world, rect, set_celsius,
};

fn sum_of_heat(world: &World) -> i64 {
    world.size.rect().points().map(|at| i64::from(world.temperature(at).steps() - ROOM_STEPS)).sum()
}

#[test]
fn a_full_closed_box_keeps_its_heat_while_things_sink_and_rise() {
    let names = ["water", "oil", "sand", "copper", "bubble", "glass", "wall"];
    let mut world = random_world([100, 70], &Default::default(), &names, 1);
    fill(&mut world, "water", rect(0, 0, 100, 70));
    for (x, y) in world.size.rect().points() {
        world.set_temperature((x, y), Temperature::ROOM.plus((x * 37 + y * y) % 1100));
    }
    let end = Lockstep::new(&world).leap(500);
    assert_eq!((sum_of_heat(&end), end.counts()), (sum_of_heat(&world), world.counts()));
    assert!(end.cells != world.cells && end.temperatures()["water"].max < 75.0);
}

#[test]
fn water_at_20_and_at_80_ends_at_50() {
    let mut world = drawn([20, 20], |_, _| "water");
    set_celsius(&mut world, rect(0, 0, 10, 20), 80.0);
    let end = checked_later(&world, 5000);
    let water = end.temperatures()["water"];
    assert!(water.mean == 50.0 && water.min > 49.0 && water.max < 51.0, "{water:?}");
}

/// The ticks until the far end of a bar is half as warm as a heater at the near one.
fn half_time(material: &'static str, length: i32, upright: bool) -> u64 {
    let sides = if upright { [4, length + 1] } else { [length + 1, 4] };
    let mut world =
        drawn(sides, |x, y| if [x, y][usize::from(upright)] == 0 { "heater" } else { material });
    set_celsius(&mut world, if upright { rect(0, 0, 4, 1) } else { rect(0, 0, 1, 4) }, 620.0);
    let mut engine = crate::Simulation::new(world, crate::Backend::Cpu).unwrap();
    loop {
        let now = engine.step(10).and_then(|()| engine.read()).unwrap();
        if now.temperature((sides[0] - 1, sides[1] - 1)).celsius() > 320.0 {
            return now.tick;
        }
    }
}

#[test]
fn twice_the_bar_takes_four_times_as_long_either_way_and_copper_beats_glass() {
    let short = half_time("copper", 40, false);
    let ratio = half_time("copper", 80, false) as f64 / short as f64;
    assert!((3.8..4.2).contains(&ratio), "{ratio}");
    assert!(half_time("copper", 40, true).abs_diff(short) <= 10);
    assert!(half_time("glass", 40, false) > 5 * short);
}

#[test]
fn a_falling_block_of_sand_takes_its_heat_along() {
    let mut world =
        drawn([64, 260], |x, y| if (16..48).contains(&x) && y < 32 { "sand" } else { "empty" });
    set_celsius(&mut world, rect(0, 0, 64, 32), 800.0);
    let end = Lockstep::new(&world).leap(200);
    assert!(
        end.temperature_at(32, 216).unwrap() > 700.0
            && end.temperature_at(16, 200).unwrap() < 700.0
    );
}

#[test]
fn a_block_of_iron_cools_to_the_room_and_sleeps() {
    let mut world =
        drawn([80, 80], |x, y| if x.min(y) >= 8 && x.max(y) < 72 { "iron" } else { "empty" });
    set_celsius(&mut world, rect(0, 0, 80, 80), 1000.0);
    let end = after(&world, 42_000);
    let iron = end.temperatures()["iron"];
    assert!(iron.min >= 20.0 && iron.max <= 23.0, "{iron:?}");
    assert_rests(&end);
}

#[test]
fn wall_an_insulator_and_the_edge_let_no_heat_through() {
    let world = picture("#: @ = copper at 900/#: % = copper/#: & = insulator/@@0%/@@&%/0&%./%%..");
    let end = Lockstep::new(&world).leap(200);
    assert_eq!(end.fields.stored(&TEMPERATURE), world.fields.stored(&TEMPERATURE));
    assert_rests(&end);
}

#[test]
fn warm_fluid_rises_through_its_own_kind_and_does_not_sink() {
    for fluid in ["water", "gas"] {
        let far_side = |from: i32| {
            let mut world = drawn([16, 100], |_, _| fluid);
            set_celsius(&mut world, rect(0, from, 16, 20), 90.0);
            let end = Lockstep::new(&world).leap(400);
            (0..16).map(|x| end.temperature((x, 90 - from)).celsius()).sum::<f64>() / 16.0
        };
        assert!(
            far_side(80) > 28.0 && far_side(0) < 21.0,
            "{fluid}: {} {}",
            far_side(80),
            far_side(0)
        );
    }
}

#[test]
fn fire_lights_wood_through_a_plate_of_metal_but_not_of_wall() {
    for (plate, burns) in [("metal", true), ("iron", true), ("wall", false)] {
        let band = |y| match y {
            0..6 => "wood",
            6..9 => plate,
            19 => "clone:fire",
            _ => "empty",
        };
        let end = checked_later(&drawn([20, 20], |_, y| band(y)), 1500);
        assert_eq!((count(&end, "wood") < 60, cells_of(&end, plate).len()), (burns, 60), "{plate}");
    }
}

#[test]
fn a_heater_and_a_cooler_hold_whatever_they_are_set_to() {
    let world = picture("#: @ = heater at 300/#: % = cooler/#: & = copper/@&&&&&&&%");
    let end = Lockstep::new(&world).leap(500);
    let along = [0, 4, 8].map(|x| end.temperature_at(x, 0).unwrap());
    assert!(
        along[0] == 300.0 && (70.0..130.0).contains(&along[1]) && along[2] == -100.0,
        "{along:?}"
    );
}

#[test]
fn a_reaction_keeps_to_its_range_and_gives_its_heat() {
    let table = "[material.lime]\ncolor='#fff'\nconductivity=0\n\
        reactions={with='rock', becomes='insulator', min_temperature=100, max_temperature=200, heat=-30}";
    let materials = crate::Materials::from_toml(table, "").unwrap();
    for (from, to) in [(99.0, 99.0), (100.0, 70.0), (200.0, 170.0), (201.0, 201.0)] {
        let world = World::from_text(&format!("#: @ = lime at {from}\n@r"), &materials).unwrap();
        let end = Lockstep::new(&world).check(6);
        assert_eq!(
            (end.temperature_at(0, 0), count(&end, "lime")),
            (Some(to), u64::from(from == to))
        );
    }
}
