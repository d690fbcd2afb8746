//! What waves must keep: their cells, their heat, and their motion through a save.

use pollster::FutureExt;

use super::ball_over_pool;
use crate::gpu::GpuEngine;
use crate::systems::waves::field::WAVES;
use crate::testing::{
    Lockstep, after, assert_rests, cells_of, column_counts, drawn, falls_asleep, gpu, is_conserved,
    random_world, rect, set_celsius, with_lists,
};
use crate::world::Size;
use crate::{Materials, World};

#[test]
fn waves_go_on_alike_after_a_save_or_a_snapshot() {
    let mut lockstep = Lockstep::new(&after(&ball_over_pool("water"), 45));
    let saved = World::from_bytes(&lockstep.leap(5).to_bytes().unwrap()).unwrap();
    let snapshot = lockstep.gpu.snapshot(None).block_on().unwrap().world().unwrap();
    let end = lockstep.leap(40).hash();
    assert!(
        [saved, snapshot].iter().all(|it| it.has_values(&WAVES) && after(it, 40).hash() == end)
    );
}

#[test]
fn waves_keep_their_speed_in_a_taller_world() {
    let running = after(&ball_over_pool("water"), 50);
    let taller = running.resized(Size::new(300, 171).unwrap()).unwrap();
    let [own, resized] = [running, taller].map(|it| column_counts(&after(&it, 20)));
    assert!(own.iter().zip(&resized).all(|(a, b)| a.abs_diff(*b) <= 4), "{own:?} {resized:?}");
}

#[test]
fn temperatures_go_along() {
    let table = Materials::from_toml("[material.water]\nconductivity = 0", "").unwrap();
    let mut world = ball_over_pool("water");
    world.remap(&table).unwrap();
    set_celsius(&mut world, rect(0, 0, 300, 110), 60.0);
    let warm = |world: &World| {
        let cells = cells_of(world, "water").into_iter();
        Vec::from_iter(cells.filter(|&at| world.temperature(at).celsius() > 30.0))
    };
    let now = Lockstep::new(&world).leap(60);
    assert!(warm(&now).iter().any(|at| at.0 < 90) && warm(&now).len() <= warm(&world).len());
}

/// Shelves lie close together, so that surfaces share words. A large world finds its tiles otherwise.
#[test]
fn random_cascades_agree_and_lose_nothing() {
    for seed in 0..4 {
        let shelves = drawn([200, 130], |x, y| {
            let storey = y / 11;
            let shelf = (x + 7 * storey) / 37;
            let pick = crate::dice::scramble((seed << 20 | shelf << 8 | storey) as u32);
            match (pick % 5, y % 11) {
                (0 | 1, 10) => "rock",
                (0, _) => ["water", "oil", "tar", "water"][pick as usize / 5 % 4],
                _ if y < 22 && x % 90 < 50 => "water",
                _ => "empty",
            }
        });
        let mut lockstep = Lockstep::new(&shelves);
        if seed % 2 == 1 {
            lockstep.gpu = with_lists(&shelves);
        }
        lockstep.check(30);
        let end = lockstep.leap(250);
        assert!(end.has_values(&WAVES) && is_conserved(&shelves, &end), "seed {seed}");
    }
}

/// Two rows that are not closed are as uneven as a surface at rest can be.
#[test]
fn a_rough_surface_sleeps_in_any_row_of_a_band() {
    for top in 28..34 {
        assert_rests(&drawn([60, 50], |x, y| match y - top {
            0 if x % 10 == 3 => "water",
            1 if x < 58 => "water",
            2 if x == 58 => "rock",
            1.. if x > 58 => "rock",
            2.. => "water",
            _ => "empty",
        }));
    }
}

#[test]
fn caves_with_sills_bubbles_and_several_liquids_go_to_sleep() {
    let (sills, bubbles) =
        (["oil", "wall", "sand"], ["salt_water", "oil", "seed", "wall", "bubble"]);
    for (others, seed) in [(&sills[..], 43), (&sills, 49), (&bubbles, 11), (&bubbles, 17)] {
        let names = [&["water"], others].concat();
        let world = random_world([150, 130], &Materials::default(), &names, seed);
        let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
        assert!(falls_asleep(&mut engine, 60), "seed {seed}");
    }
}
