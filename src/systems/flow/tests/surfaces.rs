//! The shapes that liquids and gases take while they move.

use pollster::FutureExt;

use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::{
    Lockstep, after, assert_rests, cells_of, column_counts, drawn, fill, gpu, rect, surface,
    unevenness,
};
use crate::world::{Edit, Rect, shapes};
use crate::{Materials, World};

#[test]
fn a_pool_takes_in_a_stream_that_stays_whole_and_makes_only_low_waves() {
    let world = drawn([320, 180], |_, y| if y >= 170 { "water" } else { "empty" });
    let tap = shapes::rectangle(Rect::sized((156, 0), (8, 1)), world.size);
    let taps = vec![Edit::place(tap, world.materials.id("water").unwrap()); 100];
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    for _ in 0..10 {
        let now = engine.step_editing(100, &taps).block_on().and_then(|()| engine.read()).unwrap();
        let mut tops = surface(&now, "water");
        tops.drain(140..180);
        assert!(unevenness(tops) <= 12, "tick {}", now.tick);
        // Its edges may be rough, but its core is whole and nothing strays.
        let stream = cells_of(&now, "water").into_iter().filter(|at| (4..100).contains(&at.1));
        assert!(stream.clone().all(|at| (153..167).contains(&at.0)), "tick {}", now.tick);
        assert!(stream.filter(|at| (156..164).contains(&at.0)).count() > 8 * 96 * 95 / 100);
    }
}

#[test]
fn a_pool_levels_across_bubbles_and_then_only_ripples() {
    let world = drawn([240, 140], |x, y| match (x, y) {
        (_, 0) => "drain",
        (110..130, 139) => "clone:bubble",
        (..120, 50..) | (_, 70..) => "water",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&after(&world, 1200));
    for _ in 0..10 {
        let now = lockstep.leap(15);
        // A bubble that bursts may carry a drop far up.
        let tops = surface(&now, "water").into_iter().filter(|top| top.is_some_and(|y| y > 55));
        assert!(unevenness(tops.collect()) <= 6, "tick {}", now.tick);
        assert!(
            cells_of(&now, "bubble").iter().filter(|at| (75..135).contains(&at.1)).count() > 50
        );
    }
}

#[test]
fn gas_gathers_in_a_flat_pocket_and_a_classic_bubble_in_a_cone() {
    let table = "[material.vapour]\ncolor = '#fff'\nkind = 'gas'\nmoves = ['up', 'up-either']";
    let materials = Materials::from_toml(table, "").unwrap();
    for (gas, flooded) in
        [("vapour", false), ("vapour", true), ("whimsical_bubble", true), ("bubble", false)]
    {
        let mut world = World::with_materials(150, 90, &materials).unwrap();
        fill(&mut world, "rock", rect(0, 0, 150, 28));
        fill(&mut world, gas, rect(60, 50, 30, 30));
        fill(&mut world, "water", rect(0, 0, 150, if flooded { 90 } else { 0 }));
        let end = after(&Lockstep::new(&world).leap(200), 800);
        let (cells, mut depths) = (cells_of(&end, gas), [0; 150]);
        cells.iter().for_each(|&(x, y)| depths[x as usize] = y - 27);
        assert_eq!(unevenness(depths.map(Some).into()) <= 2, gas != "bubble", "{gas}: {depths:?}");
        if gas == "vapour" && !flooded {
            assert_rests(&end);
        }
    }
}

#[test]
fn a_thick_liquid_falls_whole_and_spreads_slowly_but_levels_in_the_end() {
    let spread = |keys: &str| {
        let table = format!("[material.honey]\ncolor = '#da2'\nkind = 'liquid'\n{keys}");
        let mut world =
            World::with_materials(240, 80, &Materials::from_toml(&table, "").unwrap()).unwrap();
        fill(&mut world, "honey", rect(105, 10, 30, 40));
        let mut lockstep = Lockstep::new(&world);
        let landed = cells_of(&lockstep.leap(30), "honey");
        assert_eq!(landed, Rect::sized((105, 40), (30, 40)).points().collect::<Vec<_>>());
        let now = lockstep.leap(60);
        assert!(unevenness(surface(&after(&now, 10_000), "honey")) <= 1);
        column_counts(&now).iter().filter(|&&depth| depth > 0).count()
    };
    assert!(2 * spread("viscosity = 0.9") < spread("viscosity = 0"));
}
