//! Links to painted worlds, and pictures that carry a world.

use std::cell::RefCell;

use super::*;
use crate::files::Opening;

/// Paints three long strokes with the brush that such a world starts with. Gives the length of the
/// longest link on the way, and while it all comes to rest.
fn longest_link(materials: [&str; 3], is_playing: bool) -> usize {
    let (mut fixture, mut longest) = (Fixture::blank(256, 144), 0);
    (fixture.playing, fixture.toolbox.hand.tip.radius) = (is_playing, 3);
    fixture.toolbox.choose(BRUSH);
    let mut share = |fixture: &mut Fixture| {
        let world = fixture.world();
        let fragment = link::encode(&world).unwrap();
        assert_eq!(link::decode(&fragment[link::KEY.len()..]).unwrap().hash(), world.hash());
        longest = longest.max(fragment.len());
    };
    for (material, (x, y)) in materials.into_iter().zip([(40, 95), (20, 35), (85, 10)]) {
        fixture.toolbox.hand.material = material.into();
        fixture.gesture(|toolbox, now| toolbox.press((x, y), false, now));
        // It takes two and a half seconds, at the world's speed.
        for step in 1..=15 {
            fixture.gesture(|toolbox, now| toolbox.move_to((x + 10 * step, y + step), now));
            if is_playing {
                fixture.editor.step(6).block_on().unwrap();
            }
        }
        fixture.gesture(|toolbox, now| toolbox.release(now));
        assert!(count(&fixture.world(), material) > 200, "{material}");
        share(&mut fixture);
    }
    for _ in 0..8 {
        fixture.editor.step(40).block_on().unwrap();
        share(&mut fixture);
    }
    longest
}

#[test]
fn a_small_world_with_three_strokes_takes_at_most_4000_characters() {
    for is_playing in [true, false] {
        let longest = longest_link(["stone", "sand", "water"], is_playing);
        assert!(longest <= 4000, "{longest}");
    }
}

/// A world with some of everything, and its shared picture.
fn shared() -> (Fixture, World, std::path::PathBuf) {
    let table = Materials::from_toml("[material.mine]\ncolor = '#f0f'", "").unwrap();
    let mut world = World::scene("everything", 96, 64, 1, &table).unwrap();
    for (x, y) in Rect::sized((0, 58), (6, 6)).points() {
        world.erase(x as u32, y as u32);
        world.place(x as u32, y as u32, "mine").unwrap();
    }
    world.set_collapse(true);
    world.add_label("A", (0, 0), None).unwrap();
    let world = crate::testing::later(&world, 12);
    assert!(!world.bodies.is_empty() && world.has_values(&crate::systems::air::AIR));
    let mut fixture = Fixture::new(&world);
    let path = fixture.folder.path().join("shared.png");
    fixture.editor.share(&path).block_on().unwrap();
    (fixture, world, path)
}

/// With the warnings.
fn open(bytes: &[u8]) -> (Result<World>, String) {
    let (materials, said) = (Materials::default(), RefCell::new(String::new()));
    let warn = |warning: String| said.borrow_mut().push_str(&warning);
    let opening = Opening { warn: &warn, ..Opening::new(&materials) };
    (opening.read(std::io::Cursor::new(bytes), "a.png".as_ref()), said.take())
}

#[test]
fn a_shared_picture_shows_the_world_and_opens_as_all_of_it() {
    let (_folder, world, path) = shared();
    let picture = image::open(&path).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1248, 832));
    let [red, green, blue] = picture[(32, 800)].0;
    assert!(green < red.min(blue) / 2, "{red} {green} {blue}");

    let mut guest = Fixture::blank(1, 1);
    guest.editor.read_picture(&path).block_on().unwrap();
    let Ok(Prompt::Open(origin)) = guest.prompts.try_recv() else { panic!("it has a preview") };
    guest.editor.open(&origin).block_on().unwrap();
    assert!(guest.world().to_bytes().unwrap() == world.to_bytes().unwrap());
    assert_eq!(open(&std::fs::read(&path).unwrap()).1, "");
}

#[test]
fn damage_to_a_shared_picture_and_edits_of_it_are_told_of() {
    let (_folder, world, path) = shared();
    let whole = std::fs::read(&path).unwrap();
    let find = |bytes: &[u8], kind: &[u8]| bytes.windows(4).position(|it| it == kind).unwrap() - 4;
    let (ours, pixels) = (find(&whole, b"saND"), find(&whole, b"IDAT"));
    // The length of a chunk, the fingerprint, and the save.
    for place in [ours + 3, ours + 9, pixels - 100] {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        for bytes in [&flipped, &whole[..place.max(ours + 8)]] {
            let error = open(bytes).0.unwrap_err().to_string();
            assert!(error.contains("the world in this picture is damaged"), "{error}");
        }
    }

    // An editor writes the pixels anew, and keeps the chunks before `kept`.
    let saved_again = |picture: &image::RgbImage, kept: usize| {
        let mut new = Vec::new();
        picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut new)).unwrap();
        let (comment, new_pixels) = (find(&whole, b"tEXt"), find(&new, b"IDAT"));
        open(&[&new[..new_pixels], &whole[comment..kept], &new[new_pixels..]].concat())
    };
    let mut picture = image::open(&path).unwrap().into_rgb8();
    assert_eq!(saved_again(&picture, pixels).1, "");
    picture[(0, 0)].0[0] ^= 1;
    let (opened, said) = saved_again(&picture, pixels);
    assert_eq!(opened.unwrap().hash(), world.hash());
    assert!(said.contains("its pixels have changed"), "{said}");
    let (opened, said) = saved_again(&picture, ours);
    assert_eq!(opened.unwrap().width(), picture.width());
    assert!(said.contains("without the world that it carried"), "{said}");
}
