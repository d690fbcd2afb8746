//! Lava in water.

use crate::testing::{cells_of, checked_later, count, drawn, erase, later, rect};

#[test]
fn lava_in_water_sets_on_the_bottom_into_rock_that_stands_when_dug_under() {
    for bed in ["rock", "sand"] {
        let world = drawn([50, 50], |x, y| match (x, y) {
            (18..32, 4..18) => "lava",
            (_, 20..44) => "water",
            (_, 44..) => bed,
            _ => "empty",
        });
        let mut end = checked_later(&world, 1200);
        let rock = cells_of(&end, "obsidian");
        let loose = ["lava", "quenched_lava", "basalt"].map(|it| count(&end, it));
        assert!(rock.len() > 180 && loose.iter().sum::<u64>() < 10, "{bed}: {:?}", end.counts());
        assert!(rock.iter().all(|&(_, y)| y > 30), "some hangs over the {bed}");

        erase(&mut end, rect(0, 46, 50, 4));
        let above_pit = Vec::from_iter(rock.into_iter().filter(|&(_, y)| y < 46));
        let after = cells_of(&later(&end, 100), "obsidian");
        assert!(above_pit.iter().all(|at| after.contains(at)));
    }
}
