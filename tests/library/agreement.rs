//! Random worlds and random tables, cell for cell after every tick.

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use sandsweep::{Edits, Materials, Shape, World};

use crate::host::Lockstep;
use crate::worlds::{
    CLASSIC, cases, count, fill, is_conserved, random, random_table, random_world, rect,
};

const EDGE_SIZES: [u32; 8] = [1, 31, 32, 33, 63, 64, 65, 129];

/// Checks every tick, and that something happened.
fn agree(world: &World, ticks: u32) -> World {
    let end = Lockstep::new(world).check(ticks);
    assert!(
        world.width() * world.height() < 200 || end.to_text() != world.to_text(),
        "nothing happened"
    );
    end
}

#[test]
fn classic_materials_agree_at_word_and_block_edges() {
    for (seed, (width, height)) in
        (0..).zip(EDGE_SIZES.iter().flat_map(|&w| EDGE_SIZES.map(|h| (w, h))))
    {
        let world = random_world([width, height], &Materials::default(), CLASSIC, seed);
        let end = Lockstep::new(&world).check(24);
        assert_eq!(end.counts(), world.counts());
        assert!(width == 1 || height == 1 || end.to_text() != world.to_text());
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn classic_materials_agree(width in 2u32..200, height in 2u32..200, seed: u64) {
        let world = random_world([width, height], &Materials::default(), CLASSIC, seed);
        let end = agree(&world, 40);
        prop_assert_eq!(end.counts(), world.counts());
    }
}

#[test]
fn the_tallest_and_the_widest_world_agree() {
    let materials = Materials::default();
    let all: Vec<_> = materials.names().collect();
    for size in [[9, 32768], [32768, 9]] {
        agree(&random_world(size, &materials, CLASSIC, 1), 6);
        agree(&random_world(size, &materials, &all, 2), 6);
    }
    let mut lake = World::new(32768, 40).unwrap();
    fill(&mut lake, "water", rect(1, 3, 32760, 40));
    agree(&lake, 6);
}

/// A dispatch over more than 4,096 tiles takes several rows of workgroups.
#[test]
fn blasts_in_thousands_of_tiles_agree() {
    let mut world = World::new(32768, 288).unwrap();
    for (x, y) in (0..512).flat_map(|strip| (0..9).map(move |band| (64 * strip, 32 * band))) {
        fill(&mut world, "geyser", rect(x + 9, y + 20, 1, 1));
        fill(&mut world, "sand", rect(x + 8, y + 14, 3, 5));
    }
    let end = Lockstep::new(&world).leap(2);
    assert!(count(&end, "sand") < count(&world, "sand") * 3 / 4);
}

#[test]
fn all_built_in_materials_agree() {
    let materials = Materials::default();
    let all: Vec<_> = materials.names().collect();
    let sizes = [(97, 65), (64, 64), (33, 129), (200, 31), (1, 70), (70, 1), (129, 96)];
    for (seed, (width, height)) in (0..).zip(sizes) {
        agree(&random_world([width, height], &materials, &all, seed), 80);
    }
}

#[test]
fn liquids_and_slumping_powders_agree_and_are_conserved() {
    let names = ["water", "oil", "salt_water", "gravel", "rock", "bubble"];
    for seed in 0..4 {
        let world =
            random_world([150 + 1000 * (seed as u32 % 2), 70], &Materials::default(), &names, seed);
        assert!(is_conserved(&world, &agree(&world, 120)));
    }
}

fn agree_on_table(count: usize, reactive: bool, seed: u64) {
    let materials = random_table(count, reactive, seed);
    let names: Vec<_> = materials.names().skip(Materials::default().names().count()).collect();
    for (width, height) in [(131, 70), (40, 100)] {
        let world = random_world([width, height], &materials, &names, seed + u64::from(width));
        assert_eq!(world.counts().len(), count);
        let end = agree(&world, 50);
        assert_eq!(is_conserved(&world, &end), !reactive);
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

/// With empty space, 255 materials take every number of eight bits, and one more needs a ninth.
/// Only inert tables have just so many, since a reactive one adds its loaded cloners.
#[test]
fn worlds_with_255_materials_and_with_one_more_agree() {
    for (count, reactive) in [(255, false), (256, false), (255, true)] {
        agree_on_table(count, reactive, 6);
    }
}

#[test]
fn a_table_of_2000_materials_and_their_loaded_cloners_agrees() {
    agree_on_table(2000, true, 8);
}

#[test]
fn edits_agree_and_bring_new_materials_in() {
    let materials = Materials::default();
    let world = random_world([150, 100], &materials, CLASSIC, 3);
    let mut lockstep = Lockstep::new(&world);
    let mut random = random(5);
    let names = ["empty", "sand", "rock", "water", "gunpowder", "fire", "clone"];
    let handles = names.map(|name| materials.handle(name).unwrap());
    for turn in 0..40 {
        let (mut edits, material) = (Edits::new(), handles[turn / 2 % handles.len()]);
        for nth in turn..turn + 3 {
            let [from, to] =
                [(); 2].map(|()| (random.random_range(-20..170), random.random_range(-20..120)));
            let line = Shape::line(from, to, nth as u32 % 9);
            match nth % 4 {
                0 => edits.paint(line, material),
                1 => edits.place(line, material),
                2 => edits.replace(line, *handles.choose(&mut random).unwrap(), material),
                _ => edits.erase(rect(from.0, from.1, 30, 20)),
            };
        }
        lockstep.edit(&edits);
        lockstep.leap(0);
        lockstep.check(3);
    }
    assert!(lockstep.leap(0).counts().contains_key("water"));
}
