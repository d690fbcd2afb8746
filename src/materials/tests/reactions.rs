//! The built-in reactions, each in a world of a few cells.

use std::collections::BTreeSet;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::testing::{Twins, cells_of, count, fill, picture, rect};
use crate::{Materials, World};

/// One material above another, and what the pair must sometimes become in its first reaction.
const MEETINGS: &[[&str; 4]] = &[
    ["water", "dirt", "water", "grass"],
    ["dirt", "grass", "dirt", "dirt"],
    ["water", "salt", "salt_water", "empty"],
    ["salt", "ice", "empty", "salt_water"],
    ["snow", "ember", "water", "ember"],
    ["snow", "water", "water", "water"],
    ["gunpowder", "ember", "blast", "ember"],
    ["fire", "water", "empty", "steam"],
    ["salt_water", "ember", "salt", "ember"],
    ["salt_water", "spark", "steam", "empty"],
    ["oil", "ember", "burning_oil", "ember"],
    ["burning_oil", "oil", "burning_oil", "burning_oil"],
    ["empty", "burning_oil", "fire", "burning_oil"],
    ["water", "lava", "steam", "basalt"],
    ["sand", "lava", "glass", "lava"],
    ["lava", "metal", "lava", "lava"],
    ["acid", "rock", "empty", "empty"],
    ["fire", "grass", "fire", "ember"],
    ["water", "ember", "steam", "empty"],
    ["water", "ember", "water", "empty"],
    ["ember", "seed", "ember", "ember"],
    ["fuse", "ember", "spark", "ember"],
    ["glass", "steam", "glass", "water"],
    ["gas", "ember", "fire", "ember"],
    ["wood", "fire", "ember", "fire"],
    ["wood", "ember", "ember", "ember"],
    ["ice", "ember", "water", "ember"],
    ["water", "ice", "ice", "ice"],
    ["water", "plant", "plant", "plant"],
    ["plant", "lava", "ember", "lava"],
    ["seed", "dirt", "sprout", "dirt"],
    ["empty", "sprout", "sprout", "plant"],
    ["empty", "ember", "fire", "ember"],
    ["spout", "empty", "spout", "water"],
    ["sand", "drain", "empty", "drain"],
    // Decay.
    ["fire", "wall", "smoke", "wall"],
    ["fire", "wall", "empty", "wall"],
    ["ember", "wall", "fire", "wall"],
    ["spark", "wall", "fire", "wall"],
    ["spark", "wall", "empty", "wall"],
    ["blast", "wall", "fire", "wall"],
    ["smoke", "wall", "empty", "wall"],
    ["burning_oil", "wall", "smoke", "wall"],
    ["steam", "wall", "water", "wall"],
    ["sprout", "wall", "flower", "wall"],
];

/// Each pair is walled into a cell of its own, many times over, in one world.
#[test]
fn each_pair_reacts_as_the_table_says() {
    const COPIES: u32 = 60;
    let mut world = World::new(2 * COPIES, 3 * MEETINGS.len() as u32).unwrap();
    let places = |row: usize| (0..COPIES).map(move |copy| (2 * copy, 3 * row as u32));
    fill(&mut world, "wall", rect(0, 0, 1000, 1000));
    for (row, [upper, lower, ..]) in MEETINGS.iter().enumerate() {
        for (x, y) in places(row) {
            for (y, material) in [(y, upper), (y + 1, lower)] {
                world.put((x as i32, y as i32), world.materials.id(material).unwrap());
            }
        }
    }
    let (mut twins, mut seen) = (Twins::new(&world), BTreeSet::new());
    for _ in 0..200 {
        let now = twins.check(1);
        for (row, [.., upper, lower]) in MEETINGS.iter().enumerate() {
            let holds = |x, y, name: &str| now.material_at(x, y).unwrap_or("empty") == name;
            seen.extend(
                places(row)
                    .any(|(x, y)| holds(x, y, upper) && holds(x, y + 1, lower))
                    .then_some(row),
            );
        }
    }
    let missed: Vec<_> =
        (0..MEETINGS.len()).filter(|row| !seen.contains(row)).map(|row| MEETINGS[row]).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

fn later(world: &World, ticks: u64) -> World {
    let mut engine = CpuEngine::new(world.clone());
    engine.step(ticks).and_then(|()| engine.read()).unwrap()
}

#[test]
fn what_should_be_inert_is() {
    for rows in ["a/h", "a/0", "v/0", "m/2", "wrd", "l/w"] {
        assert_eq!(later(&picture(rows), 3000).to_text(), picture(rows).to_text());
    }
    assert_eq!(
        later(&picture("rdr/0w0"), 1).counts(),
        picture("rdr/0w0").counts(),
        "only water on top makes grass"
    );
}

#[test]
fn a_clone_emits_what_first_touched_it_and_bubbles_under_water() {
    let end = Twins::new(&picture(".s./ccc/.../...")).leap(200);
    assert!(count(&end, "sand") >= 7 && count(&end, "clone") == 3);
    let mut pool = picture("www/w.w");
    pool.put((1, 1), pool.materials.find("clone", "bubble").unwrap());
    assert!(count(&Twins::new(&pool).leap(200), "bubble") > 3);
}

#[test]
fn a_seed_grows_into_a_branching_plant_with_flowers() {
    let mut world = World::new(60, 200).unwrap();
    fill(&mut world, "dirt", rect(0, 195, 60, 5));
    (1..6).for_each(|n| fill(&mut world, "seed", rect(10 * n, 190, 1, 1)));
    let end = later(&world, 1500);
    assert!(count(&end, "plant") > 40 && count(&end, "flower") > 2);
    assert!(cells_of(&end, "plant").iter().any(|(x, _)| x % 10 != 0));
}

#[test]
fn a_flame_lasts_about_a_second_and_wood_burns_away() {
    let mut world = World::with_materials(100, 100, &Materials::default()).unwrap();
    fill(&mut world, "fire", rect(0, 90, 100, 10));
    assert!((150..450).contains(&count(&later(&world, 144), "fire")));
    fill(&mut world, "wood", rect(30, 70, 40, 20));
    assert!(count(&later(&world, 300), "fire") > 100);
    assert!(count(&later(&world, 2000), "wood") < 8);
}

/// Bands of materials, from the top down, each as wide as the world.
fn layers(bands: &[(&str, i32)]) -> World {
    let mut world = World::new(60, bands.iter().map(|band| band.1 as u32).sum()).unwrap();
    let mut top = 0;
    for &(material, rows) in bands {
        fill(&mut world, material, rect(0, top, 60, rows));
        top += rows;
    }
    world
}

#[test]
fn a_slick_of_oil_burns_down_from_one_ember() {
    let mut world = layers(&[("empty", 40), ("oil", 30), ("water", 10)]);
    fill(&mut world, "ember", rect(3, 39, 3, 1));
    assert!(count(&later(&world, 60), "oil") > 900);
    assert!(count(&later(&world, 2000), "oil") < 90);
}

#[test]
fn water_puts_out_a_thick_layer_of_embers() {
    let world = layers(&[("empty", 20), ("water", 30), ("ember", 6), ("wood", 30)]);
    let end = later(&world, 1000);
    assert!(count(&end, "ember") == 0 && count(&end, "wood") > 1300, "{:?}", end.counts());
}

#[test]
fn lava_hardens_in_water_and_melts_ice_until_its_crust_parts_them() {
    let poured_on = |below| later(&layers(&[("empty", 20), ("lava", 10), (below, 40)]), 1500);
    assert!(count(&poured_on("water"), "lava") < 30);
    let on_ice = poured_on("ice");
    assert!(count(&on_ice, "ice") < 2400 - 60 && count(&on_ice, "basalt") > 120);
}

#[test]
fn gas_spreads_through_a_room() {
    let gas = cells_of(&later(&layers(&[("gas", 4), ("empty", 36)]), 2000), "gas");
    assert!(gas.iter().filter(|&&(_, y)| y >= 20).count() > 40);
}
