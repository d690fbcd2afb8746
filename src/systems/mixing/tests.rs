//! Liquids that mix, and grains that sift.

use crate::testing::{
    Lockstep, assert_rests, cells_of, checked_after, drawn, fill, is_grain, rect, surface,
    unevenness,
};
use crate::{Materials, World};

fn layers() -> World {
    drawn([70, 70], |x, y| match (x, y) {
        (50, _) => "glass",
        (51.., 20..) | (_, 35..55) => "water",
        (_, 15..20) if x < 50 => "oil",
        (_, 20..35) => "alcohol",
        (_, 55..) => "milk",
        _ => "empty",
    })
}

#[test]
fn liquids_that_mix_spread_evenly_on_their_side_of_a_wall_and_sleep_under_oil() {
    let end = checked_after(&layers(), 1500);
    assert_eq!(end.counts(), layers().counts());
    for solute in ["alcohol", "milk"] {
        let cells = cells_of(&end, solute);
        let upper = cells.iter().filter(|at| at.1 < 45).count() * 100 / cells.len();
        assert!(
            (35..=65).contains(&upper) && cells.iter().all(|at| at.0 < 50),
            "{solute}: {upper}%"
        );
    }
    assert!(cells_of(&end, "oil").iter().all(|at| at.1 < 20));
    assert_rests(&end);
}

#[test]
fn a_mixture_levels_in_connected_vessels() {
    let world = drawn([60, 80], |x, y| match (x, y) {
        (20..40, ..74) => "wall",
        (20.., ..74) | (_, ..10) => "empty",
        _ if is_grain(x, y, 40) => "alcohol",
        _ => "water",
    });
    let end = checked_after(&world, 800);
    let tops = [surface(&end, "water"), surface(&end, "alcohol")].concat();
    assert!(unevenness(tops) <= 1);
    assert_rests(&end);
}

#[test]
fn a_users_liquid_mixes_if_it_says_so_and_a_density_of_the_users_keeps_a_layer() {
    let stays_below = |table: &str, liquid| {
        let mut world =
            World::with_materials(20, 30, &Materials::from_toml(table, "").unwrap()).unwrap();
        fill(&mut world, liquid, rect(0, 20, 20, 10));
        fill(&mut world, "water", rect(0, 0, 20, 20));
        cells_of(&Lockstep::new(&world).leap(100), liquid).iter().all(|at| at.1 >= 20)
    };
    let ink = "[material.ink]\ncolor = '#123'\nkind = 'liquid'\ndensity = 1100\n";
    assert!(
        stays_below(ink, "ink") && !stays_below(&format!("{ink}mixes_with = 'alcohol'"), "ink")
    );
    assert!(stays_below("[material.milk]\ndensity = 1300", "milk"));
    assert!(stays_below("[material.milk]\nmixes_with = []", "milk"));
    let error = Materials::from_toml(&format!("{ink}mixes_with = 'sand'"), "").unwrap_err();
    assert!(error.to_string().contains("`mixes_with` is for a liquid"), "{error}");
}

#[test]
fn heavy_grains_sink_through_a_raft() {
    let world = drawn([40, 70], |_, y| match y {
        12..20 => "scrap",
        20..30 => "splinters",
        30.. => "water",
        _ => "empty",
    });
    let end = checked_after(&world, 1200);
    assert!(cells_of(&end, "scrap").iter().all(|at| at.1 > 55));
    assert!(cells_of(&end, "splinters").iter().all(|at| at.1 < 25));
    assert_rests(&end);
}
