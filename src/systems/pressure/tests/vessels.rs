//! Connected vessels find their level.

use crate::engine::Engine;
use crate::testing::{
    Lockstep, after, assert_rests, cells_of, column_counts, drawn, falls_asleep, fill,
    is_conserved, random_world, rect, surface, unevenness,
};
use crate::world::{Edit, Rect, shapes};
use crate::{Materials, World};

const GAP: i32 = 20;

/// The left arm is full, `high` cells over a pipe that is `bore` high.
fn u_tube([left, right]: [i32; 2], high: i32, bore: i32) -> World {
    drawn([left + GAP + right, 20 + high + bore], |x, y| match y - 20 {
        y if y >= high || x < left && y >= 0 => "water",
        _ if (left..left + GAP).contains(&x) => "wall",
        _ => "empty",
    })
}

fn is_level(world: &World) -> bool {
    world.balls.is_empty() && unevenness(surface(world, "water")) <= 1
}

#[test]
fn arms_of_any_width_level_and_sleep_and_none_rises_above_its_feed() {
    for (arms, bore) in [([20, 20], 8), ([1, 1], 1), ([90, 2], 2), ([1, 70], 1), ([33, 64], 40)] {
        let world = u_tube(arms, 80, bore);
        let mut lockstep = Lockstep::new(&world);
        for _ in 0..150 {
            let now = lockstep.check(1);
            // Depths, since a droplet of a splash may be anywhere.
            let depths = column_counts(&now);
            let (left, right) = depths.split_at(arms[0] as usize);
            assert!(*right.iter().max().unwrap() <= left.iter().max().unwrap() + 2, "{arms:?}");
            assert!(is_conserved(&world, &now));
        }
        let end = lockstep.leap(100);
        assert!(is_level(&end), "{arms:?}");
        assert_rests(&end);
    }
}

#[test]
fn arms_of_200_level_within_400_ticks_and_a_thin_pipe_is_slower() {
    let [thin, thick] = [1, 8].map(|bore| u_tube([200, 200], 200, bore));
    assert!(is_level(&after(&thin, 400)) && is_level(&after(&thick, 400)));
    let left_over = |world| unevenness(surface(&after(world, 120), "water"));
    assert!(left_over(&thin) > left_over(&thick) + 10);
}

#[test]
fn a_dozen_vessels_on_one_pipe_level() {
    let world = drawn([300, 90], |x, y| match (x % 25, y) {
        (_, 86..) => "water",
        (across, _) if across > x / 25 => "wall",
        _ if y > 30 + x / 25 * 37 % 55 => "water",
        _ => "empty",
    });
    assert!(is_level(&Lockstep::new(&world).leap(500)));
}

/// The rest of the lake sleeps, and must wake.
#[test]
fn a_change_in_one_arm_moves_another_far_away() {
    for (width, height) in [(3000, 70), (140, 3000)] {
        let world = drawn([width, height], |x, y| match y {
            _ if (3..width - 3).contains(&x) && y < height - 2 => "wall",
            50.. => "water",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(20);
        let more = shapes::rectangle(Rect::sized((0, 30), (3, 20)), world.size);
        lockstep.edit(&Edit::place(more, world.materials.id("water").unwrap())).unwrap();
        let end = lockstep.check(30);
        assert_eq!(surface(&end, "water")[width as usize - 1], Some(40));
    }
}

#[test]
fn a_wall_of_one_cell_passes_no_pressure() {
    // The diagonals touch at their corners only.
    let walls: [fn(i32) -> i32; 3] = [|_| 64, |y| 20 + y, |y| 120 - y];
    for wall in walls {
        let world = drawn([140, 90], |x, y| match x - wall(y) {
            0 => "wall",
            side if y >= if side < 0 { 10 } else { 80 } => "water",
            _ => "empty",
        });
        assert!(Lockstep::new(&world).leap(60).cells == world.cells);
    }
}

#[test]
fn oil_rides_on_its_own_arm() {
    let mut world = u_tube([30, 30], 80, 8);
    fill(&mut world, "water", rect(50, 90, 30, 10));
    fill(&mut world, "oil", rect(50, 75, 30, 15));
    let end = Lockstep::new(&world).leap(1500);
    let (oil, water) = (cells_of(&end, "oil"), cells_of(&end, "water"));
    assert!(oil.len() == 450 && oil.iter().all(|&(x, _)| x >= 50));
    assert!(water.iter().all(|&(x, y)| end.material_at(x as u32, y as u32 + 1) != Some("oil")));
    assert!(unevenness([surface(&end, "water"), surface(&end, "oil")].concat()) <= 1);
    assert_rests(&end);
}

#[test]
fn a_users_liquid_has_weight_unless_it_says_not_or_the_table_is_frozen() {
    let sap = "[material.sap]\ncolor = '#a80'\nkind = 'liquid'\n";
    let levels = |materials: Materials| {
        let mut world = World::with_materials(30, 60, &materials).unwrap();
        fill(&mut world, "wall", rect(10, 0, 10, 56));
        fill(&mut world, "sap", rect(0, 20, 10, 40));
        unevenness(surface(&Lockstep::new(&world).leap(200), "sap")) <= 1
    };
    assert!(levels(Materials::from_toml(sap, "").unwrap()));
    assert!(!levels(Materials::from_toml(&format!("{sap}pressure = false"), "").unwrap()));
    assert!(!levels(Materials::of_first_release(sap, "").unwrap()));
}

/// The hash is from before liquids had weight, and before there was air.
#[test]
fn the_frozen_tables_liquids_and_gases_move_as_they_did() {
    let saved = include_bytes!("../../../../tests/fixtures/first-release/lava.sand");
    let frozen = World::from_bytes(saved).unwrap().materials;
    let names = ["water", "oil", "lava", "fine_sand", "smoke", "rock", "bubble"];
    let mut world = random_world([150, 100], &frozen, &names, 1);
    world.set_air(false);
    let end = Lockstep::new(&world).leap(200);
    assert_eq!(end.hash(), "584cf9f61be50445");
}

#[test]
fn random_caves_agree_and_go_to_sleep() {
    for seed in 0..3 {
        let names: &[_] = match seed {
            0 => &["water", "wall"],
            1 => &["water", "oil", "wall", "sand"],
            _ => &["water", "salt_water", "oil", "seed", "wall", "bubble"],
        };
        let world = random_world([150, 130], &Materials::default(), names, seed);
        let mut lockstep = Lockstep::new(&world);
        lockstep.check(40);
        // The reference is too slow to follow all the way.
        lockstep.leap(500);
        let mut engine = lockstep.gpu;
        assert!(falls_asleep(&mut engine, 100), "seed {seed}");
        let asleep = engine.read().unwrap();
        assert!(
            is_conserved(&world, &asleep) && Lockstep::new(&asleep).leap(50).cells == asleep.cells
        );
    }
}
