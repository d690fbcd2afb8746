//! Shadows, the bounds of gases, blasts, lightning and foam.

use super::*;
use crate::testing::{cells_of, later};

/// At so many pixels a cell.
fn seen(world: &World, zoom: u32) -> RgbaImage {
    shot(world, size(world.size.width * zoom, world.size.height * zoom), None)
}

fn after(world: &World, ticks: u64) -> World {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    engine.step(ticks).unwrap();
    engine.read().unwrap()
}

fn lamp_and(material: &str, wall: crate::Shape, world: Size) -> World {
    let mut world = World::new(world.width, world.height).unwrap();
    fill(&mut world, "lit_lamp", rect(60, 60, 6, 6));
    fill(&mut world, material, wall);
    world
}

#[test]
fn light_stops_at_a_wall_one_cell_thick_and_passes_glass() {
    // The larger world has a coarser lighting.
    for (sides, x) in [(size(192, 128), 75), (size(192, 128), 82), (size(800, 500), 77)] {
        let behind = |material| {
            let picture = seen(&lamp_and(material, rect(x, 0, 1, 128), sides), 1);
            assert!(brightness(&picture, 50, 63) > 30);
            brightness(&picture, x as u32 + 8, 63)
        };
        let [wall, glass] = ["wall", "glass"].map(behind);
        assert!(wall <= 1 && glass > 15, "at {x}: {wall} and {glass}");
    }
}

#[test]
fn light_stops_at_a_slanting_wall() {
    let mut world = lamp_and("wall", rect(0, 0, 1, 1), size(192, 128));
    (0..128).for_each(|y| fill(&mut world, "wall", rect(150 - y, y, 1, 1)));
    let picture = seen(&world, 1);
    assert!(brightness(&picture, 68, 68) > 30);
    assert!((30..110).all(|y| brightness(&picture, 162 - y, y) <= 1));
}

#[test]
fn a_pillar_casts_a_shadow_with_a_soft_edge() {
    let picture = seen(&lamp_and("rock", rect(80, 55, 4, 16), size(192, 128)), 1);
    let column: Vec<_> = (63..100).map(|y| brightness(&picture, 110, y)).collect();
    let lit = *column.iter().max().unwrap();
    let between = column.iter().filter(|&&it| it > lit / 5 && it < lit * 4 / 5).count();
    assert!(column[0] == 0 && lit > 12 && between >= 4, "{column:?}");
}

#[test]
fn no_gas_shows_beyond_a_wall_one_cell_thick() {
    for (shift, zoom) in [(0, 1), (1, 4), (2, 2), (3, 4)] {
        let (mut world, start) = (World::new(64, 64).unwrap(), 20 + shift);
        fill(&mut world, "wall", rect(start - 1, start - 1, 22, 22));
        world.edit(crate::Edits::new().erase(rect(start, start, 20, 20))).unwrap();
        let without = seen(&world, zoom);
        fill(&mut world, "chlorine", rect(start, start, 20, 20));
        for (x, y, pixel) in seen(&world, zoom).enumerate_pixels() {
            let gain = i32::from(pixel[1]) - i32::from(without[(x, y)][1]);
            let is_inside =
                [x, y].iter().all(|it| (start..start + 20).contains(&((it / zoom) as i32)));
            assert!(if is_inside { gain > 60 } else { gain <= 3 }, "{shift} at {x},{y}: {gain}");
        }
    }
}

#[test]
fn a_gas_is_no_thicker_beside_a_liquid() {
    let mut world = World::new(128, 128).unwrap();
    fill(&mut world, "water", rect(0, 100, 31, 28));
    fill(&mut world, "carbon_dioxide", rect(0, 0, 128, 100));
    fill(&mut world, "carbon_dioxide", rect(31, 100, 97, 28));
    let picture = seen(&world, 2);
    let far = picture[(200, 40)][1];
    assert!((62..130).all(|x| picture[(x, 230)][1].abs_diff(far) <= 3));
}

#[test]
fn a_blast_has_a_flash_and_a_fireball_and_then_a_ring() {
    let mut world = World::new(320, 320).unwrap();
    fill(&mut world, "detonation", rect(152, 152, 16, 16));
    let first = seen(&world, 1);
    let [flame, lit] = [20, 70].map(|away| first[(160 + away, 160)]);
    assert!(flame[0] > 230 && flame[2] < 180 && lit[0] > 70, "{flame:?} {lit:?}");

    let later = seen(&after(&world, 22), 1);
    let row: Vec<_> = (220..300).map(|x| i32::from(later[(x, 160)][2])).collect();
    let ring = (12..68).map(|x| row[x] - row[x - 12].max(row[x + 12])).max().unwrap();
    assert!(ring > 25, "{row:?}");
}

#[test]
fn steady_pressure_makes_no_ring() {
    let mut world = World::new(64, 64).unwrap();
    fill(&mut world, "lit_lamp", rect(0, 0, 1, 1));
    let calm = seen(&world, 1);
    world.edit(crate::Edits::new().pressurize(rect(32, 0, 32, 64), 200.0)).unwrap();
    assert!(seen(&world, 1) == calm);
}

#[test]
fn a_dotted_trail_of_lightning_is_an_unbroken_line() {
    let mut world = World::new(64, 64).unwrap();
    (4..60).step_by(3).for_each(|y| fill(&mut world, "afterglow", rect(20 + y / 3, y, 1, 1)));
    let picture = seen(&world, 4);
    for y in 40..220 {
        let bright = (0..256).filter(|&x| picture[(x, y)][0] > 200).count();
        assert!((1..16).contains(&bright), "{bright} in row {y}");
    }
}

#[test]
fn lightning_forks() {
    let mut world = World::new(200, 200).unwrap();
    fill(&mut world, "lightning", rect(100, 0, 1, 1));
    let forks = |seed: &u64| {
        let mut world = world.try_clone().unwrap();
        world.seed = *seed;
        let trail = cells_of(&later(&world, 60), "afterglow");
        trail.iter().any(|one| trail.iter().any(|other| one.1 == other.1 && one.0 > other.0 + 8))
    };
    let forked = (0..10).filter(forks).count();
    assert!(forked >= 7, "{forked} of 10");
}

#[test]
fn a_breaking_wave_foams_and_still_water_does_not() {
    let white = |world: &World| seen(world, 1).pixels().filter(|it| it[0] > 170).count();
    let mut world = World::new(256, 96).unwrap();
    fill(&mut world, "water", rect(0, 76, 256, 20));
    assert_eq!(white(&after(&world, 30)), 0);
    fill(&mut world, "water", rect(0, 36, 70, 40));
    let mut breaking = after(&world, 30);
    breaking.balls.clear();
    assert!(white(&breaking) > 30, "{}", white(&breaking));
}

#[test]
fn water_that_falls_into_a_pool_leaves_no_dark_smear_in_it() {
    let mut world = World::new(400, 300).unwrap();
    fill(&mut world, "water", rect(0, 240, 400, 60));
    fill(&mut world, "water", rect(175, 150, 50, 90));
    let picture = seen(&world, 1);
    let [under, beside] = [200, 40].map(|x| picture[(x, 260)][2]);
    assert!(under.abs_diff(beside) < 16, "{under} {beside}");
}

#[test]
fn a_small_picture_has_grains_as_small_as_a_window_would() {
    let mut world = World::new(320, 180).unwrap();
    let sand = Cell::new(world.materials.id("sand").unwrap(), 0);
    world.balls.push(Ball::new([100.5, 100.5], [0.0; 2], sand));
    let [recorded, window] = [1, 4].map(|zoom| {
        let pixels = seen(&world, zoom).pixels().filter(|it| it[0] > 120).count();
        pixels as f64 / f64::from(zoom * zoom)
    });
    assert!(recorded > 0.0 && recorded < 2.0 * window, "{recorded} and {window} cells");
}
