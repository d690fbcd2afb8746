//! The recipes of docs/materials.md, as they stand there.

use crate::testing::{assert_rests, cells_of, checked_later, count, fill, later, rect};
use crate::{Materials, World};

/// A world with the manual's example that defines `name`.
fn world_with(name: &str, width: u32, height: u32) -> World {
    let examples = include_str!("../../../docs/materials.md").split("```toml").skip(1);
    let mut examples = examples.map(|rest| rest.split("```").next().unwrap());
    let source = examples.find(|it| it.contains(&format!("[material.{name}]"))).unwrap();
    World::with_materials(width, height, &Materials::from_toml(source, "").unwrap()).unwrap()
}

#[test]
fn honey_spreads_slowly_ends_level_and_lies_under_water() {
    let poured = |liquid, width| {
        let mut world = world_with("honey", width, 40);
        fill(&mut world, liquid, rect(40, 20, 20, 20));
        world
    };
    // Honey soon slumps to a dome, and only then creeps.
    let reach = |it| cells_of(&later(&poured(it, 300), 100), it).iter().max().unwrap().0 - 59;
    assert!(3 * reach("honey") < reach("water"), "{} {}", reach("honey"), reach("water"));
    let mut world = poured("honey", 100);
    fill(&mut world, "water", rect(0, 36, 100, 4));
    let honey = cells_of(&checked_later(&world, 6000), "honey");
    assert!(honey.len() == 400 && honey.iter().all(|at| at.1 >= 36));
}

#[test]
fn concrete_falls_and_fills_its_mould_before_it_sets() {
    let mut world = world_with("wet_concrete", 40, 300);
    fill(&mut world, "wet_concrete", rect(10, 0, 20, 20));
    assert_eq!(count(&later(&world, 250), "concrete"), 0);
    let end = checked_later(&world, 6000);
    let concrete = cells_of(&end, "concrete");
    assert!(concrete.len() == 400 && concrete.iter().all(|at| at.1 >= 285));
    assert_rests(&end);
}

#[test]
fn a_crate_falls_whole_floats_and_smashes_on_rock() {
    let dropped_on = |ground| {
        let mut world = world_with("crate", 60, 120);
        fill(&mut world, "crate", rect(20, 0, 12, 12));
        fill(&mut world, ground, rect(0, 80, 60, 40));
        world.set_collapse(true);
        checked_later(&world, 600)
    };
    let afloat = dropped_on("water");
    let cells = cells_of(&afloat, "crate");
    assert!(cells.len() == 144 && afloat.bodies.len() == 1 && cells[0].1 < 78);
    assert_eq!(count(&dropped_on("rock"), "splinters"), 144);
}

#[test]
fn the_mixer_tap_pours_each_side_its_own_and_moss_covers_only_rock() {
    let mut world = world_with("mixer_tap", 21, 30);
    fill(&mut world, "mixer_tap", rect(10, 0, 1, 30));
    let end = checked_later(&world, 300);
    for (liquid, side) in [("water", 0..10), ("oil", 11..21)] {
        let cells = cells_of(&end, liquid);
        assert!(cells.len() > 50 && cells.iter().all(|at| side.contains(&at.0)));
    }
    let mut world = world_with("moss", 30, 30);
    fill(&mut world, "rock", rect(0, 20, 30, 10));
    fill(&mut world, "moss", rect(15, 19, 1, 1));
    let moss = cells_of(&checked_later(&world, 3000), "moss");
    assert!(moss.len() > 45 && moss.iter().all(|at| at.1 >= 18));
}
