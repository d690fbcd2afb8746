//! The demo's story happens in every shape of world.

use super::bay::{Bay, ROOM};
use crate::testing::{after, cells_of, count};
use crate::world::Point;
use crate::{Materials, World};

/// The sizes that the window chooses on a slow adapter, from a phone upright to a strip.
const SIZES: [(u32, u32); 5] = [(170, 339), (208, 277), (277, 208), (320, 180), (416, 139)];

/// The column in which the sea stands highest, and its row there. Spray and spires do not count.
fn crest(world: &World) -> Point {
    let is_wet = |x, y| world.material((x, y)).name == "water";
    let is_sea = |&(x, y): &Point| (0..8).all(|n| is_wet(x + n, y) && is_wet(x, y + n));
    cells_of(world, "water").into_iter().find(is_sea).unwrap()
}

#[test]
fn a_wave_runs_the_tower_topples_and_the_wind_carries_the_smoke() {
    for (seed, (width, height)) in (1..).zip(SIZES) {
        let start = World::scene("demo", width, height, seed, &Materials::default()).unwrap();
        let scale = (f64::from(width) / ROOM.0).min(f64::from(height) / ROOM.1);
        let bay = Bay::new((f64::from(width) / scale, f64::from(height) / scale));
        let cells = |units: f64| (units * scale) as i32;
        let (size, speed) = (start.size, start.speed);
        assert_eq!(speed, 33, "{size}");

        let early = after(&start, 20);
        let (from, to) = (crest(&start), crest(&early));
        assert!(to.0 > from.0 + 20 && to.1 < cells(bay.sea - 20.0), "{size}: {from:?} to {to:?}");

        // Only the tower's roof is steel.
        let end = after(&early, 270);
        let roof = |world: &World| cells_of(world, "steel")[0];
        assert!(roof(&early).1 < cells(bay.cliff.1 - 100.0), "{size}: it never stood");
        let (x, y) = roof(&end);
        assert!(x > cells(bay.cliff.0) && y > cells(bay.cliff.1), "{size}: {x},{y}");

        // The top of the lighthouse.
        let beacon = cells_of(&start, "concrete")[0];
        let smoke = cells_of(&end, "smoke");
        let is_carried = |(x, y): &&Point| *x > beacon.0 + 80 && *y < beacon.1 + 20;
        let carried = smoke.iter().filter(is_carried).count();
        assert!(carried > 100, "{size}: {carried} of {}", smoke.len());

        // Nothing else has burnt or broken.
        for material in ["wood", "leaves", "concrete", "brick", "limestone"] {
            assert_eq!(count(&end, material), count(&start, material), "{size}: {material}");
        }
    }
}

/// A sliver that is less than a cell thick in a small world could prop it up here.
#[test]
fn the_tower_topples_in_the_largest_default_world_too() {
    let start = World::scene("demo", 2048, 1152, 1, &Materials::default()).unwrap();
    let [from, to] = [&start, &after(&start, 170)].map(|world| cells_of(world, "steel")[0].0);
    assert!(to > from + 10, "from {from} to {to}");
}

#[test]
fn its_pictures_are_small_enough_for_the_readme_and_for_a_link() {
    for (name, most) in [("demo.gif", 3_000_000), ("preview.png", 300_000)] {
        let path = format!("{}/docs/images/{name}", env!("CARGO_MANIFEST_DIR"));
        let bytes = std::fs::metadata(path).unwrap().len();
        assert!(bytes < most, "{name} has {bytes} bytes");
    }
}
