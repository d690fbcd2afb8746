use proptest::prelude::*;

use super::*;
use crate::testing::{cases, later, picture};
use crate::{Materials, World};

fn packed(world: &World) -> Vec<u8> {
    pack(world, 50_000).unwrap()
}

fn opened(packed: Vec<u8>) -> Result<World> {
    World::from_bytes(&unpack(packed, "it")?)
}

fn resealed(mut packed: Vec<u8>, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    packed.truncate(packed.len() - 4);
    change(&mut packed);
    let mut checksum = flate2::Crc::new();
    checksum.update(&packed);
    [packed, checksum.sum().to_le_bytes().into()].concat()
}

#[test]
fn the_frozen_tables_are_as_links_expect_them() {
    let hash = |table: &str| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(table.as_bytes()));
    assert_eq!(FROZEN_TABLES.map(hash), ["d05937bc73577cca"]);
}

#[test]
fn another_built_in_table_comes_back_whole_and_costs_only_its_changes() {
    let with_base =
        |base: &str| World::from_text("sw", &Materials::layered(base, "", "").unwrap()).unwrap();
    let changed = FROZEN_TABLES[0].replace("#2470cf", "#123456") + "[material.new]\ncolor = '#888'";
    let first_release = Materials::of_first_release("", "").unwrap();
    for base in [&changed, first_release.base()] {
        assert!(opened(packed(&with_base(base))).unwrap().materials.base() == base);
    }
    let [before, after] = [FROZEN_TABLES[0], &changed].map(|base| packed(&with_base(base)).len());
    assert!((before + 1..before + 100).contains(&after), "{before}, and then {after}");
}

#[test]
fn a_later_format_or_table_is_called_that() {
    for place in [0, 1] {
        let later = resealed(packed(&picture("sw")), |bytes| bytes[place] += 1);
        assert!(opened(later).unwrap_err().to_string().contains("a newer Sandsweep"));
    }
}

#[test]
fn a_large_world_that_is_nearly_empty_is_small() {
    let mut world = World::new(2048, 2048).unwrap();
    world.place(1000, 1000, "lava").unwrap();
    let packed = packed(&world);
    assert!(packed.len() < 600, "{}", packed.len());
    assert_eq!(opened(packed).unwrap().hash(), world.hash());
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_changed_byte_is_refused_and_nothing_panics(place: usize, flips in 1..=255u8) {
        let mut bytes = packed(&later(&picture("vw.s/i.f."), 2));
        let place = place % (bytes.len() - 4);
        if let Ok(world) = opened(resealed(bytes.clone(), |bytes| bytes[place] ^= flips)) {
            prop_assert_eq!(world.cells.len(), world.size.cells());
        }
        bytes[place] ^= flips;
        prop_assert!(opened(bytes).is_err());
    }

    #[test]
    fn any_ball_comes_back(gravity: i32, ball: [u8; 31]) {
        let section = [&1u32.to_le_bytes()[..], &ball].concat();
        let launches = launches::from_balls(&section, gravity).unwrap();
        prop_assert_eq!(launches::to_balls(&launches), Some(section));
    }

    #[test]
    fn a_difference_gives_the_new_text(old in "(a long line, it is\n|other\n|x){0,30}", new in "(a long line, it is\n|other\n|é){0,30}") {
        let (old, new) = (old.as_bytes(), new.as_bytes());
        let pieces = difference::between(old, new);
        prop_assert_eq!(difference::apply(old, &pieces, new.len()), Some(new.to_vec()));
    }
}
