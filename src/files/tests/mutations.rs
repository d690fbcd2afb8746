//! Files with random bytes changed.

use image::DynamicImage;
use proptest::prelude::*;

use super::{VERSION_1, VERSION_2, bytes_of, encoded, open, resealed, with_sections};
use crate::files::{self, Opening};
use crate::testing::{Lockstep, cases, later, picture};
use crate::{Materials, World};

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

/// What the reader lets through must be a world like any other.
fn is_sound(world: &World) -> bool {
    let reopened = open("a.sand", &bytes_of(world, "a.sand"));
    let has_place = |ball: &crate::world::Ball| world.get(ball.point()).is_some();
    reopened.is_ok_and(|it| it.hash() == world.hash())
        && world.cells.len() == world.size.cells()
        && world.balls.iter().all(has_place)
        && Lockstep::new(world).check(2).tick == world.tick + 2
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn mutated_instruments_are_refused_or_can_be_read(changes in prop::collection::vec(any::<(usize, u8)>(), 1..3)) {
        let mut world = picture("sw\n..");
        world.add_label("A grain", (0, 0), Some((1, 1))).unwrap();
        world.add_probe("level:water@0,0,2,2".parse().unwrap()).unwrap();
        let bytes = with_sections(&bytes_of(&world, "a.sand"), |sections| {
            mutate(&mut sections.last_mut().unwrap().1, &changes);
        });
        if let Ok(opened) = open("a.sand", &bytes) {
            prop_assert_eq!(opened.hash(), world.hash());
            prop_assert!(opened.probes().iter().all(|it| it.read(&opened).is_none_or(f64::is_finite)));
        }
    }

    #[test]
    fn a_mutated_save_is_refused_or_runs_alike_on_both_engines(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        for whole in [VERSION_1, VERSION_2] {
            let mut bytes = whole.to_vec();
            mutate(&mut bytes, &changes);
            prop_assert!(bytes == whole || open("a.sand", &bytes).is_err());
        }
        let second = with_sections(VERSION_2, |sections| {
            let section = changes[0].0 / 7 % sections.len();
            mutate(&mut sections[section].1, &changes);
        });
        let hot = with_sections(&bytes_of(&picture("vw./i.f"), "a.sand"), |sections| {
            mutate(&mut sections.iter_mut().find(|it| &it.0 == b"HEAT").unwrap().1, &changes);
        });
        let mut falling = picture("hhs./h.../..../.3../wwww");
        falling.set_collapse(true);
        let falling = bytes_of(&later(&falling, 1), "a.sand");
        let bodies = with_sections(&falling, |sections| {
            mutate(&mut sections.iter_mut().find(|it| &it.0 == b"BODY").unwrap().1, &changes);
        });
        let falling = with_sections(&falling, |sections| {
            let falls = &mut sections.iter_mut().find(|it| &it.0 == b"FALL").unwrap().1;
            changes.iter().for_each(|&(place, value)| falls[place % 21] = value % 17);
        });
        for bytes in [resealed(|contents| mutate(contents, &changes)), second, hot, falling, bodies] {
            match open("a.sand", &bytes) {
                Ok(world) => prop_assert!(is_sound(&world)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }

    #[test]
    fn other_mutated_files_give_a_world_or_a_one_line_error(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4), kind in 0..7usize) {
        let (world, materials) = (picture("#: @ = flower at 50/sw.r/b@n3"), Materials::default());
        let mut bytes = match kind {
            0 => bytes_of(&world, "a.png"),
            1..5 => encoded(&DynamicImage::new_rgb8(9, 9), ["a.jpg", "a.gif", "a.bmp", "a.webp"][kind - 1]),
            5 => bytes_of(&world, "a.txt"),
            _ => crate::Materials::default().base().into(),
        };
        mutate(&mut bytes, &changes);
        let opening = Opening::new(&materials);
        let error = match kind {
            0..5 => files::picture::read(std::io::Cursor::new(bytes), "a", &opening).err(),
            5 => opening.read_text(&bytes[..], "a").err(),
            _ => Materials::from_toml(&String::from_utf8_lossy(&bytes), "a").err(),
        };
        prop_assert!(error.is_none_or(|error| !error.to_string().contains(char::is_control)));
    }
}
