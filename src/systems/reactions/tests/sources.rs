//! What cloners and emitters pour.

use crate::testing::{Lockstep, assert_rests, count, drawn, erase, later, picture, rect};
use crate::{Materials, World};

/// Something on a cloner, over a shaft.
fn shaft(load: &str, materials: &Materials) -> World {
    let text = format!("#: @ = {load}\n0@0\n0c0\n{}", "0.0\n".repeat(12));
    World::from_text(&text, materials).unwrap()
}

/// The temperature of the first grain that a cloner pours into its emptied shaft.
fn next_copy(world: &World) -> f64 {
    let mut world = world.clone();
    erase(&mut world, rect(1, 0, 1, 1));
    erase(&mut world, rect(1, 2, 1, 12));
    let mut lockstep = Lockstep::new(&world);
    (0..100).find_map(|_| lockstep.leap(1).temperature_at(1, 2)).expect("it pours")
}

#[test]
fn a_clone_pours_copies_as_hot_or_as_cold_as_what_it_copied_for_good() {
    for celsius in [900.0, -50.0] {
        let world = shaft(&format!("sand at {celsius}"), &Materials::default());
        let loaded = Lockstep::new(&world).check(20);
        assert_eq!(loaded.temperature_at(1, 1), Some(celsius));
        let saved = World::from_bytes(&later(&loaded, 2000).to_bytes().unwrap()).unwrap();
        assert_eq!(next_copy(&saved), celsius);
    }
}

#[test]
fn the_temperature_spreads_through_a_clone_with_its_load() {
    let end = Lockstep::new(&picture("#: @ = sand at 900/@0000/ccccc")).check(20);
    assert_eq!(end.temperature_at(4, 1), Some(900.0));
}

#[test]
fn a_clone_that_copies_no_heat_or_was_placed_loaded_pours_as_the_brush_does() {
    let plain = Materials::from_toml("[material.clone]\nclones = { chance = 0.25 }", "").unwrap();
    assert_eq!(next_copy(&later(&shaft("sand at 900", &plain), 20)), 20.0);
    let placed = drawn([3, 14], |x, y| match (x, y) {
        (1, 1) => "clone:fire",
        _ => "wall",
    });
    assert_eq!(next_copy(&placed), 900.0);
}

#[test]
fn an_emitter_replaces_only_the_liquids_that_it_is_told_to() {
    let end = |replaces: &str, pool: &str| {
        let table = format!(
            "[material.well]\ncolor = '#888'\nsymbol = '@'\nemits = {{ material = 'oil'{replaces} }}"
        );
        let text = format!("#: % = {pool}\n%%%\n%%%\n%@%");
        let world = World::from_text(&text, &Materials::from_toml(&table, "").unwrap()).unwrap();
        Lockstep::new(&world).check(100)
    };
    assert_eq!(count(&end("", "water"), "oil"), 0);
    assert_eq!(count(&end(", replaces = 'water'", "mercury"), "oil"), 0);
    let full = end(", replaces = 'liquids'", "water");
    assert_eq!(count(&full, "oil"), 8);
    assert_rests(&full);
}
