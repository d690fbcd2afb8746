//! The condition `sees`, and the lightning that is steered by it.

use crate::testing::{Lockstep, cells_of, count, drawn, fill, later, paint, rect};
use crate::{Materials, World};

fn eye(keys: &str) -> Materials {
    let table = format!(
        "[material.eye]\ncolor = '#888'\nsymbol = '@'\ndecay = {{ into = 'gold', sees = {{ {keys} }} }}"
    );
    Materials::from_toml(&table, "").unwrap()
}

#[test]
fn a_cell_sees_so_far_through_gases_and_through_nothing_else() {
    let materials =
        eye("material = 'solids', only_conductors = true, toward = 'right', within = 4");
    for (row, sees) in [
        ("@m", true),
        ("@...m", true),
        ("@kkkm", true),
        ("@....m", false),
        ("m@...", false),
        ("@.r.m", false),
        ("@wwwm", false),
    ] {
        let end = Lockstep::new(&World::from_text(row, &materials).unwrap()).check(1);
        assert_eq!(count(&end, "gold") == 1, sees, "{row}");
    }
}

#[test]
fn a_cell_sees_what_is_put_far_from_it_long_after() {
    let mut world =
        World::with_materials(130, 100, &eye("material = 'rock', toward = 'up-left'")).unwrap();
    fill(&mut world, "eye", rect(100, 90, 1, 1));
    let mut lockstep = Lockstep::new(&world);
    assert_eq!(count(&lockstep.leap(100), "gold"), 0);
    paint(&mut lockstep, "rock", rect(40, 30, 1, 1));
    assert_eq!(count(&lockstep.check(2), "gold"), 1);
}

/// Of 30 bolts that start up to 30 cells to either side of a mast, how many strike it.
fn strikes_on_mast(mast: &'static str) -> usize {
    let strikes = |&start: &i32| {
        let mut world = drawn([100, 100], |x, y| match (x, y) {
            (_, 96..) => "rock",
            (49..51, 56..) => mast,
            _ if (x, y) == (start, 0) => "lightning",
            _ => "empty",
        });
        world.seed = start as u64;
        if start % 30 == 21 {
            Lockstep::new(&world).leap(50);
        }
        let first = (0..20).find_map(|_| {
            world = later(&world, 4);
            cells_of(&world, "spark").first().copied()
        });
        first.is_some_and(|(x, y)| (48..52).contains(&x) && y < 90)
    };
    (21..80).step_by(2).filter(strikes).count()
}

#[test]
fn a_mast_of_copper_takes_most_strikes_and_one_of_stone_few() {
    let [copper, stone] = ["copper", "stone"].map(strikes_on_mast);
    assert!(copper >= 22 && stone <= 5, "{copper} and {stone} of 30");
}
