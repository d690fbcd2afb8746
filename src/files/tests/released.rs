//! Files that the first release wrote or read, and its answers. None of these values may change.

use crate::engine::Engine;
use crate::testing::{Lockstep, count};
use crate::textbook::CpuTextbook;
use crate::{Materials, World};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/first-release");

fn own_materials() -> Materials {
    Materials::open(format!("{FOLDER}/own.toml")).unwrap()
}

fn fixture(name: &str, materials: &Materials) -> World {
    World::open(format!("{FOLDER}/{name}"), materials).unwrap()
}

#[test]
fn sand_rock_and_bubbles_keep_their_rule_to_the_bit() {
    let saved = fixture("mix.sand", &Materials::default());
    let mut today = saved.clone();
    today.remap(&Materials::default()).unwrap();
    for world in [saved, today] {
        let mut lockstep = Lockstep::new(&world);
        assert_eq!(
            [1, 9, 90, 300].map(|ticks| lockstep.leap(ticks).hash()),
            ["f121bc5af25b1fe0", "1d0a95c8d0c1ec45", "757c34609c671662", "a73b02da499cfe1f"]
        );
        let mut textbook = CpuTextbook(world);
        assert_eq!(
            textbook.step(50).and_then(|()| textbook.read()).unwrap().hash(),
            "7aa19a58ea7bd98f"
        );
    }
    for (scene, hash) in [
        ("rain", "ff2bfe0cc500d9e8"),
        ("slab", "8b1a3efca077e1b4"),
        ("piles", "74a5e9bf28244865"),
        ("mix", "78c888fc51ded8ac"),
    ] {
        let world = World::scene(scene, 300, 150, 3, &Materials::default()).unwrap();
        assert_eq!(Lockstep::new(&world).leap(120).hash(), hash, "{scene}");
    }
}

#[test]
fn its_materials_file_defines_the_same_materials() {
    let world = World::from_text(".%%%..%\n.......\n..@....\n+.+..++", &own_materials()).unwrap();
    assert_eq!(Lockstep::new(&world).check(9).hash(), "038cda16208b3cb2");
}

#[test]
fn its_pictures_come_back_as_the_same_cells_whatever_the_colours_are_now() {
    let (today, own) = (Materials::default(), own_materials());
    let repainted =
        format!("[material.first]\ncolor = '#c4923f'\n{}", today.base().replace("\"#e", "\"#3"));
    for base in [today.base(), &repainted] {
        let table = |source| Materials::layered(base, source, "").unwrap();
        // Its lava, fire and ice now start at their own temperatures.
        let cells =
            World { fields: Default::default(), ..fixture("all.png", &table(own.source())) };
        assert_eq!(cells.hash(), "6f071fdd79d2e826");
        assert_eq!(fixture("grown.png", &table("")).hash(), "4e84975f63ac72ef");
    }
}

#[test]
fn its_saves_keep_its_table_until_they_are_given_todays() {
    let mut world = fixture("lava.sand", &Materials::default());
    let frozen = xxhash_rust::xxh3::xxh3_64(world.materials.base().as_bytes());
    assert_eq!(format!("{frozen:016x}"), "4efc492ae3f111e5");
    let own = own_materials().over_base_of(&world.materials);
    world.remap(&own).unwrap();
    assert_eq!(count(&Lockstep::new(&world).leap(200), "grass"), 4);
    world.remap(&own.updated().unwrap().unwrap()).unwrap();
    assert_eq!(count(&Lockstep::new(&world).leap(200), "grass"), 0);
    assert!(world.materials.id("mud").is_ok() && world.materials.updated().unwrap().is_none());
}
