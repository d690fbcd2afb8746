//! Temperatures: both engines agree on them, they wake what they must, and the API keeps them.

use std::fmt::Write;

use rand::RngExt;
use sandsweep::{Edits, Materials, Shape, World};

use crate::host::{Lockstep, ask};
use crate::worlds::{CLASSIC, count, fill, picture, random, random_entries, random_world, rect};

/// Patches that are mostly smaller than a tile, so that cold tiles lie beside warm ones.
fn patches(world: &World, count: usize, range: std::ops::Range<f64>, seed: u64) -> Edits {
    let (mut random, mut edits) = (random(seed), Edits::new());
    for _ in 0..count {
        let [x, y] =
            [world.width(), world.height()].map(|side| random.random_range(0..side as i32));
        let area = rect(x, y, random.random_range(1..30), random.random_range(1..30));
        edits.set_temperature(area, random.random_range(range.clone()));
    }
    edits
}

fn agree(mut world: World, patches_of_heat: usize, range: std::ops::Range<f64>, ticks: u32) {
    world.edit(&patches(&world, patches_of_heat, range, world.tick())).unwrap();
    assert!(Lockstep::new(&world).check(ticks).temperatures() != world.temperatures());
}

#[test]
fn heat_agrees_at_word_and_block_edges() {
    let sizes = [[1, 70], [70, 1], [31, 33], [32, 32], [63, 31], [64, 64], [65, 65], [129, 96]];
    for (seed, sides) in (0..).zip(sizes) {
        agree(random_world(sides, &Materials::default(), CLASSIC, seed), 20, -273.0..3822.0, 30);
    }
}

#[test]
fn heat_travels_with_all_that_moves_into_cold_tiles() {
    let names =
        ["water", "oil", "fine_sand", "whimsical_bubble", "gas", "rock", "bubble", "geyser"];
    for seed in 0..4 {
        let world =
            random_world([400, 200], &Materials::default(), &names[..7 + seed as usize % 2], seed);
        agree(world, 4, 5.0..95.0, 100);
    }
}

#[test]
fn all_built_in_materials_agree_at_any_temperature() {
    let materials = Materials::default();
    let all: Vec<_> = materials.names().collect();
    for seed in 0..3 {
        agree(random_world([130, 70], &materials, &all, seed), 40, -273.0..3822.0, 50);
    }
}

/// Every change of phase leads further down the table, so none can chase another.
fn random_hot_table(count: usize, seed: u64) -> Materials {
    let (mut random, mut toml) = (random(seed), String::new());
    for (n, entry) in random_entries(count, true, seed).split("[material.").skip(1).enumerate() {
        let [low, high, heat] =
            [-273..30, 30..900, -300..300].map(|range| random.random_range(range));
        let limits = format!(
            "min_temperature = {low}, max_temperature = {high}, heat = {heat}, chance = 0.02"
        );
        let entry = entry.replacen("chance = 0.02 }", &format!("{limits} }}"), 1);
        toml += &format!(
            "[material.{}",
            entry.replace("chance = 0.01 }", &format!("chance = 0.01, heat = {heat} }}"))
        );
        _ = writeln!(
            toml,
            "conductivity = {}\nholds_temperature = {}",
            random.random_range(0..9) as f64 / 8.0,
            n % 5 == 4
        );
        if n % 4 == 3 {
            _ = writeln!(toml, "temperature = {}", random.random_range(-273..3822));
        }
        let later = n + random.random_range(1..4);
        let into = if later < count { format!("m{later}") } else { "empty".into() };
        let latent_heat = [0, 5, 300, 4095][random.random_range(0..4)];
        let change =
            |at| format!("{{ temperature = {at}, into = '{into}', latent_heat = {latent_heat} }}");
        _ = match n % 3 {
            0 => writeln!(toml, "above = {}\nbelow = {}", change(high), change(low)),
            1 => writeln!(toml, "below = {}", change(high)),
            _ => writeln!(toml, "ignition = {{ temperature = {high}, into = '{into}' }}"),
        };
    }
    Materials::from_toml(&toml, "random").unwrap()
}

#[test]
fn random_tables_with_heat_agree() {
    for (count, seed) in [(6, 0), (12, 1), (12, 2), (20, 3), (300, 4)] {
        let materials = random_hot_table(count, seed);
        let names: Vec<_> = materials.names().skip(Materials::default().names().count()).collect();
        agree(random_world([131, 70], &materials, &names, seed), 20, -273.0..3822.0, 50);
    }
}

#[test]
fn warming_and_painting_agree_and_bring_heat_into_a_running_world() {
    let world = random_world([150, 100], &Materials::default(), CLASSIC, 3);
    let (mut lockstep, mut random) = (Lockstep::new(&world), random(5));
    let handles =
        ["ice", "empty", "lava", "sand"].map(|name| world.materials().handle(name).unwrap());
    for turn in 0..30 {
        lockstep.check(2);
        let mut edits = patches(&world, turn % 2, -273.0..3822.0, turn as u64);
        for &material in handles.iter().take(turn) {
            let circle =
                Shape::circle((random.random_range(0..150), random.random_range(0..100)), 20);
            edits.warm(circle, random.random_range(-5000.0..5000.0));
            edits.paint(
                rect(random.random_range(0..150), random.random_range(0..100), 30, 9),
                material,
            );
        }
        lockstep.edit(&edits);
        lockstep.leap(0);
    }
    assert!(count(&lockstep.leap(0), "glass") > 0);
}

#[test]
fn heat_wakes_a_sleeping_world_and_crosses_its_tiles() {
    for (x, y) in [(63, 31), (64, 32), (0, 0), (127, 63)] {
        let mut world = World::new(130, 66).unwrap();
        fill(&mut world, "copper", rect(0, 0, 130, 66));
        let mut lockstep = Lockstep::new(&world);
        for celsius in [1000.0, -200.0] {
            let rests_after = |_| {
                lockstep.leap(100);
                lockstep.is_at_rest()
            };
            assert!((0..14).any(rests_after));
            // The reference would show it if that was too soon.
            lockstep.leap(100);
            assert!(lockstep.is_at_rest());
            lockstep.edit(Edits::new().set_temperature(rect(x, y, 1, 1), celsius));
            assert!(!lockstep.is_at_rest());
            assert_ne!(lockstep.check(12).temperature_at(x as u32, y as u32), Some(celsius));
        }
    }
}

#[test]
fn a_poor_conductor_stays_awake_until_it_has_cooled() {
    let mut lockstep = Lockstep::new(&picture("#: @ = coal at 21/@."));
    let mut waits = 0;
    while lockstep.leap(20).temperature_at(0, 0) != Some(20.0) {
        assert!(!lockstep.is_at_rest());
        waits += 1;
    }
    assert!(waits > 20 && lockstep.leap(12).tick() > 0 && lockstep.is_at_rest());
}

#[test]
fn a_hot_ball_lands_hot_in_a_sleeping_world() {
    let world = World::new(300, 100).unwrap();
    let mut lockstep = Lockstep::new(&world);
    lockstep.edit(Edits::new().launch(
        [5.0, 5.0],
        [2.0, 0.0],
        world.materials().handle("heater").unwrap(),
    ));
    assert_eq!(lockstep.leap(300).temperatures()["heater"].max, 1800.0);
    assert!(lockstep.is_at_rest());
}

#[test]
fn the_api_reads_temperatures_keeps_them_and_refuses_bad_ones() {
    let mut world = picture("rrr.");
    let cold = world.hash();
    world
        .edit(Edits::new().set_temperature(rect(0, 0, 9, 9), 100.0).warm(rect(0, 0, 1, 1), -30.0))
        .unwrap();
    let rock = world.temperatures()["rock"];
    assert_eq!((rock.min, rock.mean, rock.max), (70.0, 90.0, 100.0));
    let gpu = Lockstep::new(&world).gpu;
    let region = ask(|encoder| gpu.read_region(encoder, (0, 0), (4, 1)));
    assert_eq!([0, 1, 3].map(|x| region.temperature_at((x, 0))), [Some(70.0), Some(100.0), None]);
    assert_eq!(World::from_bytes(&world.to_bytes().unwrap()).unwrap().hash(), world.hash());

    for celsius in [-274.0, 3823.0, f64::NAN] {
        assert!(
            world
                .edit(
                    Edits::new().erase(rect(0, 0, 9, 9)).set_temperature(rect(0, 0, 1, 1), celsius)
                )
                .is_err()
        );
    }
    assert!(world.hash() != cold && count(&world, "rock") == 3);
    world.edit(Edits::new().set_temperature(rect(0, 0, 9, 9), 20.0)).unwrap();
    assert_eq!(world.hash(), cold);
}
