//! Our own pictures, and other people's.

use std::cell::RefCell;

use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage};

use super::{bytes_of, encoded, everything, open};
use crate::files::{self, Opening};
use crate::testing::count;
use crate::{Materials, World};

#[test]
fn our_own_png_comes_back_as_the_same_cells() {
    let world = everything(&Materials::default());
    assert_eq!(open("a.png", &bytes_of(&world, "a.png")).unwrap().cells, world.cells);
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
        (rgba.to_rgb8().into(), "a.JFIF"),
        (rgba.to_rgb8().into(), "a.bmp"),
        (rgba.clone(), "a.gif"),
        (rgba.clone(), "a.webp"),
    ] {
        assert_eq!(materials_in(name, &encoded(&picture, name)), ["water", "rock", "empty"]);
    }
    assert_eq!(
        materials_in("a.png", &encoded(&rgba.to_luma_alpha8().into(), "a.png"))[1..],
        ["rock", "empty"]
    );
    assert_eq!(materials_in("a.jpg", &encoded(&rgba, "a.webp")), ["water", "rock", "empty"]);
    let interlaced_palette = include_bytes!("../../../tests/fixtures/interlaced-palette.png");
    assert_eq!(materials_in("a.png", interlaced_palette), ["water", "rock", "empty"]);
}

#[test]
fn a_large_photo_is_scaled_to_fit() {
    let photo = encoded(&DynamicImage::new_rgb8(8192, 64), "a.png");
    assert_eq!(open("a.png", &photo).unwrap().size.to_string(), "4096x32");
}

#[test]
fn our_own_png_outlives_new_colours_and_tells_of_a_missing_material() {
    let own = "[material.sand]\ncolor = '#e2380a'\n[material.putty]\ncolor = '#888'";
    let world = everything(&Materials::from_toml(own, "").unwrap());
    let (today, warnings) = (Materials::default(), RefCell::new(String::new()));
    let opening = Opening { warn: &|it| *warnings.borrow_mut() += &it, ..Opening::new(&today) };
    let read =
        files::picture::read(std::io::Cursor::new(bytes_of(&world, "a.png")), "a.png", &opening)
            .unwrap();
    assert!(count(&world, "sand") > 0 && warnings.borrow().contains("stand in for putty"));
    let pairs = world.cells.iter().zip(&read.cells);
    assert!(
        pairs.filter(|(old, _)| world.materials.get(old.id()).name != "putty").all(|(a, b)| a == b)
    );
}

/// A ring of `ink` round a disc of `paint`, with smooth edges.
fn drawing(paper: [u8; 3], ink: [u8; 3], paint: [u8; 3]) -> DynamicImage {
    let large =
        RgbImage::from_fn(400, 400, |x, y| match (x as f32 - 200.0).hypot(y as f32 - 200.0) {
            ..60.0 => Rgb(paint),
            150.0..166.0 => Rgb(ink),
            _ => Rgb(paper),
        });
    DynamicImage::from(large).resize(100, 100, image::imageops::CatmullRom)
}

fn names(world: &World) -> Vec<String> {
    world.counts().into_keys().collect()
}

#[test]
fn a_plain_background_is_empty_and_ink_is_rock() {
    let (white, black, blue) = ([255; 3], [0; 3], [30, 110, 230]);
    for (paper, ink) in
        [(white, black), ([245, 235, 205], [20, 30, 110]), (black, white), ([250, 200, 60], black)]
    {
        for name in ["a.png", "a.jpg"] {
            let world = open(name, &encoded(&drawing(paper, ink, blue), name)).unwrap();
            let across = [2, 10, 25, 50].map(|x| world.material_at(x, 50));
            assert_eq!(across, [None, Some("rock"), None, Some("water")], "{paper:?} {name}");
            assert_eq!(names(&world), ["rock", "water"], "{paper:?} {name}");
        }
    }
    let on_glass = RgbaImage::from_fn(9, 9, |x, _| Rgba([0, 0, 0, if x == 4 { 255 } else { 0 }]));
    assert_eq!(count(&open("a.png", &encoded(&on_glass.into(), "a.png")).unwrap(), "rock"), 9);
    let maze =
        RgbImage::from_fn(9, 9, |x, y| Rgb(if x % 4 == 0 || y == 0 { black } else { white }));
    let maze = open("a.png", &encoded(&maze.into(), "a.png")).unwrap();
    assert_eq!([0, 1].map(|x| maze.material_at(x, 4)), [Some("rock"), None]);
}

fn painted(color_at: impl Fn(u32, u32) -> [u8; 3]) -> World {
    let picture = RgbImage::from_fn(200, 200, |x, y| Rgb(color_at(x, y)));
    open("a.png", &encoded(&picture.into(), "a.png")).unwrap()
}

#[test]
fn deep_ground_a_shadow_and_a_thin_pen_do_not_mislead() {
    let ground = painted(|_, y| [if y < 45 { 255 } else { 0 }; 3]);
    assert_eq!((count(&ground, "rock"), ground.material_at(0, 0)), (200 * 155, None));

    let shaded = painted(|x, y| {
        let shade = if y == 20 {
            0.1
        } else if (80..120).contains(&x) && y > 100 {
            0.6
        } else {
            1.0
        };
        [((235.0 - 0.55 * x as f32) * shade) as u8; 3]
    });
    assert_eq!(shaded.counts(), [("rock".into(), 200 + 40 * 99)].into());

    let pen = painted(|x, y| {
        let cover = (1.5 - (y as f32 - 0.25 * x as f32 - 50.0).abs()).clamp(0.0, 1.0);
        [20.0, 20.0, 200.0].map(|ink| (255.0 + cover * (ink - 255.0)) as u8)
    });
    assert_eq!(names(&pen), ["rock"]);
    let sprite = painted(|x, y| if (x, y) == (9, 9) { [30, 110, 230] } else { [255; 3] });
    assert_eq!(sprite.counts(), [("water".into(), 1)].into());
}

#[test]
fn our_own_png_is_recognised_after_an_editor_has_saved_it() {
    let world = everything(&Materials::default());
    let mut picture = image::load_from_memory(&bytes_of(&world, "a.png")).unwrap().into_rgb8();
    picture.put_pixel(0, 0, Rgb([255, 60, 0]));
    let read = open("a.png", &encoded(&picture.into(), "a.png")).unwrap();
    assert!(count(&read, "lava") > 0 && read.cells[1..] == world.cells[1..]);
    assert!(!read.material((0, 0)).is_in("hot"));
}

#[test]
fn nothing_hot_corrosive_explosive_or_endless_is_guessed() {
    let materials = Materials::default();
    let shades: Vec<_> = materials.all().iter().map(|it| it.look.shade(0)).collect();
    for margin in [0, 200] {
        let every_color = RgbImage::from_fn(64 + margin, 65, |x, y| match (x, y) {
            (64.., _) => Rgb([255; 3]),
            (_, 64) => Rgb(shades[x as usize % shades.len()]),
            _ => Rgb([x % 16, y % 16, x / 16 + y / 16 * 4].map(|level| level as u8 * 17)),
        });
        let found = names(&open("a.png", &encoded(&every_color.into(), "a.png")).unwrap());
        let harmful = "lava fire ember burning_oil spark blast acid gunpowder gas fuse spout clone drain geyser";
        assert!(
            !found.is_empty() && !harmful.split(' ').any(|it| found.contains(&it.into())),
            "{found:?}"
        );
        assert!(margin > 0 || found.len() > 15);
    }
}

#[test]
fn a_picture_that_is_cut_short_is_never_read_wrongly() {
    let picture = drawing([255; 3], [0; 3], [200, 0, 0]).thumbnail(24, 24);
    for name in ["a.jpg", "a.png", "a.gif", "a.bmp", "a.webp"] {
        let mut bytes = encoded(&picture, name);
        if name == "a.jpg" {
            // As a camera's thumbnail does, this segment holds an end marker.
            bytes.splice(2..2, [0xff, 0xe5, 0, 4, 0xff, 0xd9]);
        }
        let whole = open(name, &bytes).unwrap().cells;
        for length in (0..bytes.len()).rev().step_by(7) {
            assert!(
                !open(name, &bytes[..length]).is_ok_and(|it| it.cells != whole),
                "{name} at {length}"
            );
        }
        bytes.extend(b"a phone's video");
        assert_eq!(open(name, &bytes).unwrap().cells, whole);
    }
}

#[test]
fn a_pictures_own_material_is_not_taken_for_the_built_in_one_of_that_name() {
    let own = Materials::from_toml("[material.clay]\ncolor = '#123456'", "").unwrap();
    let mut world = World::with_materials(1, 1, &own).unwrap();
    world.place(0, 0, "clay").unwrap();
    for (materials, is_missing) in [(own, false), (Materials::default(), true)] {
        let warnings = std::cell::RefCell::new(String::new());
        let warn = |warning: String| warnings.borrow_mut().push_str(&warning);
        let opening = files::Opening { warn: &warn, ..files::Opening::new(&materials) };
        let read = opening.read(std::io::Cursor::new(bytes_of(&world, "a.png")), "a.png".as_ref());
        assert_eq!(count(&read.unwrap(), "clay") == 0, is_missing);
        assert_eq!(warnings.borrow().contains("stand in for clay"), is_missing);
    }
}
