//! Before-and-after pictures of sand, rock and bubbles.

use sandsweep::World;

use crate::host::Lockstep;
use crate::worlds::{fill, picture, rect};

fn rows(world: &World) -> String {
    world.to_text().trim_end().replace('\n', "/")
}

macro_rules! one_tick {
    ($($name:ident: $before:literal => $after:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(rows(&Lockstep::new(&picture($before)).check(1)), $after);
        }
    )*};
}

one_tick! {
    sand_falls: ".s./..." => ".../.s.",
    sand_slides_left_first: ".s./.r." => ".../sr.",
    sand_slides_right_if_it_must: ".s./rr." => ".../rrs",
    sand_rests: ".s./rrr" => ".s./rrr",
    a_bubble_rises: ".../.b." => ".b./...",
    a_bubble_slides_right_first: ".r./.b." => ".rb/...",
    a_bubble_slides_left_if_it_must: ".rr/.b." => "brr/...",
    rock_hangs: "r/." => "r/.",
    the_corner_rule_stops_sand: "rsr/.r." => "rsr/.r.",
    the_corner_rule_stops_a_bubble: ".r./rbr" => ".r./rbr",
    dirt_slips_through_a_corner: "rdr/.r." => "r.r/dr.",
    the_right_grain_wins_the_cell_between_two: "s.s/r.r" => "s../rsr",
    a_bubble_wins_the_cell_between_it_and_a_grain: "s/./b" => "s/b/.",
    sand_and_a_bubble_block_each_other: "s/b" => "s/b",
    a_column_falls_whole: "s/s/s/." => "./s/s/s",
    a_column_rises_whole: "./b/b/b" => "b/b/b/.",
    a_column_follows_a_grain_that_slides_out: "rs/rs/.s/.r" => "r./rs/.s/sr",
    a_world_of_one_cell_rests: "s" => "s",
}

#[test]
fn a_slide_is_refused_at_a_seam() {
    let mut world = World::new(128, 2).unwrap();
    fill(&mut world, "rock", rect(64, 1, 2, 1));
    fill(&mut world, "sand", rect(64, 0, 1, 1));
    let mut lockstep = Lockstep::new(&world);
    assert_eq!(lockstep.check(1).material_at(64, 0), Some("sand"));
    assert_eq!(lockstep.check(1).material_at(63, 1), Some("sand"));
}

#[test]
fn a_wide_slab_falls_whole() {
    let slab_at = |top| {
        let mut world = World::new(211, 180).unwrap();
        fill(&mut world, "sand", rect(5, top, 200, 100));
        world
    };
    let mut lockstep = Lockstep::new(&slab_at(3));
    for tick in 1..=64 {
        assert_eq!(lockstep.check(1).to_text(), slab_at(3 + tick).to_text(), "tick {tick}");
    }
}
