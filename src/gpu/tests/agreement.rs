//! Random worlds and random tables, cell for cell after every tick.

use std::fmt::Write;

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::cpu::CpuEngine;
use crate::cpu::textbook::CpuTextbook;
use crate::engine::Engine;
use crate::gpu::passes::Tuning;
use crate::gpu::{GpuEngine, GpuTextbook};
use crate::testing::{Lockstep, cases, gpu, placing, random, random_world, rect};
use crate::world::shapes::{self, Tip};
use crate::world::{Edit, Over, Size};
use crate::{Materials, World};

const CLASSIC: &[&str] = &["sand", "rock", "bubble"];
const EDGE_SIZES: [u32; 8] = [1, 31, 32, 33, 63, 64, 65, 129];

fn size(width: u32, height: u32) -> Size {
    Size::new(width, height).unwrap()
}

/// Checks every tick, and that something happened.
fn agree(world: &World, ticks: u64, tuning: Tuning) -> World {
    let gpu = GpuEngine::tuned(&gpu(), world, tuning).unwrap();
    let end = Lockstep { gpu, cpu: CpuEngine::new(world.clone()) }.check(ticks);
    assert!(world.size.cells() < 200 || end.cells != world.cells, "nothing happened");
    end
}

/// A world in which all of `names` are present, so that one set of kernels serves every case.
fn world_of(size: Size, materials: &Materials, names: &[&str], seed: u64) -> World {
    let mut world = random_world(size, materials, names, seed);
    for (n, name) in (0..).zip(names) {
        world.put((n % size.width as i32, n / size.width as i32), materials.id(name).unwrap());
    }
    world
}

#[test]
fn classic_materials_agree_at_word_and_block_edges() {
    for (seed, (width, height)) in
        (0..).zip(EDGE_SIZES.iter().flat_map(|&w| EDGE_SIZES.map(|h| (w, h))))
    {
        let world = world_of(size(width, height), &Materials::default(), CLASSIC, seed);
        let end = Lockstep::new(&world).check(24);
        assert_eq!(end.counts(), world.counts());
        assert!(width == 1 || height == 1 || end.cells != world.cells);
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn classic_materials_agree(width in 2u32..200, height in 2u32..200, seed: u64, for_hardware: bool) {
        let world = world_of(size(width, height), &Materials::default(), CLASSIC, seed);
        let end = agree(&world, 40, if for_hardware { Tuning::HARDWARE } else { Tuning::SOFTWARE });
        prop_assert_eq!(end.counts(), world.counts());
    }

    #[test]
    fn the_textbook_rule_agrees(width in 1u32..150, height in 1u32..150, seed: u64) {
        let world = random_world(size(width, height), &Materials::default(), CLASSIC, seed);
        let (mut on_gpu, mut on_cpu) = (GpuTextbook::new(&gpu(), &world).unwrap(), CpuTextbook(world.clone()));
        for _ in 0..20 {
            on_gpu.step(1).and(on_cpu.step(1)).unwrap();
            prop_assert_eq!(on_gpu.read().unwrap().difference(&on_cpu.0), None);
        }
        prop_assert_eq!(on_cpu.0.counts(), world.counts());
        prop_assert!(width < 8 || height < 8 || on_cpu.0.cells != world.cells);
    }
}

#[test]
fn the_tallest_and_the_widest_world_agree() {
    let materials = Materials::default();
    let all: Vec<_> = materials.names().collect();
    for size in [size(9, 32768), size(32768, 9)] {
        agree(&world_of(size, &materials, CLASSIC, 1), 6, Tuning::SOFTWARE);
        agree(&world_of(size, &materials, &all, 2), 6, Tuning::SOFTWARE);
    }
    let mut lake = World::new(32768, 40).unwrap();
    lake.apply(&placing(&lake, "water", rect(1, 3, 32760, 40)));
    agree(&lake, 6, Tuning::SOFTWARE);
}

#[test]
fn all_built_in_materials_agree() {
    let materials = Materials::default();
    let all: Vec<_> = materials.names().collect();
    let sizes = [(97, 65), (64, 64), (33, 129), (200, 31), (1, 70), (70, 1), (129, 96)];
    for tuning in [Tuning::SOFTWARE, Tuning::HARDWARE] {
        for (seed, (width, height)) in (0..).zip(sizes) {
            agree(&world_of(size(width, height), &materials, &all, seed), 80, tuning);
        }
    }
}

#[test]
fn liquids_and_slumping_powders_agree_and_are_conserved() {
    let names = ["water", "oil", "salt_water", "fine_sand", "rock", "bubble"];
    for seed in 0..4 {
        let world =
            world_of(size(150 + 1000 * (seed as u32 % 2), 70), &Materials::default(), &names, seed);
        assert_eq!(agree(&world, 120, Tuning::SOFTWARE).counts(), world.counts());
    }
}

/// `count` materials that draw on every key, with reactions only if `reactive`.
fn random_table(count: usize, reactive: bool, seed: u64) -> Materials {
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
    Materials::from_toml(&toml, "random").unwrap()
}

fn agree_on_table(count: usize, reactive: bool, seed: u64) {
    let materials = random_table(count, reactive, seed);
    let names: Vec<_> = materials.names().skip(Materials::default().names().count()).collect();
    let tuning = [Tuning::HARDWARE, Tuning::SOFTWARE][seed as usize % 2];
    for (width, height) in [(131, 70), (40, 100)] {
        let world = world_of(size(width, height), &materials, &names, seed + u64::from(width));
        let end = agree(&world, 50, tuning);
        assert_eq!(end.counts() == world.counts(), !reactive);
    }
}

#[test]
fn random_move_lists_agree_and_are_conserved() {
    (0..3).for_each(|seed| agree_on_table(9, false, seed));
}

#[test]
fn random_reactions_agree() {
    (3..5).for_each(|seed| agree_on_table(12, true, seed));
}

#[test]
fn a_table_of_255_materials_agrees() {
    agree_on_table(255 - Materials::default().names().count(), true, 6);
}

#[test]
fn edits_agree_and_bring_new_materials_in() {
    let materials = Materials::default();
    let world = world_of(size(150, 100), &materials, CLASSIC, 3);
    let mut lockstep = Lockstep::new(&world);
    let mut random = random(5);
    let ids = ["empty", "sand", "rock", "water", "gunpowder", "fire", "clone"]
        .map(|name| materials.id(name).unwrap());
    for turn in 0..40 {
        let [from, to] =
            [(); 2].map(|()| (random.random_range(-20..170), random.random_range(-20..120)));
        let mask =
            shapes::stroke(from, to, Tip { radius: turn % 9, square: turn % 2 == 0 }, world.size);
        let over = [Over::Anything, Over::Only(0), Over::Only(*ids.choose(&mut random).unwrap())]
            [turn as usize % 3];
        lockstep
            .edit(&Edit::Paint { mask, material: ids[turn as usize / 2 % ids.len()], over })
            .unwrap();
        lockstep.check(0);
        lockstep.check(3);
    }
    let end = lockstep.check(0);
    assert!(end.counts().contains_key("water"));
    assert_eq!(lockstep.gpu.census().unwrap()[1..], end.census()[1..]);
    let corner = lockstep.gpu.read_rect(rect(70, 37, 2, 30)).unwrap();
    assert_eq!(
        corner,
        shapes::rectangle(rect(70, 37, 2, 30), end.size)
            .points()
            .map(|at| end[at])
            .collect::<Vec<_>>()
    );
}
