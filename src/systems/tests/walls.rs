//! What agreement cannot show, since both engines might be wrong alike: nothing passes a closed
//! wall, inert matter is neither made nor lost, and every ball lands. Each test tries many seeded
//! worlds.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::enclosure::{EDGES, EDGES_AND_CORNERS, Enclosure, launch, scatter};
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::testing::{Lockstep, amounts_by_side, cells_of, count, later, picture, random, regions};
use crate::world::{Point, Rect, Size};
use crate::{Materials, World};

/// Wider than a block and higher than a band, so that walls cross seams.
const SIZE: Size = Size { width: 76, height: 52 };
const ROOM: Rect = Rect { left: 7, top: 7, right: 69, bottom: 45 };
/// None of these changes another.
const INERT_LOOSE: &[&str] =
    &["sand", "shards", "gravel", "water", "oil", "mercury", "bubble", "helium"];

fn empty(size: Size, materials: &Materials, seed: u64) -> World {
    World { seed, tick: seed % 64, ..World::empty(size, materials).unwrap() }
}

/// Shows `look` the world after each tick. On every eighth seed, the GPU must agree on all of them.
fn watch(world: &World, ticks: u64, mut look: impl FnMut(&World)) {
    let mut engine: Box<dyn Engine> = match world.seed % 8 {
        0 => Box::new(Lockstep::new(world)),
        _ => Box::new(CpuEngine::new(world.clone())),
    };
    for _ in 0..ticks {
        look(&engine.step(1).and_then(|()| engine.read()).unwrap());
    }
}

#[test]
fn only_what_says_so_slips_through_a_diagonal_wall() {
    let materials = Materials::default();
    let slipping = materials.listed().filter(|(_, it)| it.is_loose() && !it.movement.corner_rule);
    let told: Vec<_> = slipping
        .map(|(_, it)| (it.name.as_str(), it.description.contains("diagonal cracks")))
        .collect();
    assert_eq!(told, [("dirt", true)]);
    for (material, escapes) in [("dirt", true), ("grass", false), ("lightning", false)] {
        let world = picture(&format!("#: @ = {material}/...0.../..0@0../...0.../......./......."));
        let mut has_escaped = false;
        watch(&world, 20, |now| has_escaped |= !amounts_by_side(now, "wall")[0].is_empty());
        assert_eq!(has_escaped, escapes, "{material}");
    }
}

#[test]
fn no_material_enters_or_leaves_a_closed_wall() {
    // Grass, mud and mould all turn into dirt.
    let materials = Materials::from_toml("[material.dirt]\ncorner_rule = true", "").unwrap();
    let names: Vec<_> = materials.pickable().map(|(_, it)| it.name.as_str()).collect();
    let mut blown_up = 0;
    // Each material has two turns inside, and two outside.
    for (seed, own) in (0..).zip(names.chunks(4).flat_map(|own| [own; 4])) {
        let random = &mut random(seed);
        let thickness = *[1, 1, 1, 2, 5].choose(random).unwrap();
        let enclosure = Enclosure::random(SIZE, ROOM, EDGES, thickness, random);
        let is_inside = seed / 2 % 2 == 0;
        let (filled, other) = match is_inside {
            true => (&enclosure.inside, &enclosure.outside),
            false => (&enclosure.outside, &enclosure.inside),
        };
        let mut cast = [own, &["sand", "water", "tnt", "gunpowder", "fire"]].concat();
        cast.extend(names.sample(random, 3));
        let mut world = empty(SIZE, &materials, seed);
        world.set_collapse(random.random());
        enclosure.build(&mut world, "wall");
        scatter(&mut world, filled, &cast, random.random_range(0.3..1.0), random);
        // The cast may have `wall` too. A ball that starts in that is on neither side: it is in the
        // wall, and works its way out on any side.
        let is_outside_wall = |&at: &Point| world.material(at).name != "wall";
        let starts = Vec::from_iter(filled.iter().copied().filter(is_outside_wall));
        launch(&mut world, &starts, &cast, 30, random);

        let mut is_own_side = vec![false; SIZE.cells()];
        filled.iter().for_each(|&at| is_own_side[world.index_of(at)] = true);
        let has_left = |(x, y)| SIZE.index(x, y).is_none_or(|index| !is_own_side[index]);
        let mut most_balls = 0;
        watch(&world, 120, |now| {
            let strays = other.iter().filter(|&&at| !now.is_free(at)).count();
            let stray_balls = now.balls.iter().filter(|ball| has_left(ball.point())).count();
            assert!(
                strays + stray_balls == 0,
                "seed {seed}, tick {}:\n{}",
                now.tick,
                now.to_text()
            );
            most_balls = most_balls.max(now.balls.len());
        });
        blown_up += u32::from(most_balls > 40);
    }
    assert!(blown_up > 50, "{blown_up}");
}

/// No load or blow breaks its solids.
fn unbreakable() -> Materials {
    let toml =
        ["wood", "stone", "steel", "wax"].map(|it| format!("[material.{it}]\nspan = false\n"));
    Materials::from_toml(&toml.concat(), "").unwrap()
}

#[test]
fn inert_matter_keeps_its_amount_on_each_side_of_a_wall() {
    // A geyser throws things about without heat or force.
    let cast = [INERT_LOOSE, INERT_LOOSE, &["stone", "wood", "geyser"]].concat();
    let materials = unbreakable();
    for seed in 0..48 {
        let random = &mut random(seed);
        let enclosure = Enclosure::random(SIZE, ROOM, EDGES, 1, random);
        let mut world = empty(SIZE, &materials, seed);
        world.set_collapse(seed % 3 != 1);
        enclosure.build(&mut world, "wall");
        for side in [&enclosure.inside, &enclosure.outside] {
            scatter(&mut world, side, &cast, random.random_range(0.2..0.9), random);
            launch(&mut world, side, INERT_LOOSE, 40, random);
        }
        let (start, mut has_changed) = (amounts_by_side(&world, "wall"), false);
        watch(&world, 200, |now| {
            assert_eq!(amounts_by_side(now, "wall"), start, "seed {seed}, tick {}", now.tick);
            has_changed |= now.cells != world.cells;
        });
        assert!(has_changed);
    }
}

#[test]
fn a_box_that_falls_sinks_or_rises_lets_nothing_in_or_out() {
    let size = Size { width: 70, height: 130 };
    let mut moved = 0;
    // In the last two, a box jumps further than its wall is thick, with liquid lying on its lid.
    let materials = unbreakable();
    for seed in (0..64).chain([340, 748]) {
        let random = &mut random(seed);
        let top = *[8, 8, 90].choose(random).unwrap();
        let area = Rect { left: 20, top, right: 50, bottom: top + 26 };
        let enclosure =
            Enclosure::random(size, area, EDGES_AND_CORNERS, 2 + seed as u32 % 2, random);
        let wall = if top == 8 { *["stone", "wood"].choose(random).unwrap() } else { "wood" };
        let liquid = *["water", "mercury"].choose(random).unwrap();
        let mut world = empty(size, &materials, seed);
        world.set_collapse(true);
        enclosure.build(&mut world, wall);
        let pool: Vec<_> = enclosure.outside.iter().copied().filter(|at| at.1 >= 70).collect();
        scatter(&mut world, &pool, &[liquid], 1.0, random);
        scatter(&mut world, &enclosure.inside, &["oil", "helium"], random.random(), random);
        // Solids inside sink, float or hang there while it moves.
        let deep = enclosure.deep_inside();
        for _ in 0..seed % 5 {
            let Some(&(x, y)) = deep.choose(random) else { continue };
            let piece = *["steel", "steel", "wax", "wax", "wall"].choose(random).unwrap();
            scatter(&mut world, &[(x, y), (x + 1, y)], &[piece], 1.0, random);
        }
        let loose = enclosure.inside.iter().copied().filter(|&at| !world.is_wall(at));
        let loose: Vec<_> = loose.collect();
        launch(&mut world, &loose, &["oil", "sand"], 20, random);
        launch(&mut world, &enclosure.outside, &[liquid, liquid, "gravel"], 150, random);

        let (start, mut end) = (amounts_by_side(&world, wall), world.clone());
        watch(&world, 200, |now| {
            // A notch in a turned wall can shut in a cell of either side, so only the room counts.
            let [outside, mut shut_in] = amounts_by_side(now, wall);
            let mut parts = regions(size, |at| now.material(at).name != wall);
            parts.sort_by_key(Vec::len);
            let is_stranger = |&at: &Point| start[0].contains_key(&now.material(at).name);
            let has_entered = parts[parts.len() - 2].iter().any(is_stranger);
            let has_left = outside.keys().any(|name| start[1].contains_key(name));
            assert!(!has_entered && !has_left, "seed {seed}:\n{}{}", end.to_text(), now.to_text());
            outside.into_iter().for_each(|(name, n)| *shut_in.entry(name).or_default() += n);
            assert!(
                shut_in == start.iter().flatten().map(|(name, &n)| (name.clone(), n)).collect()
            );
            end = now.clone();
        });
        let top_of = |world: &World| cells_of(world, wall)[0].1;
        moved += u32::from((top_of(&end) - top_of(&world)).abs() > 10);
    }
    assert!(moved > 35, "{moved}");
}

#[test]
fn every_ball_lands_if_its_side_of_the_wall_has_room() {
    for seed in 0..64 {
        let random = &mut random(seed);
        let enclosure = Enclosure::random(SIZE, ROOM, EDGES, 1, random);
        let mut world = empty(SIZE, &Materials::default(), seed);
        enclosure.build(&mut world, "wall");
        // Islands and overhangs hide the last room. They are too far apart to shut any off.
        let deep = enclosure.deep_inside();
        let is_island = |at @ &(x, y): &Point| y % 5 == 0 && x % 9 < 6 && deep.contains(at);
        let (islands, open): (Vec<_>, Vec<_>) =
            enclosure.inside.iter().copied().partition(is_island);
        scatter(&mut world, &islands, &["rock"], 1.0, random);
        scatter(&mut world, &open, INERT_LOOSE, random.random_range(0.5..0.95), random);
        let room = open.iter().filter(|&&at| world.is_free(at)).count();
        launch(&mut world, &open, INERT_LOOSE, room, random);

        let start = amounts_by_side(&world, "wall");
        let mut end = if seed % 8 == 0 { Lockstep::new(&world).leap(400) } else { world };
        while !end.balls.is_empty() {
            assert!(end.tick < 5000, "seed {seed}: {:?}\n{}", end.balls, end.to_text());
            end = later(&end, 20);
        }
        assert!(amounts_by_side(&end, "wall") == start && open.iter().all(|&at| !end.is_free(at)));
    }
}

#[test]
fn a_blast_pushes_no_sand_through_a_wall() {
    let world = picture("#: T = tnt at 300/...../...../00000/0TTT0/0TTT0/0sss0/00000");
    for seed in 0..20 {
        let end = later(&World { seed, ..world.clone() }, 300);
        assert!(amounts_by_side(&end, "wall")[0].is_empty(), "{seed}");
        assert_eq!(count(&end, "sand") + count(&end, "glass"), 3, "{seed}");
    }
}

#[test]
fn a_ball_gets_out_of_the_solid_that_has_closed_over_it_and_passes_no_other() {
    for (rows, landed) in [
        // By the nearest way out, and not through the lid.
        ("...../33333/33.33/33333", "...../33333/33s33/33333"),
        ("33.33/33333/33333/33333", "33s33/33333/33333/33333"),
        ("...../00000/33333/3333.", "...../00000/33333/3333s"),
    ] {
        let mut world = picture(rows);
        launch(&mut world, &[(1, 2)], &["sand"], 1, &mut random(0));
        (world.balls[0].velocity, world.sky.gravity) = ([0; 2], 0);
        assert_eq!(Lockstep::new(&world).check(40).to_text(), picture(landed).to_text());
    }
}
