//! Bodies in liquids and gases.

use crate::testing::{
    Lockstep, amounts_by_side, assert_rests, cells_of, checked_after, checked_later, collapsing,
    drawn, fill, is_conserved, rect, set_celsius, surface,
};
use crate::{Materials, World};

/// A pool 160 wide whose surface is at row 60, and a body of 20×20 cells whose top left is at 70,
/// `top`.
fn pool(fluid: &'static str, top: i32, body: impl Fn(i32, i32) -> &'static str) -> World {
    collapsing(drawn([160, 140], |x, y| match (x - 70, y - top) {
        (across @ 0..20, down @ 0..20) => body(across, down),
        _ if y >= 60 => fluid,
        _ => "empty",
    }))
}

fn top_row(world: &World, material: &str) -> i32 {
    cells_of(world, material)[0].1
}

#[test]
fn iron_sinks_whole_a_cell_a_tick_and_no_water_is_lost() {
    let world = pool("water", 20, |_, _| "iron");
    let mut lockstep = Lockstep::new(&world);
    for top in 21..=120 {
        let now = lockstep.leap(1);
        assert!(top_row(&now, "iron") == top && is_conserved(&world, &now));
    }
    let end = checked_after(&lockstep.leap(0), 1500);
    assert_eq!(end.counts(), world.counts());
    assert_rests(&end);
}

#[test]
fn a_light_body_comes_to_its_draft_from_above_or_below_and_rests() {
    for (material, liquid, draft) in
        [("wood", "water", 12), ("wax", "water", 18), ("wood", "oil", 14)]
    {
        for top in [10, 110] {
            let world = pool(liquid, top, |_, _| material);
            let end = checked_after(&world, 900);
            let sunk = top_row(&end, material) + 20 - surface(&end, liquid)[10].unwrap();
            assert!((sunk - draft).abs() <= 2, "{material} from {top} is {sunk} deep");
            assert_eq!(end.counts(), world.counts());
            assert_rests(&end);
        }
    }
}

#[test]
fn a_large_block_does_not_ride_its_own_splash_for_ever() {
    for (wide, high) in [(28, 20), (28, 40), (60, 60), (100, 50)] {
        let world = collapsing(drawn([260, 150], |x, y| match (x - 80, y - 10) {
            (across, down) if (0..wide).contains(&across) && (0..high).contains(&down) => "wood",
            _ if y >= 80 => "water",
            _ => "empty",
        }));
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(200);
        lockstep.skip(250);
        let tops: Vec<_> = (0..12).map(|_| top_row(&lockstep.leap(7), "wood")).collect();
        assert!(tops.iter().all(|&top| top == tops[0] && top < 76), "{wide}x{high}: {tops:?}");
    }
}

#[test]
fn a_thin_plank_and_the_lightest_foam_come_to_rest() {
    let foam = Materials::from_toml("[material.wood]\ndensity = 10", "").unwrap();
    for (materials, seed) in (1..5).flat_map(|n| [(Materials::default(), n), (foam.clone(), n)]) {
        let mut world = collapsing(World::with_materials(60, 40, &materials).unwrap());
        fill(&mut world, "wood", rect(20, 5 + seed as i32 / 3 * 30, 9, 1 + seed as i32 % 2));
        fill(&mut world, "water", rect(0, 32, 60, 8));
        fill(&mut world, "wood", rect(0, 5, 3, 3));
        world.set_seed(seed);
        assert_rests(&checked_later(&world, 1500));
    }
}

#[test]
fn ice_floats_on_water_and_wax_sinks_in_alcohol() {
    let [on_water, in_alcohol] = [("ice", "water"), ("wax", "alcohol")]
        .map(|(it, liquid)| top_row(&checked_later(&pool(liquid, 30, |_, _| it), 200), it));
    assert!((50..62).contains(&on_water) && in_alcohol >= 120, "{on_water} {in_alcohol}");
}

#[test]
fn a_body_is_weighed_as_a_whole() {
    let nailed = pool("water", 30, |x, y| if y == 19 && x % 4 == 0 { "iron" } else { "wood" });
    assert!(top_row(&checked_after(&nailed, 400), "wood") < 60);
    let laden = pool("water", 30, |_, y| if y < 4 { "iron" } else { "wood" });
    assert_eq!(top_row(&checked_after(&laden, 400), "iron"), 120);
}

#[test]
fn a_sealed_box_stays_dry_as_it_sinks_or_rises() {
    for (walls, fluid, top) in
        [("metal", "water", 10), ("metal", "gas", 10), ("wood", "water", 110)]
    {
        // It has a loose piece inside.
        let world = pool(fluid, top, |x, y| match (x, y) {
            (8..12, 8..11) if walls == "metal" => "stone",
            (1..19, 1..19) => "empty",
            _ => walls,
        });
        let end = Lockstep::new(&world).check(200);
        let lid = top_row(&end, walls);
        let is_inside =
            |&(x, y): &(i32, i32)| (70..90).contains(&x) && (lid..lid + 20).contains(&y);
        assert!(
            (lid - top).abs() > 45 && !cells_of(&end, fluid).iter().any(is_inside),
            "{walls} {lid}"
        );
        assert!(is_conserved(&world, &end));
    }
}

#[test]
fn a_wooden_box_of_water_does_not_float_on_what_it_holds() {
    let world = pool("empty", 0, |x, y| match (x, y) {
        (1..19, 1..19) => "water",
        _ => "wood",
    });
    assert_eq!(top_row(&Lockstep::new(&world).check(50), "wood"), 50);
}

#[test]
fn a_box_stays_dry_as_it_moves_past_what_hangs_inside_it() {
    // Its lid and its floor pass the seams of bands, and it has two rooms with a post in each.
    for (walls, top, step) in [("steel", 61, 1), ("wood", 100, -1)] {
        let mut world = collapsing(drawn([100, 140], |x, y| match (x - 55, y - top) {
            (7..12, 7 | 22) => "rock",
            (1..19, 1..14 | 15..29) => "empty",
            (0..20, 0..30) => walls,
            _ if y >= 40 => "water",
            _ => "empty",
        }));
        set_celsius(&mut world, rect(0, 0, 100, 140), 40.0);
        let end = Lockstep::new(&world).check(30);
        assert!((top_row(&end, walls) - top) * step >= 5, "{walls}");
        assert_eq!(amounts_by_side(&end, walls), amounts_by_side(&world, walls));
    }
}
