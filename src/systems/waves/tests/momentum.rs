//! Water that swings, runs and is thrown.

use super::{assert_settles, ball_over_pool, frames};
use crate::World;
use crate::testing::{
    Lockstep, after, cells_of, collapsing, column_counts, drawn, fill, rect, surface,
};
use crate::world::Ball;

/// The highest row of the pool's surface in some columns.
fn crest(world: &World, columns: std::ops::Range<usize>) -> i32 {
    *surface(world, "water")[columns].iter().flatten().min().unwrap()
}

#[test]
fn a_ball_of_water_splashes_and_makes_two_waves_that_come_back() {
    let world = ball_over_pool("water");
    let mut lockstep = Lockstep::new(&world);
    assert!((0..20).any(|_| lockstep.check(1).balls.iter().any(|ball| ball.velocity[1] < 0)));
    let running = lockstep.leap(50 - lockstep.cpu.world().tick);
    let middle = crest(&running, 140..160);
    assert!(
        [40..120, 180..260].into_iter().all(|side| crest(&running, side) <= middle.min(110) - 8)
    );

    let later = Vec::from_iter(frames(&running, 10).take(16));
    let at_walls =
        later.iter().position(|now| crest(now, 0..5).max(crest(now, 295..300)) < 95).unwrap();
    let is_back =
        |now: &World| crest(now, 130..170) < crest(now, 0..20).min(crest(now, 280..300)) - 8;
    assert!(later[at_walls..].iter().any(is_back));
    assert_settles(&world, 0..300);
}

#[test]
fn a_tilted_tank_swings_and_one_twice_as_long_takes_twice_as_long() {
    let period = |width: i32| {
        let world =
            drawn([width, 40], |x, y| if y >= 11 + 10 * x / width { "water" } else { "empty" });
        let leans_left = |now: World| {
            let depths = column_counts(&now);
            let (left, right) = depths.split_at(depths.len() / 2);
            left.iter().sum::<usize>() > right.iter().sum()
        };
        let leanings =
            Vec::from_iter(frames(&world, 10).take(width as usize * 7 / 20).map(leans_left));
        let turns = Vec::from_iter((1..leanings.len()).filter(|&n| leanings[n - 1] != leanings[n]));
        assert!(turns.len() >= 4, "{turns:?}");
        assert_settles(&world, 0..width as usize);
        (turns[3] - turns[0]) as f64
    };
    let ratio = period(400) / period(200);
    assert!((1.6..=2.4).contains(&ratio), "{ratio}");
}

#[test]
fn a_dam_runs_over_a_ridge_that_it_would_not_fill_to_and_up_the_far_wall() {
    // At rest on the left of the ridge, it would be 28 deep.
    let world = drawn([300, 150], |x, y| match (x, y) {
        _ if y > 115 + (x - 200).abs() => "rock",
        (..50, 50..) => "water",
        _ => "empty",
    });
    let run_up =
        frames(&Lockstep::new(&world).leap(80), 5).take(20).map(|now| column_counts(&now)[299]);
    assert!(run_up.max().unwrap() > 25);
    assert_settles(&world, 240..300);
}

#[test]
fn a_tall_dam_slumps_as_a_whole() {
    let world = drawn([900, 700], |x, y| if x < 250 && y >= 50 { "water" } else { "empty" });
    let depths = column_counts(&after(&world, 150));
    assert!(depths.windows(21).all(|near| near[0] < near[20] + 120), "{depths:?}");
    assert!(depths[150] < 450 && depths[450] > 20, "{depths:?}");
}

#[test]
fn water_runs_down_a_slope_and_leaves_its_end_in_an_arc() {
    let world = drawn([300, 150], |x, y| match y - x / 5 {
        40..46 if x < 200 => "rock",
        ..40 if x < 40 && y >= 10 => "water",
        _ if y >= 130 => "water",
        _ => "empty",
    });
    let now = Lockstep::new(&world).leap(130);
    let flying = Vec::from_iter(now.balls.iter().filter(|it| it.velocity[0] > 0).map(Ball::point));
    assert!(flying.len() > 100 && flying.iter().any(|at| at.0 > 235), "{flying:?}");
    assert!(!cells_of(&now, "water").iter().any(|at| at.0 >= 200 && (90..110).contains(&at.1)));
    assert_settles(&world, 0..300);
}

#[test]
fn sand_plunges_into_a_pool_and_sand_bodies_and_blasts_make_waves() {
    let plunged = after(&Lockstep::new(&ball_over_pool("fine_sand")).leap(30), 30);
    let sand = cells_of(&plunged, "fine_sand");
    assert!(2 * sand.iter().filter(|at| at.1 >= 110).count() > sand.len());

    let mut blast = ball_over_pool("empty");
    fill(&mut blast, "tnt", rect(144, 108, 12, 12));
    fill(&mut blast, "fire", rect(144, 106, 12, 2));
    for world in [ball_over_pool("fine_sand"), collapsing(ball_over_pool("stone")), blast] {
        // The level at the wall rises, and falls again.
        let levels = Vec::from_iter(frames(&world, 10).take(30).map(|now| crest(&now, 0..10)));
        let falls = |n: usize| levels[n..].iter().max().unwrap() - levels[n];
        assert!((0..30).any(|n| falls(n) >= 3), "{levels:?}");
    }
}

#[test]
fn a_swell_lifts_a_boat_and_goes_on_beyond_it() {
    let world = collapsing(drawn([400, 90], |x, y| match (x, y) {
        (200..230, 38..58) if !(203..227).contains(&x) || !(41..55).contains(&y) => "wood",
        (200..230, 38..58) => "empty",
        (..60, 40..) | (_, 52..) => "water",
        _ => "empty",
    }));
    let later = Vec::from_iter(frames(&Lockstep::new(&world).leap(70), 5).take(24));
    let height = |now: &World| {
        let hull = cells_of(now, "wood");
        hull.iter().map(|at| at.1).sum::<i32>() / hull.len() as i32
    };
    let heights = Vec::from_iter(later.iter().map(height));
    assert!(heights.iter().min().unwrap() + 3 <= heights[0], "{heights:?}");
    assert!(later.iter().any(|now| crest(now, 280..300) <= 48));
}

#[test]
fn a_deep_lake_runs_over_a_weir_without_heaping_up_at_it() {
    let world = drawn([300, 150], |x, y| match (x, y) {
        (200, 70..) => "rock",
        (..200, 60..) => "water",
        _ => "empty",
    });
    for now in frames(&Lockstep::new(&world).leap(20), 10).take(15) {
        assert!(crest(&now, 150..200) >= 60 && !now.balls.is_empty());
    }
}
