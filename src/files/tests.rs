use std::io::{Read, Write};
use std::path::Path;

use image::{DynamicImage, Rgba, RgbaImage};
use proptest::prelude::*;

use super::{Opening, atomic, save};
use crate::engine::Engine;
use crate::testing::{Twins, cases, count, picture, random_world};
use crate::world::{Size, Star};
use crate::{Materials, Result, World};

const VERSION_1: &[u8] = include_bytes!("../../tests/fixtures/version-1.sand");

fn open(name: &str, bytes: &[u8]) -> Result<World> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    World::open(folder.path().join(name), &Materials::default())
}

fn bytes_of(world: &World, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    world.save(folder.path().join(name)).unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

fn everything(materials: &Materials) -> World {
    random_world(
        Size { width: 97, height: 65 },
        materials,
        &materials.names().collect::<Vec<_>>(),
        5,
    )
}

/// A save whose body has been changed and then checksummed, as only malice or a bug would.
fn resealed(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = Vec::new();
    flate2::read::ZlibDecoder::new(&VERSION_1[12..]).read_to_end(&mut body).unwrap();
    change(&mut body);
    let mut encoder =
        flate2::write::ZlibEncoder::new(VERSION_1[..12].to_vec(), flate2::Compression::fast());
    encoder.write_all(&body).unwrap();
    let (bytes, mut crc) = (encoder.finish().unwrap(), flate2::Crc::new());
    crc.update(&bytes);
    [bytes, crc.sum().to_le_bytes().into()].concat()
}

#[test]
fn text_as_people_type_it_gives_the_same_world() {
    let utf16: Vec<u8> =
        "\u{feff}.s.\n...\nrb.\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        &b".s.\r\n...\r\nrb.\r\n"[..],
        "\u{feff}# Title\n\n S \n\nRB\n\n".as_bytes(),
        b".s.\n#note\n.\nrb",
        &utf16,
    ] {
        assert_eq!(open("scene.TXT", text).unwrap().hash(), picture(".s./.../rb.").hash());
    }
}

#[test]
fn bad_text_is_refused_with_its_place() {
    let message =
        |text: &str| World::from_text(text, &Materials::default()).unwrap_err().to_string();
    assert!(message("# Title\n...\n.s?").contains("line 3: column 3: unknown character '?'"));
    assert!(message("# Title\n\n").contains("no grid"));
    assert!(message(&".".repeat(32769)).contains("at most 32768"));
}

#[test]
fn a_save_goes_on_exactly_with_custom_materials_balls_and_stars() {
    let materials =
        Materials::from_toml("[material.ash]\ncolor = '#888'\nkind = 'powder'", "").unwrap();
    let mut world = everything(&materials);
    world.sky.stars.push(Star::new([40.0, 20.0], 30.0));
    let mut twins = Twins::new(&world);
    let halfway = twins.leap(100);
    assert!(count(&halfway, "ash") > 0 && !halfway.balls.is_empty());
    let reopened = open("a.sand", &bytes_of(&halfway, "a.sand")).unwrap();
    assert_eq!(Twins::new(&reopened).leap(100).hash(), twins.leap(100).hash());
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
    let changes: [fn(&mut World); 6] = [
        |it| it.tick += 1,
        |it| it.seed += 1,
        |it| it.balls[0].velocity[1] += 1,
        |it| it.sky.stars[0].mass += 1,
        |it| it.sky.gravity += 1,
        |it| it.erase(48, 53),
    ];
    for change in changes {
        let mut other = world.clone();
        change(&mut other);
        assert_ne!(other.hash(), world.hash());
    }
}

#[test]
fn damaged_saves_are_refused_with_the_cause() {
    let huge =
        resealed(|body| body[..8].copy_from_slice(bytemuck::bytes_of(&[32768u32.to_le(); 2])));
    let newer = [&VERSION_1[..8], &[2, 0, 0, 0], &VERSION_1[12..]].concat();
    let cut = &VERSION_1[..VERSION_1.len() - 9];
    for (bytes, cause) in
        [(cut, "cut short"), (&newer, "newer"), (&huge, "too short"), (b"", "not a Sandsweep save")]
    {
        let message = open("bad.sand", bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sand");
    std::fs::write(&path, "old").unwrap();
    let full_disk = |out: &mut atomic::Draft| {
        out.write_all(&[0; 100_000]).and(Err(std::io::ErrorKind::StorageFull.into()))
    };
    assert!(atomic::write(&path, full_disk).is_err());
    assert_eq!(
        (std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".into(), 1)
    );
}

#[test]
fn our_own_png_comes_back_as_the_same_cells() {
    let world = everything(&Materials::default());
    assert_eq!(open("a.png", &bytes_of(&world, "a.png")).unwrap().cells, world.cells);
}

fn encoded(picture: &DynamicImage, name: &str) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::from_path(Path::new(name)).unwrap()).unwrap();
    bytes.into_inner()
}

#[test]
fn ordinary_pictures_become_worlds_by_nearest_colour() {
    let stripes = [[0x25, 0x75, 0xd5, 255], [0x66, 0x6a, 0x75, 255], [0, 0, 0, 0]];
    let rgba =
        DynamicImage::from(RgbaImage::from_fn(48, 16, |x, _| Rgba(stripes[x as usize / 16])));
    let materials_in = |name: &str, bytes: &[u8]| {
        let world = open(name, bytes).unwrap();
        [8, 24, 40].map(|x| world.material_at(x, 8).unwrap_or("empty").to_owned())
    };
    for (picture, name) in [
        (rgba.clone(), "a.png"),
        (rgba.to_rgba16().into(), "a.png"),
        (rgba.to_rgb8().into(), "a.jpg"),
    ] {
        assert_eq!(materials_in(name, &encoded(&picture, name)), ["water", "rock", "empty"]);
    }
    assert_eq!(
        materials_in("a.png", &encoded(&rgba.to_luma_alpha8().into(), "a.png"))[1..],
        ["rock", "empty"]
    );
    let interlaced_palette = include_bytes!("../../tests/fixtures/interlaced-palette.png");
    assert_eq!(materials_in("a.png", interlaced_palette), ["water", "rock", "empty"]);
}

#[test]
fn a_large_photo_is_scaled_to_fit() {
    let photo = encoded(&DynamicImage::new_rgb8(8192, 64), "a.png");
    assert_eq!(open("a.png", &photo).unwrap().size.to_string(), "4096x32");
}

fn mutate(bytes: &mut Vec<u8>, changes: &[(usize, u8)]) {
    for &(place, value) in changes {
        // Most of the structure is near the two ends.
        let (length, near) = (bytes.len(), place / 3 % 400);
        bytes[[place, near, length.saturating_sub(near + 1)][place % 3] % length] = value;
    }
    if changes[0].1 < 32 {
        bytes.truncate(changes[0].0 % bytes.len());
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_mutated_save_is_refused_or_runs(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = VERSION_1.to_vec();
        mutate(&mut bytes, &changes);
        prop_assert!(bytes == VERSION_1 || save::read(&bytes[..], "a", &|_| Ok(())).is_err());
        if let Ok(world) = save::read(&resealed(|body| mutate(body, &changes))[..], "a", &|_| Ok(())) {
            prop_assert!(crate::cpu::CpuEngine::new(world).step(3).is_ok());
        }
    }

    #[test]
    fn other_mutated_files_give_a_world_or_a_one_line_error(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4), kind in 0..4usize) {
        let (world, materials) = (picture("sw.r/bbn3"), Materials::default());
        let mut bytes = match kind {
            0 => bytes_of(&world, "a.png"),
            1 => encoded(&DynamicImage::new_rgb8(9, 9), "a.jpg"),
            2 => bytes_of(&world, "a.txt"),
            _ => include_bytes!("../../assets/materials.toml").to_vec(),
        };
        mutate(&mut bytes, &changes);
        let opening = Opening { materials: &materials, picture_bounds: None, admit: &|_| Ok(()) };
        let error = match kind {
            0 | 1 => super::picture::read(std::io::Cursor::new(bytes), "a", &opening).err(),
            2 => super::text::read(&bytes[..], "a", &opening).err(),
            _ => Materials::from_toml(&String::from_utf8_lossy(&bytes), "a").err(),
        };
        prop_assert!(error.is_none_or(|error| !error.to_string().contains('\n')));
    }
}
