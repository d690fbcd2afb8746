//! Regions fall asleep, and wake whenever they must. The CPU reference never sleeps.

use sandsweep::{Edits, Materials, World};

use crate::host::Lockstep;
use crate::worlds::{count, fill, rect};

fn asleep(world: &World) -> Lockstep {
    let mut lockstep = Lockstep::new(world);
    lockstep.leap(12);
    assert!(lockstep.is_at_rest());
    lockstep
}

/// A shaft full of `material` on a shelf, over a drop.
fn shaft(material: &str) -> World {
    let mut world = World::new(200, 400).unwrap();
    fill(&mut world, material, rect(60, 5, 10, 300));
    fill(&mut world, "rock", rect(59, 5, 12, 301));
    world
}

#[test]
fn a_tall_column_follows_at_once_when_its_support_is_erased() {
    for material in ["sand", "water", "fine_sand"] {
        let world = shaft(material);
        let mut lockstep = asleep(&world);
        lockstep.edit(Edits::new().erase(rect(60, 305, 10, 1)));
        assert!(!lockstep.is_at_rest());
        assert_eq!(lockstep.check(1).material_at(64, 5), None);
        lockstep.check(120);
    }
}

#[test]
fn a_shelf_in_a_sleeping_world_falls_while_collapse_is_on() {
    let mut world = World::new(200, 100).unwrap();
    fill(&mut world, "stone", rect(50, 10, 100, 1));
    let mut lockstep = asleep(&world);
    for (collapse, row) in [(true, 36), (false, 36), (true, 62), (true, 99), (true, 99), (true, 99)]
    {
        lockstep.edit(Edits::new().set_collapse(collapse));
        let now = lockstep.check(40);
        assert!(now.collapse() == collapse && now.material_at(50, row) == Some("stone"), "{row}");
    }
    assert!(lockstep.is_at_rest());
}

#[test]
fn a_grain_that_a_seam_held_back_slides_on_the_next_tick() {
    for x in 60..130 {
        let mut world = World::new(200, 40).unwrap();
        fill(&mut world, "sand", rect(x, 38, 1, 1));
        fill(&mut world, "rock", rect(x - 1, 38, 3, 2));
        let mut lockstep = asleep(&world);
        lockstep.edit(Edits::new().erase(rect(x - 1, 38, 1, 2)));
        assert_eq!(lockstep.leap(2).material_at(x as u32 - 1, 39), Some("sand"));
    }
}

#[test]
fn slow_reactions_and_rare_moves_keep_their_region_awake() {
    let table = "[material.slow]\ncolor='#fff'\nmoves=['down-right']\nactivity=0.02\n\
        [material.rust]\ncolor='#f80'\nreactions=[{with='rock',other_becomes='glass',chance=0.02}]\n\
        [material.ooze]\ncolor='#0f0'\nkind='liquid'\nmoves=['down']\nflow=0.02";
    let materials = Materials::from_toml(table, "test").unwrap();
    for (material, area) in
        [("slow", rect(63, 31, 1, 1)), ("rust", rect(63, 31, 1, 1)), ("ooze", rect(0, 32, 1, 2))]
    {
        let mut world = World::with_materials(130, 34, &materials).unwrap();
        fill(&mut world, material, area);
        fill(&mut world, "rock", rect(63, 32, 1, 1));
        let mut lockstep = Lockstep::new(&world);
        while lockstep.leap(8).to_text() == world.to_text() {
            assert!(!lockstep.is_at_rest(), "{material} fell asleep");
        }
        lockstep.leap(1500);
        assert!(lockstep.is_at_rest(), "{material} never rests");
    }
}

#[test]
fn a_leak_sends_a_trough_across_a_sleeping_lake() {
    let mut world = World::new(1500, 70).unwrap();
    fill(&mut world, "water", rect(0, 20, 1400, 50));
    fill(&mut world, "rock", rect(1400, 0, 1, 70));
    let mut lockstep = asleep(&world);
    lockstep.edit(Edits::new().erase(rect(1400, 0, 1, 70)));
    let end = lockstep.check(100);
    assert!((1280..1400).all(|x| end.material_at(x, 20).is_none()));
}

#[test]
fn a_landing_ball_and_a_new_material_wake_a_sleeping_world() {
    let world = shaft("sand");
    let mut lockstep = asleep(&world);
    let [sand, acid] = ["sand", "acid"].map(|name| world.materials().handle(name).unwrap());
    lockstep.edit(Edits::new().launch([30.0, 100.0], [5.0, 0.0], sand));
    assert!(!lockstep.is_at_rest());
    assert_eq!(lockstep.leap(320).material_at(58, 399), Some("sand"));
    assert!(lockstep.is_at_rest());
    lockstep.edit(Edits::new().place(rect(60, 0, 10, 5), acid));
    assert!(count(&lockstep.check(60), "sand") < 3001);
}

/// Passes skip a tile by what it held when the tick began.
#[test]
fn what_a_tick_makes_is_thrown_or_blasts_in_that_tick() {
    let table = "[material.crust]\ncolor='#fff'\ndecay={into='sand',chance=0.3}\n\
        [material.mine]\ncolor='#f00'\ndecay={into='geyser',chance=0.3}";
    let materials = Materials::from_toml(table, "test").unwrap();
    for (source, target) in [("geyser", "crust"), ("mine", "sand")] {
        let mut world = World::with_materials(200, 70, &materials).unwrap();
        fill(&mut world, source, rect(62, 69, 1, 1));
        fill(&mut world, target, rect(64, 69, 6, 1));
        for seed in 0..8 {
            world.set_seed(seed);
            let end = Lockstep::new(&world).check(25);
            assert!(count(&end, "sand") + count(&end, "crust") < 6, "nothing was thrown");
        }
    }
}
