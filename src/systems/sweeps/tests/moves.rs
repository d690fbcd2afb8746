//! Move lists, chances and drift.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::testing::{
    Lockstep, assert_rests, cells_of, checked_later, fill, later, picture, random, rect,
};
use crate::{Materials, World};

const STEPS: [(&str, i32, i32); 8] = [
    ("up-left", -1, -1),
    ("up", 0, -1),
    ("up-right", 1, -1),
    ("left", -1, 0),
    ("right", 1, 0),
    ("down-left", -1, 1),
    ("down", 0, 1),
    ("down-right", 1, 1),
];

#[test]
fn a_lone_particle_takes_the_first_open_move_of_its_list_once_a_tick() {
    let mut random = random(1);
    let draw = |case| {
        let mut steps = STEPS;
        steps.shuffle(&mut random);
        let (steps, corner_rule) = (steps[..random.random_range(1..=8)].to_vec(), case % 2 == 0);
        let rocks = [(); 30].map(|()| (random.random_range(0..9), random.random_range(0..9)));
        let names: Vec<_> = steps.iter().map(|step| step.0).collect();
        let keys = format!("color = '#fff'\nmoves = {names:?}\ncorner_rule = {corner_rule}");
        (format!("[material.mote{case}]\n{keys}\n"), steps, corner_rule, rocks)
    };
    let cases: Vec<_> = (0..300).map(draw).collect();
    let table: String = cases.iter().map(|(source, ..)| source.as_str()).collect();
    let materials = Materials::from_toml(&table, "").unwrap();
    for (case, (source, steps, corner_rule, rocks)) in cases.into_iter().enumerate() {
        let mut world = World::with_materials(9, 9, &materials).unwrap();
        let mote = &format!("mote{case}");
        world.place(4, 4, mote).unwrap();
        rocks.into_iter().for_each(|(x, y)| world.place(x, y, "rock").unwrap());
        let mut engine: Box<dyn Engine> = if case < 4 {
            Box::new(Lockstep::new(&world))
        } else {
            Box::new(CpuEngine::new(world.clone()))
        };
        for _ in 0..6 {
            let (x, y) = cells_of(&world, mote)[0];
            let is_open = |&&(_, dx, dy): &&(&str, i32, i32)| {
                world.is_free((x + dx, y + dy))
                    && (!corner_rule || dx == 0 || world.is_free((x + dx, y)))
            };
            let expected =
                steps.iter().find(is_open).map_or((x, y), |&(_, dx, dy)| (x + dx, y + dy));
            world = engine.step(1).and_then(|()| engine.read()).unwrap();
            assert_eq!(cells_of(&world, mote), [expected], "{source}");
        }
    }
}

/// The shares of many lone particles that take each step in one tick, by row and column.
fn first_steps(material: &str, on_pegs: bool) -> [[f64; 3]; 3] {
    let mut world = World::new(64, 3000).unwrap();
    for (x, y) in (0..21 * 1000).map(|n| (n % 21 * 3 + 1, n / 21 * 3 + 1)) {
        world.place(x, y, material).unwrap();
        if on_pegs {
            world.place(x, y + 1, "rock").unwrap();
        }
    }
    let mut shares = [[0.0; 3]; 3];
    for (x, y) in cells_of(&Lockstep::new(&world).check(1), material) {
        shares[y as usize % 3][x as usize % 3] += 1.0 / 21_000.0;
    }
    shares
}

#[test]
fn either_side_has_no_bias() {
    let [_, _, [left, _, right]] = first_steps("seed", true);
    assert!((left - right).abs() < 0.02 && left + right > 0.99, "{left} {right}");
}

#[test]
fn the_whimsical_bubble_acts_one_tick_in_three_by_its_weights() {
    let expected = [[0.05, 0.1 / 3.0, 0.05], [0.1, 2.0 / 3.0, 0.1], [0.0; 3]];
    let shares = first_steps("whimsical_bubble", false);
    assert!(
        shares
            .as_flattened()
            .iter()
            .zip(expected.as_flattened())
            .all(|(a, b)| (a - b).abs() < 0.01),
        "{shares:?}"
    );
}

#[test]
fn the_whimsical_bubble_drifts_round_a_shelf_that_traps_a_plain_one() {
    let shelf = |bubble| picture(&format!("........./..rrrrr../....{bubble}...."));
    assert_eq!(cells_of(&Lockstep::new(&shelf('o')).leap(600), "whimsical_bubble")[0].1, 0);
    assert_eq!(cells_of(&Lockstep::new(&shelf('b')).leap(600), "bubble"), [(4, 2)]);
}

fn with_mist(keys: &str) -> crate::Result<Materials> {
    Materials::from_toml(&format!("[material.mist]\ncolor = '#fff'\nkind = 'gas'\n{keys}"), "")
}

#[test]
fn a_gas_that_drifts_gathers_into_wisps_without_air() {
    for weights in
        ["first_try = { up = 1, up-either = 2, either = 1 }", "moves = ['up-either']\nspeed = 2"]
    {
        // How many of an even scatter come to have another in their row within two cells.
        let [scattered, some, gathered] = [0.0, 0.3, 1.0].map(|drift| {
            let materials = with_mist(&format!("{weights}\ndrift = {drift}")).unwrap();
            let mut world = World::with_materials(400, 200, &materials).unwrap();
            world.set_air(false);
            // The wind's clock wraps round on the way.
            world.tick = u64::from(u32::MAX) - 36;
            (0..2000).for_each(|n| world.place(n % 80 * 5 + 2, 100 + n / 80 * 4, "mist").unwrap());
            let world = Lockstep::new(&world).check(40);
            let cells = cells_of(&world, "mist");
            assert_eq!(cells.len(), 2000);
            cells.windows(2).filter(|it| it[0].1 == it[1].1 && it[1].0 - it[0].0 <= 2).count()
        });
        assert!(some > scattered && gathered > 2 * scattered, "{scattered} {some} {gathered}");
    }
}

#[test]
fn a_gas_that_drifts_sleeps_when_it_has_no_room() {
    let mut world = World::with_materials(70, 40, &with_mist("drift = 1").unwrap()).unwrap();
    fill(&mut world, "mist", rect(0, 20, 70, 10));
    assert_rests(&Lockstep::new(&world).leap(200));
}

#[test]
fn drift_never_takes_a_move_that_is_not_listed() {
    let leftward = "moves = ['up', 'left']\nfirst_try = { left = 1 }";
    let error = with_mist(&format!("{leftward}\ndrift = 0.5")).unwrap_err().to_string();
    assert!(error.contains("both sides"), "{error}");
    let smoke = |keys: &str| {
        let materials = Materials::from_toml(&format!("[material.smoke]\n{keys}"), "").unwrap();
        materials.get(materials.id("smoke").unwrap()).movement.drift
    };
    assert!(smoke("activity = 1") > 0);
    assert_eq!([smoke(leftward), smoke("first_try = { left = 1 }")], [0, 0]);
}

#[test]
fn flames_stand_in_tongues_over_their_fuel() {
    let mut world = World::new(300, 200).unwrap();
    fill(&mut world, "ember", rect(0, 190, 300, 10));
    let flames = cells_of(&Lockstep::new(&world).leap(120), "fire");
    assert!(flames.iter().filter(|&&(_, y)| y < 110).count() < flames.len() / 20);
    // A little way up, some stretches of four columns are thick with flame and others clear.
    let within =
        |x: i32| flames.iter().filter(|it| it.0 / 4 == x && (160..176).contains(&it.1)).count();
    let counts: Vec<_> = (0..75).map(within).collect();
    let mean = counts.iter().sum::<usize>() / 75;
    let [thick, clear] = [2 * mean..usize::MAX, 0..mean / 3 + 1]
        .map(|range| counts.iter().filter(|it| range.contains(it)).count());
    assert!(mean >= 3 && thick >= 6 && clear >= 12, "{counts:?}");
}

#[test]
fn gas_fills_a_sealed_room_evenly_on_every_seed() {
    let mut world = World::new(100, 60).unwrap();
    fill(&mut world, "gas", rect(35, 15, 30, 30));
    let on_the_left = |seed| {
        let end = checked_later(&World { seed, ..world.clone() }, 2000);
        cells_of(&end, "gas").iter().filter(|&&(x, _)| x < 50).count() as f64 / 9.0
    };
    let percentages: Vec<_> = (0..8).map(on_the_left).collect();
    let mean = percentages.iter().sum::<f64>() / 8.0;
    let is_even = percentages.iter().all(|it| (44.0..56.0).contains(it));
    assert!(is_even && (48.0..52.0).contains(&mean), "{percentages:?}");
}

#[test]
fn gas_spreads_through_a_room() {
    let mut world = World::new(60, 40).unwrap();
    fill(&mut world, "gas", rect(0, 0, 60, 4));
    let gas = cells_of(&later(&world, 2000), "gas");
    assert!(gas.iter().filter(|&&(_, y)| y >= 20).count() > 40);
}
