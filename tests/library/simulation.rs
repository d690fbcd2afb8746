//! `Simulation`, which must answer the same on both backends.

use std::sync::LazyLock;

use rand::RngExt;
use sandsweep::{
    Backend, Edits, Error, MaterialHandle, Materials, Obstacles, Shape, Simulation, World,
};

use crate::host::{HOST, assert_same};
use crate::worlds::{count, picture, points, random, random_world, rect};

fn both(world: &World) -> [Simulation; 2] {
    LazyLock::force(&HOST);
    [Backend::Gpu, Backend::Cpu].map(|backend| Simulation::new(world.clone(), backend).unwrap())
}

fn handle(name: &str) -> MaterialHandle {
    Materials::default().handle(name).unwrap()
}

#[test]
fn single_cells_and_batches_are_made_in_the_order_of_their_calls() {
    for mut simulation in both(&picture("..../....")) {
        simulation.place(0, 0, "sand").and(simulation.place(0, 0, "rock")).unwrap();
        simulation.place(1, 0, "rock").and(simulation.erase(1, 0)).unwrap();
        simulation.place(2, 0, "Wood").and(simulation.place(9, u32::MAX, "rock")).unwrap();
        simulation
            .edit(Edits::new().replace(rect(0, 0, 4, 2), handle("wood"), handle("metal")))
            .unwrap();
        simulation.place(3, 0, "rock").and(simulation.step(1)).unwrap();
        assert_eq!(simulation.read().unwrap().to_text(), "..mr\ns...\n");
        assert!(simulation.place(0, 0, "snad").unwrap_err().to_string().contains("sand"));
    }
}

#[test]
fn more_edits_than_one_dispatch_takes_keep_their_order() {
    let [mut gpu, mut cpu] = both(&World::new(300, 200).unwrap());
    let mut edits = Edits::new();
    for n in 0..70_000 {
        let (old, new) = [("empty", "rock"), ("rock", "sand"), ("sand", "empty")][n % 3];
        edits.replace(Shape::cell((7, 7)), handle(old), handle(new));
    }
    for simulation in [&mut gpu, &mut cpu] {
        simulation.edit(&edits).unwrap();
        (0..40_000).for_each(|n| simulation.place(n % 300, n / 300, "sand").unwrap());
    }
    let world = gpu.read().unwrap();
    assert_same(&world, &cpu.read().unwrap());
    assert_eq!((count(&world, "sand"), world.material_at(7, 7)), (39_999, Some("rock")));
}

#[test]
fn a_batch_with_a_mistake_changes_nothing() {
    let table = Materials::from_toml("[material.jam]\ncolor = '#f00'", "").unwrap();
    let (jam, sand) = (table.handle("jam").unwrap(), table.handle("sand").unwrap());
    assert_eq!(
        (sand, table.name(jam), Materials::default().name(jam)),
        (handle("SAND"), Some("jam"), None)
    );
    for mut simulation in both(&picture("...")) {
        let start = || Edits::new().paint(rect(0, 0, 3, 1), sand).clone();
        for (edits, cause) in [
            (start().paint(Shape::cell((0, 0)), jam), "lacks"),
            (start().erase(Shape::circle((0, 0), u32::MAX)), "at most 1024"),
            (start().erase(Shape::line((0, 0), (i32::MIN, 0), 1)), "100000"),
            (start().launch([f64::NAN, 0.0], [0.0; 2], sand), "finite"),
            (start().launch([0.0; 2], [0.0; 2], MaterialHandle::EMPTY), "material"),
        ] {
            assert!(simulation.edit(edits).unwrap_err().to_string().contains(cause), "{cause}");
        }
        let far = Shape::rectangle((i32::MAX, i32::MIN), (u32::MAX, u32::MAX));
        simulation
            .edit(Edits::new().paint(far, sand).launch([1e300, -0.5], [0.0; 2], sand))
            .unwrap();
        assert_eq!(simulation.read().unwrap().hash(), picture("...").hash());
    }
}

#[test]
fn rays_and_searches_find_what_the_picture_shows() {
    for mut simulation in both(&picture("..wbr/...r./s.r..")) {
        let mut ray = |from, to, obstacles| {
            let hit = simulation.cast_ray(from, to, obstacles).unwrap();
            hit.map(|hit| (hit.at, hit.material, hit.distance))
        };
        assert_eq!(ray((-9, 0), (90, 0), Obstacles::Solids), Some(((4, 0), handle("rock"), 13.0)));
        assert_eq!(
            ray((0, 0), (4, 0), Obstacles::Everything),
            Some(((2, 0), handle("water"), 2.0))
        );
        assert_eq!(ray((0, 2), (0, 2), Obstacles::Solids), Some(((0, 2), handle("sand"), 0.0)));
        assert_eq!(ray((1, 0), (1, 50), Obstacles::Everything), None);
        assert_eq!(ray((-5, -5), (-9, 70), Obstacles::Everything), None);
        assert!(ray((2, 1), (3, 2), Obstacles::Solids).is_some(), "it slipped through a corner");

        let near = simulation.solids_near((2, 1), 2).unwrap();
        assert_eq!(near.iter().map(|hit| hit.at).collect::<Vec<_>>(), [(3, 1), (2, 2)]);
        assert!(simulation.solids_near((0, 0), 257).is_err());
        let region = simulation.read_region((2, -1), (9, 2)).unwrap();
        assert_eq!((region.columns(), region.rows()), (2..5, 0..1));
        assert!(region.is_liquid((2, 0)) && !region.is_solid((3, 0)) && !region.is_solid((3, 1)));
    }
}

#[test]
fn random_questions_get_the_same_answers() {
    let materials = Materials::default();
    let world = random_world([150, 130], &materials, &materials.names().collect::<Vec<_>>(), 4);
    let ([mut gpu, mut cpu], mut random, mut hits) = (both(&world), random(1), 0);
    for _ in 0..150 {
        let [from, to] =
            [(); 2].map(|()| (random.random_range(-30..180), random.random_range(-30..160)));
        let hit = gpu.cast_ray(from, to, Obstacles::Solids).unwrap();
        assert_eq!(hit, cpu.cast_ray(from, to, Obstacles::Solids).unwrap());
        assert_eq!(gpu.solids_near(from, 9).unwrap(), cpu.solids_near(from, 9).unwrap());
        hits += usize::from(hit.is_some());

        let size = (random.random_range(0..70), random.random_range(0..70));
        for region in [&mut gpu, &mut cpu].map(|it| it.read_region(from, size).unwrap()) {
            for (x, y) in points(&world) {
                let is_in =
                    |along: i32, start, length| (0..length as i32).contains(&(along - start));
                let wanted = world.material_at(x as u32, y as u32);
                let wanted =
                    wanted.filter(|_| is_in(x, from.0, size.0) && is_in(y, from.1, size.1));
                assert_eq!(region.material_at((x, y)).and_then(|it| materials.name(it)), wanted);
            }
        }
    }
    assert!(hits > 100);
}

#[test]
fn a_world_goes_on_exactly_from_its_bytes() {
    let mut world = World::scene("volcano", 200, 120, 1, &Materials::default()).unwrap();
    assert!(world.set_gravity(33.0).is_err() && world.set_gravity(f64::NAN).is_err());
    world.set_gravity(0.125).unwrap();
    let [mut gpu, mut cpu] = both(&world);
    let bytes = gpu.step(60).and_then(|()| gpu.read()?.to_bytes()).unwrap();
    let loaded = World::from_bytes(&bytes).unwrap();
    assert!(loaded.ball_count() > 0 && loaded.gravity() == 0.125);
    let [mut again, _] = both(&loaded);
    again.step(30).and(cpu.step(90)).unwrap();
    assert_same(&again.read().unwrap(), &cpu.read().unwrap());
    for damaged in [&bytes[..bytes.len() / 2], &bytes[1..], &[]] {
        assert!(matches!(World::from_bytes(damaged), Err(Error::Unreadable { .. })));
    }
}
