//! Bodies in liquids.

use super::*;
use crate::Materials;
use crate::testing::{Lockstep, assert_rests, checked_after, count, erase, fill, rect, surface};

/// A pool 160 wide whose surface is at row 60, and a body of 20×20 cells whose top left is at 70,
/// `top`.
fn pool(fluid: &'static str, top: i32, body: impl Fn(i32, i32) -> &'static str) -> World {
    scene([160, 140], |x, y| match (x - 70, y - top) {
        (across @ 0..20, down @ 0..20) => body(across, down),
        _ if y >= 60 => fluid,
        _ => "empty",
    })
}

fn density(world: &World, material: &str) -> f64 {
    world.materials.get(world.materials.id(material).unwrap()).whole_density().into()
}

/// How many rows of a material lie under the surface at the world's left.
fn draft(world: &World, material: &str, liquid: &str) -> f64 {
    (extent(world, material)[1].end() + 1 - surface(world, liquid)[3].unwrap()).into()
}

fn hull() -> World {
    scene([260, 170], |x, y| match (x, y) {
        (72..188, 20..78) => "empty",
        (70..190, 20..80) => "iron",
        (_, 80..) => "water",
        _ => "empty",
    })
}

fn is_dry(world: &World, hull: &str) -> bool {
    let [columns, rows] = extent(world, hull);
    !cells_of(world, "water").iter().any(|(x, y)| columns.contains(x) && rows.contains(y))
}

#[test]
fn an_iron_hull_floats_dry_at_its_draft_sits_lower_with_cargo_and_sinks_when_holed() {
    let afloat = checked_after(&hull(), 900);
    let displaced = |world: &World, material| {
        count(world, material) as f64 * density(world, material) / density(world, "water") / 120.0
    };
    let empty = draft(&afloat, "iron", "water");
    assert!((empty - displaced(&afloat, "iron")).abs() <= 2.0, "{empty}");
    assert!(is_dry(&afloat, "iron") && afloat.counts() == hull().counts());
    assert!(degrees(body_of(&afloat, "iron")).abs() < 0.2);
    assert_rests(&afloat);

    let floor = extent(&afloat, "iron")[1].end() - 1;
    for cargo in ["stone", "sand"] {
        let mut laden = afloat.clone();
        fill(&mut laden, cargo, rect(110, floor - 12, 40, 10));
        let end = checked_after(&laden, 900);
        let lower = draft(&end, "iron", "water") - empty;
        assert!((lower - displaced(&end, cargo)).abs() <= 2.0, "{lower}");
        assert!(is_dry(&end, "iron"));
    }

    let mut holed = afloat;
    erase(&mut holed, rect(180, floor - 8, 12, 5));
    let mut engines = Lockstep::new(&holed);
    for _ in 0..20 {
        holed = engines.leap(40);
        // What it displaces spreads out, and stands in no spire.
        assert!(*extent(&holed, "water")[1].start() > 35);
    }
    assert!(*extent(&holed, "iron")[1].end() >= 168);
}

#[test]
fn a_sailboat_floats_upright_and_dry() {
    let world = scene([240, 135], |x, y| match ((x - 120).abs() - (67 - y) / 2, y) {
        (..19, 63..68) | (15..20, 40..63) => "wood",
        (_, 10..63) if (119..122).contains(&x) => "wood",
        (_, 12..36) if (122..141).contains(&x) => "paper",
        (_, 80..) => "water",
        _ => "empty",
    });
    let end = checked_after(&world, 800);
    let boat = body_of(&end, "paper");
    assert!(degrees(boat).abs() < 5.0 && boat.is_asleep, "{boat:?}");
    assert_eq!(end.counts(), world.counts());
    assert!((5.0..14.0).contains(&draft(&end, "wood", "water")));
    let [mast, keel] = [boat.centre[0] as u32, *extent(&end, "wood")[1].end() as u32];
    assert_eq!([mast - 10, mast + 10].map(|x| end.material_at(x, keel - 7)), [None; 2]);
}

#[test]
fn an_upright_log_turns_onto_its_side() {
    let world = scene([160, 130], |x, y| match (x, y) {
        (70..80, 20..80) => "wood",
        (_, 50..) => "water",
        _ => "empty",
    });
    let end = checked_after(&world, 900);
    assert!((degrees(body_of(&end, "wood")).abs() - 90.0).abs() < 4.0);
    assert_rests(&end);
}

#[test]
fn a_light_body_comes_to_its_draft_from_the_air_or_from_the_floor_and_rests() {
    for (material, liquid) in [("wood", "water"), ("wax", "water"), ("wood", "oil")] {
        for top in [20, 130] {
            let world = scene([160, 140], |x, y| match (x, y - top) {
                (60..100, 0..10) => material,
                _ if y >= 100 => liquid,
                _ => "empty",
            });
            let end = checked_after(&world, 1500);
            let wanted = 10.0 * density(&end, material) / density(&end, liquid);
            let sunk = draft(&end, material, liquid);
            assert!((sunk - wanted).abs() <= 2.0, "{material} from {top} is {sunk} deep");
            assert_eq!(end.counts(), world.counts());
            assert_rests(&end);
        }
    }
}

#[test]
fn flotsam_of_every_shape_comes_to_rest() {
    let foam = Materials::from_toml("[material.wood]\ndensity = 10", "").unwrap();
    let mut world = scene([400, 90], |x, y| match (x, y) {
        _ if is_in_disc((x, y), (20.0, 20.0), 16.0) || is_in_disc((x, y), (150.0, 20.0), 30.0) => {
            "wood"
        }
        (50..63, 10..23) | (90..120, 10..16) | (190..198, 5..35) | (230..239, 20) => "wood",
        (260..263, 20..23) | (330..355, 70..84) | (370, 10) | (397.., 5..8) => "wood",
        (290..310, 5..25) if x - 290 > y - 5 => "wood",
        (_, 45..) => "water",
        _ => "empty",
    });
    for materials in [Materials::default(), foam] {
        world.remap(&materials).unwrap();
        let end = checked_after(&world, 3000);
        assert!(end.counts() == world.counts() && *extent(&end, "wood")[1].end() < 66);
        assert_rests(&end);
    }
}

#[test]
fn a_body_is_weighed_as_a_whole() {
    let bottom = |world, material| *extent(&checked_after(&world, 700), material)[1].end();
    let nailed = pool("water", 30, |x, y| if y == 19 && x % 4 == 0 { "iron" } else { "wood" });
    assert!(bottom(nailed, "wood") < 85);
    assert!(bottom(pool("water", 30, |_, y| if y > 15 { "iron" } else { "wood" }), "iron") > 137);
    assert!(bottom(pool("alcohol", 110, |_, _| "wax"), "wax") > 137);
}

#[test]
fn steel_falls_through_a_room_that_is_full_of_gas() {
    let world = scene([60, 80], |x, y| {
        if (20..40).contains(&x) && (10..20).contains(&y) { "steel" } else { "gas" }
    });
    let end = Lockstep::new(&world).leap(120);
    assert!(*extent(&end, "steel")[1].end() >= 78 && end.counts() == world.counts());
}

#[test]
fn bodies_at_the_far_end_of_the_widest_world_float_and_rest_as_others_do() {
    let world = scene([32768, 24], |x, y| match (x, y) {
        (30_000..30_030, 12..20) | (32_760.., 2..6) | (100..26_000, 14..16) => "wood",
        (_, 16..) => "water",
        _ => "empty",
    });
    let end = Lockstep::new(&world).leap(40);
    assert!(
        end.bodies.len() == 3 && end.bodies.iter().all(|it| degrees(it.state.into()).abs() < 3.0)
    );
}

#[test]
fn wood_rises_in_a_tank_that_is_sealed_and_full() {
    let world = scene([60, 80], |x, y| match (x, y) {
        (20..40, 60..70) => "wood",
        _ => "water",
    });
    let end = checked_after(&world, 700);
    assert!(*extent(&end, "wood")[1].start() <= 1 && end.counts() == world.counts());
}
