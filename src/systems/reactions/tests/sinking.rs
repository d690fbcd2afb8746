//! The denser of two neighbours sinks through the other.

use crate::World;
use crate::testing::{Lockstep, after, cells_of, drawn, fill, is_grain, rect};
use crate::world::Rect;

#[test]
fn the_denser_ends_up_below() {
    for (heavy, light) in [
        ("sand", "water"),
        ("dirt", "oil"),
        ("water", "oil"),
        ("water", "bubble"),
        ("salt_water", "water"),
        ("fine_sand", "gas"),
    ] {
        let mut world = World::new(20, 20).unwrap();
        fill(&mut world, heavy, rect(0, 0, 20, 10));
        fill(&mut world, light, rect(0, 10, 20, 10));
        let end = Lockstep::new(&world).leap(600);
        assert_eq!(end.counts(), world.counts());
        assert!(
            cells_of(&end, heavy).iter().filter(|&&(_, y)| y >= 10).count() >= 190,
            "{heavy} in {light}"
        );
    }
}

#[test]
fn a_slab_of_bubbles_disperses_as_it_rises_through_water() {
    let mut world = World::new(60, 100).unwrap();
    fill(&mut world, "bubble", rect(0, 90, 60, 10));
    fill(&mut world, "water", rect(0, 0, 60, 90));
    let bubbles = cells_of(&Lockstep::new(&world).check(80), "bubble");
    let in_row = |row| bubbles.iter().filter(|&&(_, y)| y == row).count();
    assert!(
        (0..100).all(|row| in_row(row) < 45)
            && (0..100).filter(|&row| in_row(row) > 0).count() > 25
    );
    assert!(bubbles.iter().all(|&(_, y)| y >= 10), "an exchange is one cell a tick");
}

#[test]
fn sand_sinks_without_stripes() {
    let cloud =
        drawn([300, 300], |x, y| if y < 150 && is_grain(x, y, 20) { "sand" } else { "water" });
    let blocks = drawn([300, 300], |x, y| match y {
        ..20 if x / 15 % 2 == 0 => "gravel",
        100.. => "water",
        _ => "empty",
    });
    let pool = Rect { left: 0, top: 105, right: 299, bottom: 280 };
    for (world, name, ticks, area) in
        [(&cloud, "sand", 100, Rect::sized((0, 0), (299, 250))), (&blocks, "gravel", 300, pool)]
    {
        let (now, id) = (after(world, ticks), world.materials.id(name).unwrap());
        let grains: Vec<_> = area.points().filter(|&at| now.cell(at).id() == id).collect();
        let pairs =
            |dx, dy| grains.iter().filter(|at| now.cell((at.0 + dx, at.1 + dy)).id() == id).count();
        let ratio = pairs(1, 0) as f64 / pairs(0, 1) as f64;
        assert!(grains.len() > 1000 && (0.75..=1.33).contains(&ratio), "{name}: {ratio}");
    }
}
