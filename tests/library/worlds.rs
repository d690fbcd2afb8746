//! Making and looking at worlds with the public API. The unit tests share this file.

use std::fmt::Write;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::{Backend, Edits, Materials, Shape, Simulation, World};

pub const CLASSIC: &[&str] = &["sand", "rock", "bubble"];

pub fn random(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The same cases on every run.
pub fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// A world from rows separated by `/`.
pub fn picture(rows: &str) -> World {
    World::from_text(&rows.replace('/', "\n"), &Materials::default()).unwrap()
}

/// Left, top, width and height.
pub fn rect(left: i32, top: i32, width: i32, height: i32) -> Shape {
    Shape::rectangle((left, top), (width as u32, height as u32))
}

/// Fills the empty cells of a shape.
pub fn fill(world: &mut World, material: &str, shape: Shape) {
    assert_ne!(material, "empty", "that would erase nothing");
    world.edit(Edits::new().place(shape, world.materials().handle(material).unwrap())).unwrap();
}

pub fn count(world: &World, material: &str) -> u64 {
    world.counts().get(material).copied().unwrap_or(0)
}

/// Whether no material has gained a cell, and what any has lost is in flight.
pub fn is_conserved(start: &World, end: &World) -> bool {
    let total = |world: &World| world.counts().values().sum::<u64>() + world.ball_count() as u64;
    total(end) == total(start) && end.counts().iter().all(|(name, &n)| n <= count(start, name))
}

/// In row order.
pub fn points(world: &World) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = world.width() as i32;
    (0..world.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Rectangles and speckles of `names`, so that there are both bodies and loose grains. All of them
/// are present.
pub fn random_world(sides: [u32; 2], materials: &Materials, names: &[&str], seed: u64) -> World {
    let empty = World::with_materials(sides[0], sides[1], materials).unwrap();
    // Seams and the checkerboard go by the tick.
    let mut waiting = Simulation::new(empty, Backend::Cpu).unwrap();
    let mut world = waiting.step(seed % 64).and_then(|()| waiting.read()).unwrap();
    world.set_seed(seed);
    let (mut random, mut edits) = (random(seed), Edits::new());
    let handles: Vec<_> = names.iter().map(|name| materials.handle(name).unwrap()).collect();
    for _ in 0..sides[0] * sides[1] / 400 {
        let [x, y] = sides.map(|side| random.random_range(0..side as i32));
        let area = rect(x, y, random.random_range(1..20), random.random_range(1..40));
        edits.place(area, *handles.choose(&mut random).unwrap());
    }
    let speckle = random.random_range(0.02..0.5);
    for (n, at) in points(&world).enumerate() {
        let chance = random.random_bool(speckle).then(|| handles.choose(&mut random)).flatten();
        if let Some(&material) = handles.get(n).or(chance) {
            edits.paint(Shape::cell(at), material);
        }
    }
    world.edit(&edits).unwrap();
    world
}

/// `count` materials that draw on every key but those of heat, with reactions only if `reactive`.
pub fn random_table(count: usize, reactive: bool, seed: u64) -> Materials {
    Materials::from_toml(&random_entries(count, reactive, seed), "random").unwrap()
}

pub fn random_entries(count: usize, reactive: bool, seed: u64) -> String {
    let mut random = random(seed);
    let mut toml = String::new();
    for n in 0..count {
        let mut moves = Vec::new();
        for (row, straight) in [("up-", "up"), ("", ""), ("down-", "down")] {
            let sides: &[&str] =
                if random.random_bool(0.4) { &["either"] } else { &["left", "right"] };
            moves.extend(sides.iter().map(|side| format!("{row}{side}")));
            moves.extend((!straight.is_empty()).then(|| straight.to_owned()));
        }
        moves.shuffle(&mut random);
        moves.truncate(if n < 8 { 8 - n } else { random.random_range(0..3) });
        let kind = *["solid", "powder", "liquid", "gas"].choose(&mut random).unwrap();
        let (corners, density) = (random.random_bool(0.5), random.random_range(1..20));
        _ = writeln!(
            toml,
            "[material.m{n}]\ncolor = '#808080'\nkind = '{kind}'\nmoves = {moves:?}\ncorner_rule = {corners}"
        );
        _ = writeln!(
            toml,
            "density = {density}\ngroups = ['g{}']\nindestructible = {}",
            n % 3,
            n % 7 == 6
        );
        if kind != "gas" && random.random_bool(0.6) {
            _ = writeln!(toml, "flow = {}", random.random_range(0.2..1.0));
        }
        if n % 3 == 1 && n < 24 {
            _ = writeln!(toml, "activity = {}", random.random_range(0.2..1.0));
        }
        if n % 5 == 3 && seed % 2 == 1 {
            _ = writeln!(toml, "speed = {}", 2 + (n + seed as usize) % 7);
        }
        if n % 2 == 0 && n < 12 {
            let weights: Vec<_> = moves
                .iter()
                .take(3)
                .map(|step| format!("{step} = {}", random.random_range(1..9)))
                .collect();
            _ = writeln!(toml, "first_try = {{ {} }}", weights.join(", "));
        }
        if reactive {
            let [a, b, c] = [(); 3].map(|()| format!("'m{}'", random.random_range(0..count)));
            let side = ["above", "below", "beside"][n % 3];
            _ = writeln!(
                toml,
                "reactions = [{{ with = 'g{}', except = {a}, becomes = {b}, chance = 0.02 }},",
                n % 2
            );
            _ = writeln!(
                toml,
                "{{ with = [{a}, 'empty'], side = '{side}', becomes = 'empty', other_becomes = {c}, chance = 0.03 }}]"
            );
            let extra = match n {
                2 => "clones = { chance = 0.1 }".to_owned(),
                3 => "blast = { radius = 5, speed = 3, chance = 0.1 }".to_owned(),
                _ if n % 4 == 0 => format!(
                    "decay = [{{ into = {a}, chance = 0.01 }}, {{ into = 'empty', chance = 0.01 }}]"
                ),
                _ if n % 4 == 1 => format!("emits = {{ material = {b}, chance = 0.05 }}"),
                _ => "absorbs = { material = 'liquids', chance = 0.1 }".to_owned(),
            };
            _ = writeln!(toml, "{extra}");
        }
    }
    toml
}
