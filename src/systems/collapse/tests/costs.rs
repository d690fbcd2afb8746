//! What collapse costs.

use crate::World;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::systems::collapse::gpu::{
    DOUBTFUL, HEAPED_TILES, HEAPS, LANDED_TILES, LOOSENED_TILES, RESUPPORTED_TILES, STANDING,
};
use crate::testing::{fill, gpu, labels, lengths, rect, with_lists};
use crate::world::Edit;

/// Floors on columns, all of one body, and a block in the air beside them.
fn town() -> World {
    let mut world = World::new(2000, 600).unwrap();
    (0..30).for_each(|n| fill(&mut world, "brick", rect(60 * n, 40, 3, 560)));
    (2..30).for_each(|n| fill(&mut world, "concrete", rect(0, 20 * n, 1743, 3)));
    fill(&mut world, "steel", rect(1746, 0, 20, 20));
    world
}

/// The longest of the lists of collapse on the next tick.
fn tiles_looked_at(engine: &mut GpuEngine) -> u32 {
    let mut lists = vec![&RESUPPORTED_TILES, &LOOSENED_TILES, &HEAPED_TILES, &LANDED_TILES];
    lists.extend([&STANDING, &DOUBTFUL, &HEAPS].into_iter().flat_map(|it| &it.tiles));
    lengths(engine, &lists).into_iter().max().unwrap()
}

#[test]
fn a_piece_that_falls_past_a_town_does_not_wake_it() {
    let mut world = town();
    world.set_collapse(true);
    let mut engine = with_lists(&world);
    assert!(tiles_looked_at(&mut engine) > 400);
    for _ in 0..10 {
        engine.step(49).unwrap();
        let tiles = tiles_looked_at(&mut engine);
        assert!((1..=6).contains(&tiles), "{tiles}");
    }
    engine.step(100).unwrap();
    assert_eq!(tiles_looked_at(&mut engine), 0);
}

#[test]
fn with_collapse_off_it_has_no_call_and_no_memory() {
    // Debris has its calls once a world could come to contain it.
    let mut world = town();
    fill(&mut world, "gravel", rect(1999, 599, 1, 1));
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    let [never, on, off_again] = [false, true, false].map(|collapse| {
        engine.edit(&Edit::Collapse(collapse)).unwrap();
        (labels(&mut engine), engine.bytes().unwrap().0)
    });
    assert!(on.0.contains(&"collapse") && !never.0.contains(&"collapse") && on.1 > 2 * never.1);
    assert!(off_again.0 == never.0 && off_again.1 < never.1 * 21 / 20, "{off_again:?} {never:?}");
}
