//! Liquids that are poured.

use pollster::FutureExt;

use crate::World;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::{Lockstep, after, cells_of, column_counts, count, drawn, gpu, rect};
use crate::world::{Edit, Rect, shapes};

/// After a stream 4 wide has been poured on the floor.
fn poured(material: &str, ticks: usize) -> World {
    let world = World::new(240, 120).unwrap();
    let tap = shapes::rectangle(Rect::sized((118, 10), (4, 1)), world.size);
    let taps = vec![Edit::place(tap, world.materials.id(material).unwrap()); ticks];
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    engine.step_editing(ticks as u64, &taps).block_on().and_then(|()| engine.read()).unwrap()
}

#[test]
fn a_stream_stays_whole_and_a_thick_one_builds_a_dome() {
    for (material, least_height) in [("water", 2), ("honey", 12), ("mud", 12)] {
        let now = poured(material, 400);
        assert!(count(&now, material) > 1200, "{material} backs up");
        let cells = cells_of(&now, material);
        let gaps = Rect::sized((118, 12), (4, 58)).points().filter(|&at| now.is_free(at)).count();
        assert!(gaps <= 4, "{material}: {gaps}");
        // Only droplets of a splash may cling to it.
        assert!(cells.iter().filter(|at| (12..70).contains(&at.1)).count() < 4 * 58 + 10);
        let depths = column_counts(&now);
        let (high, wide) = (depths[108], depths.iter().filter(|&&depth| depth > 0).count());
        assert!(high >= least_height && wide > 3 * high, "{material}: {depths:?}");
    }
}

#[test]
fn a_thick_liquid_pours_off_a_ledge_and_is_not_thrown() {
    let world = drawn([120, 100], |x, y| match (x, y) {
        (..60, 40..44) => "rock",
        (20..60, 15..40) => "honey",
        _ => "empty",
    });
    let now = Lockstep::new(&world).check(120);
    let fallen =
        Vec::from_iter(cells_of(&now, "honey").into_iter().filter(|at| (46..80).contains(&at.1)));
    assert!(fallen.len() > 20 && fallen.iter().all(|at| (60..68).contains(&at.0)), "{fallen:?}");
}

#[test]
fn a_drop_runs_off_a_steep_slope_and_a_film_stays_on_the_flat() {
    let mut world = drawn([80, 60], |x, y| if y > 10 + x || y > 50 { "rock" } else { "empty" });
    crate::testing::fill(&mut world, "water", rect(3, 13, 1, 1));
    crate::testing::fill(&mut world, "water", rect(70, 50, 4, 1));
    let end = after(&Lockstep::new(&world).check(100), 200);
    assert!(cells_of(&end, "water").iter().all(|at| at.1 == 50) && count(&end, "water") == 5);
    assert!((70..74).all(|x| end.material_at(x, 50) == Some("water")));
}
