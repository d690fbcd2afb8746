//! Materials that take several moves a tick.

use sandsweep::{Edits, Materials, World};

use crate::host::Lockstep;
use crate::worlds::{count, fill, points, random_world, rect};

/// `shot` falls, `flare` rises, and `mercury` is a restless liquid.
fn table(speed: i32) -> Materials {
    let toml = format!(
        "[material.shot]\ncolor='#888'\nkind='powder'\nspeed={speed}\n\
         [material.flare]\ncolor='#f80'\nmoves=['up','up-either']\nspeed={speed}\n\
         [material.mercury]\ncolor='#ccc'\nkind='liquid'\ndensity=13500\nspeed={speed}\n\
         moves=['down','down-either','either']\nactivity=0.9\njets=false\nsplash=false"
    );
    Materials::from_toml(&toml, "fast").unwrap()
}

fn cells_of(world: &World, material: &str) -> Vec<(i32, i32)> {
    let is_it = |&(x, y): &(i32, i32)| world.material_at(x as u32, y as u32) == Some(material);
    points(world).filter(is_it).collect()
}

#[test]
fn a_slab_goes_as_many_cells_a_tick_as_its_speed_and_stays_whole() {
    for speed in 1..=8 {
        let mut world = World::with_materials(220, 1200, &table(speed)).unwrap();
        fill(&mut world, "shot", rect(5, 100, 100, 90));
        fill(&mut world, "flare", rect(110, 1000, 100, 90));
        fill(&mut world, "sand", rect(107, 100, 1, 5));
        let end = Lockstep::new(&world).leap(13);
        for (material, down) in [("shot", 13 * speed), ("flare", -13 * speed), ("sand", 13)] {
            let wanted = cells_of(&world, material).into_iter().map(|(x, y)| (x, y + down));
            assert!(wanted.eq(cells_of(&end, material)), "{material} at speed {speed}");
        }
    }
}

#[test]
fn nothing_passes_through_a_wall_of_one_cell_and_all_comes_to_rest() {
    let mut world = World::with_materials(150, 140, &table(8)).unwrap();
    // A V, whose sides are diagonals, under a roof.
    for n in 0..60 {
        fill(&mut world, "wall", rect(15 + n, 60 + n, 1, 1));
        fill(&mut world, "wall", rect(134 - n, 60 + n, 1, 1));
    }
    fill(&mut world, "wall", rect(0, 10, 150, 1));
    fill(&mut world, "shot", rect(50, 20, 40, 20));
    fill(&mut world, "flare", rect(50, 45, 20, 5));
    let mut lockstep = Lockstep::new(&world);
    let end = lockstep.check(150);
    assert_eq!(end.counts(), world.counts());
    assert!(cells_of(&end, "shot").iter().all(|&(x, y)| y > 60 && y < 45 + x.min(149 - x)));
    assert!(cells_of(&end, "flare").iter().all(|&(_, y)| (11..30).contains(&y)));
    assert!(lockstep.is_at_rest());
}

#[test]
fn fast_and_slow_materials_agree_together() {
    let names = ["shot", "flare", "mercury", "sand", "water", "smoke", "rock"];
    for speed in [2, 8] {
        let world = random_world([200, 130], &table(speed), &names, speed as u64);
        let end = Lockstep::new(&world).check(40);
        assert!(end.to_text() != world.to_text());
        let in_flight = end.in_flight().get("mercury").copied().unwrap_or(0);
        assert_eq!(count(&end, "mercury") + in_flight, count(&world, "mercury"));
    }
}

#[test]
fn a_fast_material_can_be_painted_into_a_classic_world() {
    let mut world = World::with_materials(70, 200, &table(5)).unwrap();
    fill(&mut world, "sand", rect(0, 190, 70, 10));
    let mut lockstep = Lockstep::new(&world);
    lockstep.leap(8);
    lockstep.edit(Edits::new().paint(rect(9, 30, 1, 1), world.materials().handle("shot").unwrap()));
    assert_eq!(cells_of(&lockstep.check(20), "shot"), [(9, 130)]);
}

#[test]
fn a_speed_that_is_not_whole_or_out_of_range_is_refused_with_its_line() {
    for speed in ["0", "9", "2.5", "'fast'"] {
        let toml = format!("[material.sand]\nspeed = {speed}");
        let refusal = Materials::from_toml(&toml, "mine").unwrap_err().to_string();
        assert!(
            refusal.contains("line 2") && refusal.contains("whole number from 1 to 8"),
            "{refusal}"
        );
    }
}
