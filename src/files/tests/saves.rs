//! The `.sand` format.

use super::{VERSION_1, VERSION_2, bytes_of, everything, open, resealed, with_sections};
use crate::files::{self, Format};
use crate::systems::heat::TEMPERATURE;
use crate::temperature::Temperature;
use crate::testing::{Lockstep, count, picture};
use crate::world::Star;
use crate::{Materials, World};

#[test]
fn a_save_goes_on_exactly_with_custom_materials_balls_and_stars() {
    let materials =
        Materials::from_toml("[material.ash]\ncolor = '#888'\nkind = 'powder'", "").unwrap();
    let mut world = everything(&materials);
    world.sky.stars.push(Star::new([40.0, 20.0], 30.0));
    let mut lockstep = Lockstep::new(&world);
    let halfway = lockstep.leap(100);
    assert!(count(&halfway, "ash") > 0 && !halfway.balls.is_empty());
    let reopened = open("a.sand", &bytes_of(&halfway, "a.sand")).unwrap();
    assert_eq!(Lockstep::new(&reopened).leap(100).hash(), lockstep.leap(100).hash());
}

#[test]
fn a_version_1_save_opens_whole() {
    let world = open("old.sand", VERSION_1).unwrap();
    assert_eq!((world.size.to_string(), world.tick, world.seed), ("96x54".into(), 40, 7));
    assert_eq!((world.balls.len(), world.sky.stars.len(), count(&world, "ash")), (67, 1, 30));
    assert_eq!(world.hash(), "24f51b85380acacc");
}

#[test]
fn the_hash_covers_the_whole_state() {
    let world = open("old.sand", VERSION_1).unwrap();
    let changes: [fn(&mut World); 8] = [
        |it| it.tick += 1,
        |it| it.seed += 1,
        |it| it.balls[0].velocity[1] += 1,
        |it| it.sky.stars[0].mass += 1,
        |it| it.sky.gravity += 1,
        |it| it.erase(48, 53),
        |it| it.set_temperature((48, 53), Temperature::ROOM.plus(1)),
        |it| it.balls[0].carried = it.balls[0].carried.with(&TEMPERATURE, 1),
    ];
    for change in changes {
        let mut other = world.clone();
        change(&mut other);
        assert_ne!(other.hash(), world.hash());
    }
}

#[test]
fn a_version_2_save_opens_whole() {
    let world = open("new.sand", VERSION_2).unwrap();
    assert_eq!(
        (world.hash().as_str(), &*world.legend),
        ("eebd28b39a95db51", &[('~', "flower".into())][..])
    );
    assert_eq!((world.balls.len(), count(&world, "mud")), (17, 3));
}

#[test]
fn a_save_with_heat_opens_whole() {
    let world = open("hot.sand", include_bytes!("../../../tests/fixtures/heat.sand")).unwrap();
    assert_eq!(
        (world.hash().as_str(), world.temperatures()["heater"].max),
        ("23cace05dd780da7", 1400.0)
    );
    assert!(world.balls.iter().any(|ball| ball.carried.temperature().celsius() > 1000.0));
}

#[test]
fn a_save_keeps_the_built_in_table_that_it_was_written_with() {
    let today = Materials::default();
    let retuned = today.base().replace("viscosity = 0.85", "viscosity = 0.1")
        + "[material.gone]\ncolor = '#123'";
    let materials = Materials::layered(&retuned, "[material.sand]\ndensity = 1", "").unwrap();
    let reopened = open("a.sand", &bytes_of(&everything(&materials), "a.sand")).unwrap();
    assert_eq!(reopened.materials.all(), materials.all());
    let flow_of_lava = |table: &Materials| table.get(table.id("lava").unwrap()).flow;
    assert!(
        flow_of_lava(&reopened.materials) > flow_of_lava(&today) && count(&reopened, "gone") > 0
    );
}

#[test]
fn only_a_world_with_heat_has_a_section_for_it() {
    let has_section = |rows| {
        let mut found = false;
        let look =
            |sections: &mut Vec<([u8; 4], _)>| found = sections.iter().any(|it| &it.0 == b"HEAT");
        with_sections(&bytes_of(&picture(rows), "a.sand"), look);
        found
    };
    assert_eq!(
        ["sw", "#: s = sand at 20/sw", "#: s = sand at 21/sw"].map(has_section),
        [false, false, true]
    );
}

#[test]
fn what_a_later_release_adds_is_skipped_if_it_may_be() {
    let later = with_sections(VERSION_2, |sections| {
        sections.iter_mut().for_each(|(_, contents)| contents.extend(b"more"));
        sections.push((*b"view", vec![1, 2, 3]));
        sections.reverse();
    });
    assert_eq!(open("a.sand", &later).unwrap().hash(), open("a.sand", VERSION_2).unwrap().hash());
}

#[test]
fn damaged_and_newer_saves_are_refused_with_the_cause() {
    let huge = resealed(|contents| {
        contents[..8].copy_from_slice(bytemuck::bytes_of(&[32768u32.to_le(); 2]))
    });
    let with_unknown_key = with_sections(VERSION_2, |sections| {
        let table = &mut sections.iter_mut().find(|(tag, _)| tag == b"TABL").unwrap().1;
        let key = table.windows(6).position(|it| it == b"glow =").unwrap();
        table[key..][..4].copy_from_slice(b"melt");
    });
    for (bytes, cause) in [
        (VERSION_1[..VERSION_1.len() - 9].to_vec(), "cut short"),
        (huge, "too short"),
        (Vec::new(), "not a Sandsweep save"),
        (with_sections(VERSION_2, |sections| _ = sections.remove(0)), "a section is missing"),
        (with_sections(VERSION_2, |sections| sections.push(sections[0].clone())), "comes twice"),
        (
            [&VERSION_2[..8], &[3, 0, 0, 0], &VERSION_2[12..]].concat(),
            "a newer Sandsweep wrote it (format 3",
        ),
        (
            with_sections(VERSION_2, |sections| sections.push((*b"WIND", Vec::new()))),
            "a newer Sandsweep wrote it (it needs the section `WIND`)",
        ),
        (with_unknown_key, "a newer Sandsweep wrote it (built-in materials: line"),
    ] {
        let message = open("bad.sand", &bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_note_travels_beside_the_world() {
    let (folder, world) = (tempfile::tempdir().unwrap(), picture("s"));
    let path = folder.path().join("a.sand");
    for note in [Some("mine"), None] {
        files::atomic::write(&path, |out| files::write_save(&world, note, out)).unwrap();
        assert_eq!(files::read_note(std::fs::File::open(&path).unwrap()).as_deref(), note);
        assert_eq!(World::open(&path, &world.materials).unwrap().hash(), world.hash());
    }
}

#[test]
fn each_format_says_what_it_leaves_out() {
    let mut world = open("old.sand", VERSION_1).unwrap();
    assert_eq!(Format::Save.left_out(&world), None);
    assert!(Format::Png.left_out(&world).unwrap().contains("that air is off"));
    world.set_air(true);
    assert!(
        Format::Png
            .left_out(&world)
            .unwrap()
            .starts_with("a picture leaves out 67 balls and 1 star;")
    );
    assert!(
        Format::Text
            .left_out(&world)
            .unwrap()
            .contains("1 star and what the clones have picked up")
    );
    assert_eq!(Format::Text.left_out(&picture("sc")), None);
    let hot = picture("#: @ = iron at 800/@v");
    assert_eq!([Format::Save, Format::Text].map(|it| it.left_out(&hot)), [None, None]);
    assert!(Format::Png.left_out(&hot).unwrap().contains("temperatures"));
    assert!(
        Format::Text.left_out(&Lockstep::new(&hot).leap(200)).unwrap().contains("temperatures")
    );
}
