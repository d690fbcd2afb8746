//! Seeded random worlds.

use rand::RngExt;

use super::*;
use crate::Materials;
use crate::gpu::Tuning;
use crate::systems::collapse::holds::OWNED;
use crate::testing::{
    Amounts, amounts_by_side, erase, fill, gpu, later, paint, random, random_table, random_world,
    rect, tuned,
};

/// Speckles of solids mostly hold each other up, so holes are cut all the time.
fn assert_agree(world: World, names: &[&str], seed: u64) {
    let (mut world, mut random) = (collapsing(world), random(seed));
    let [width, height] = world.size.sides().map(|side| side as i32);
    for x in (0..width).step_by(23) {
        erase(&mut world, rect(x, 0, 2, height * 3 / 4));
    }
    let mut lockstep = Lockstep::new(&world);
    for _ in 0..10 {
        for name in ["empty", "empty", names[random.random_range(0..names.len())]] {
            let (x, y) = (random.random_range(-20..width), random.random_range(-5..height));
            paint(
                &mut lockstep,
                name,
                rect(x, y, random.random_range(1..70), random.random_range(1..12)),
            );
        }
        lockstep.check(9);
    }
    let without = later(&World { settings: crate::world::Settings::NEW, ..world.clone() }, 12);
    assert!(later(&world, 12).cells != without.cells, "nothing fell with seed {seed}");
}

#[test]
fn both_engines_agree_on_speckles() {
    let casts: [&[&str]; 5] = [
        &["wood", "metal"],
        &["glass", "sand", "wood", "bubble"],
        &["water", "water", "water", "wood", "ice", "iron", "oil"],
        &["water", "water", "wood", "fine_sand", "brick", "smoke", "snow", "lava"],
        &["tnt", "fire", "brick", "stone", "water", "glass", "rock", "gunpowder"],
    ];
    let sizes = [[200, 130], [64, 64], [129, 95], [31, 260]];
    for seed in 0..10 {
        let names = casts[seed as usize % 5];
        let world = random_world(sizes[seed as usize % 4], &Materials::default(), names, seed);
        assert_agree(world, names, seed);
    }
    let names: Vec<_> = (0..24).map(|n| format!("m{n}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).chain(["wood", "glass"]).collect();
    for seed in 0..2 {
        let world = random_world([140, 100], &random_table(24, true, seed), &names, seed);
        assert_agree(world, &names, seed);
    }
}

/// Boxes, rings and hooks are flung about in a diamond of wall one cell thick, with sand and water.
#[test]
fn flung_bodies_lose_no_cell_and_nothing_passes_a_thin_wall() {
    for seed in 0..6 {
        let mut random = random(seed);
        let mut world = scene([181, 181], |x, y| match ((x - 90).abs() + (y - 90).abs(), y) {
            (89, _) => "wall",
            (..89, 150..) => "sand",
            (..89, 125..) => "water",
            _ => "empty",
        });
        for n in 0..16 {
            let (x, y) = (50 + n % 4 * 20, 50 + n / 4 * 20);
            let [wide, high] = [(); 2].map(|()| random.random_range(1..19));
            fill(&mut world, ["wood", "stone", "steel"][n as usize % 3], rect(x, y, wide, high));
            let hollow = rect(x + 2, y + 2, wide.saturating_sub(4), random.random_range(0..19));
            erase(&mut world, hollow);
        }
        let longest_small_side = if seed % 2 == 0 { 0 } else { 640 };
        let mut lockstep = tuned(&world, Tuning { longest_small_side, ..gpu().tuning });
        for _ in 0..12 {
            let now = lockstep.leap(20);
            // They break each other, but no debris gets out.
            let total = |it: &Amounts| (it["sand"], it["water"], it.values().sum::<u64>());
            let [before, after] = [&world, &now].map(|it| amounts_by_side(it, "wall"));
            assert!(total(&after[0]) == total(&before[0]) && after[1] == before[1], "seed {seed}");
            let cells = Vec::from_iter(now.bodies.iter().flat_map(|body| body.cells()));
            let solids: u64 = ["wood", "stone", "steel"].iter().map(|&it| now.counts()[it]).sum();
            assert!(cells.iter().all(|&(_, at)| now.hold(at) == OWNED));
            let intact = cells.iter().filter(|it| !now.material(it.1.into()).is_loose());
            assert_eq!(intact.count() as u64, solids);
            for (_, at) in now.bodies.iter().filter_map(|body| body.cells().next()) {
                shove(&mut lockstep, at.into(), [(); 2].map(|()| random.random_range(-4.0..4.0)));
            }
        }
    }
}

/// The pieces move oil aside on the very ticks on which the walls jump further than they are thick.
#[test]
fn a_shaken_box_with_loose_pieces_in_it_keeps_its_oil() {
    for seed in 0..8 {
        let mut random = random(seed);
        let world = scene([150, 150], |x, y| match (x - 60, y - 60) {
            (x @ 4..26, y @ 4..26) if x % 6 > 3 && y % 6 > 3 => "wax",
            (2..28, 2..28) if (x + y) % 3 == 0 => "oil",
            (2..28, 2..28) => "empty",
            (0..30, 0..30) => "steel",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&World { seed, ..world });
        for _ in 0..30 {
            let now = lockstep.leap(4);
            assert_eq!(amounts_by_side(&now, "steel")[0].get("oil"), None, "seed {seed}");
            let (at, velocity) =
                (cells_of(&now, "steel")[0], [(); 2].map(|()| random.random_range(-4.0..4.0)));
            shove(&mut lockstep, at, velocity);
        }
    }
}
