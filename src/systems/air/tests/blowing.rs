//! Fans, fires and plumes.

use super::*;
use crate::Edges;

const FAN: (&str, Area) = ("right_fan", [20, 70, 9, 30]);

#[test]
fn a_fan_carries_light_things_across_a_room_and_over_a_fence() {
    for (material, top, ticks) in [("smoke", 88, 130), ("snow", 90, 700), ("ash", 90, 700)] {
        let mut world = later(&built([220, 100], &[FAN, ("wall", [120, 88, 1, 12])]), 300);
        fill(&mut world, material, rect(40, top, 12, 10));
        let mut lockstep = Lockstep::new(&world);
        let is_past = |at: &&(i32, i32)| at.0 > 120;
        let counts = (0..10)
            .map(|_| cells_of(&lockstep.leap(ticks / 10), material).iter().filter(is_past).count());
        let past = counts.max().unwrap();
        assert!(past > 15, "{past} of {material}");
    }
}

#[test]
fn a_fan_moves_a_dune_and_leaves_gravel_lying() {
    let shift = |material| {
        let heap = later(&built([220, 100], &[(material, [55, 80, 12, 20])]), 100);
        let mut world = heap.clone();
        fill(&mut world, FAN.0, area(FAN.1));
        middle(&checked_later(&world, 700), material) - middle(&heap, material)
    };
    assert!(shift("fine_sand") > 30.0, "{}", shift("fine_sand"));
    assert_eq!([shift("gravel"), shift("sand")], [0.0; 2]);
}

#[test]
fn a_fan_winnows_a_falling_mixture() {
    let mut world = later(&built([220, 100], &[("right_fan", [20, 35, 9, 35])]), 300);
    // It starts in the top of the jet. Higher up, the air is on its way back to the fan.
    let mixture = crate::world::Rect::sized((46, 42), (16, 14));
    for (x, y) in mixture.points().filter(|at| is_grain(at.0, at.1, 40)) {
        fill(&mut world, ["gravel", "fine_sand"][(x + y) as usize % 2], rect(x, y, 1, 1));
    }
    let end = Lockstep::new(&world).leap(70);
    assert!((middle(&end, "gravel") - 54.0).abs() < 3.0);
    assert!(cells_of(&end, "gravel").iter().all(|at| at.1 > 85));
    assert!(middle(&end, "fine_sand") > 85.0, "{}", middle(&end, "fine_sand"));
}

#[test]
fn a_fan_drives_a_sailboat() {
    let sailed = |fan| {
        let parts = [
            ("water", [0, 80, 260, 20]),
            ("wood", [50, 74, 50, 9]),
            ("wood", [74, 44, 2, 30]),
            ("paper", [76, 44, 4, 28]),
            (fan, [20, 40, 9, 36]),
        ];
        middle(&checked_after(&collapsing(built([260, 100], &parts)), 600), "wood") - 74.5
    };
    let [calm, blown] = ["wall", "right_fan"].map(sailed);
    assert!(calm.abs() < 3.0 && blown > 25.0, "{calm} and {blown}");
}

#[test]
fn a_vacuum_in_the_open_swallows_the_dust_near_it() {
    let world = built([140, 80], &[("vacuum", [90, 69, 11, 11]), ("dust", [60, 70, 20, 10])]);
    assert!(count(&checked_later(&world, 300), "dust") < 20);
}

#[test]
fn an_electric_fan_blows_only_while_it_has_power() {
    let mut lockstep = Lockstep::new(&built([80, 60], &[("electric_fan", [30, 40, 16, 8])]));
    assert!(!has_air(&lockstep.leap(20)));
    paint(&mut lockstep, "battery", rect(46, 40, 2, 2));
    assert!(lockstep.leap(40).air_at((38, 34)).unwrap().wind[1] < -0.5);
}

#[test]
fn a_dense_cloud_moves_as_a_whole() {
    let mut world = built([300, 60], &[("cloud", [60, 20, 40, 20])]);
    world.edit(Edits::new().set_edges(Edges::Open).blow(rect(0, 0, 300, 60), [1.0, 0.0])).unwrap();
    let columns =
        Vec::from_iter(cells_of(&Lockstep::new(&world).check(30), "cloud").iter().map(|it| it.0));
    let [tail, head] = [columns.iter().min(), columns.iter().max()].map(|it| *it.unwrap());
    assert!(tail > 75 && head - tail < 56, "from {tail} to {head}");
}

#[test]
fn a_fire_draws_its_smoke_up_a_chimney() {
    // The hearth is open on its left, and the smoke starts outside the flue.
    let parts = [
        ("wall", [40, 10, 2, 90]),
        ("wall", [62, 10, 2, 110]),
        ("burning_coal", [44, 116, 18, 4]),
        ("smoker", [50, 110, 4, 1]),
    ];
    let mut world = built([100, 120], &parts);
    world.set_edges(Edges::Open);
    let end = checked_later(&world, 500);
    let mean = |axis: usize, cells: Area| {
        let cells =
            crate::world::Rect::sized((cells[0], cells[1]), (cells[2] as u32, cells[3] as u32));
        cells.points().map(|at| end.air_at(at).unwrap().wind[axis]).sum::<f64>()
            / cells.size().cells() as f64
    };
    let [flue, hearth] = [mean(1, [42, 20, 20, 60]), mean(0, [38, 101, 4, 12])];
    assert!(flue < -0.1 && hearth > 0.1, "{flue} and {hearth}");
    let low = Vec::from_iter(cells_of(&end, "smoke").into_iter().filter(|at| at.1 > 20));
    assert!(low.len() > 30 && low.iter().all(|at| at.0 > 38));
}

#[test]
fn flames_lean_in_a_wind() {
    let lean = |fan| {
        let parts = [(fan, [10, 50, 9, 30]), ("burning_coal", [50, 77, 12, 3])];
        middle(&later(&built([160, 80], &parts), 300), "fire") - 56.0
    };
    let [calm, blown] = ["empty", "right_fan"].map(lean);
    assert!(calm.abs() < 8.0 && blown > 15.0, "{calm} and {blown}");
}

/// The world every 50 ticks, once a plume has formed.
fn plume(disc: bool, seed: u64) -> Vec<World> {
    let mut world = built([128, 140], &[("smoker", [58, 138, 12, 2])]);
    world.set_edges(Edges::Open);
    world.set_seed(seed);
    if disc {
        fill(&mut world, "wall", Shape::circle((64, 80), 10));
    }
    std::iter::successors(Some(later(&world, 300)), |it| Some(later(it, 50))).take(16).collect()
}

fn columns_of_smoke(world: &World, rows: std::ops::Range<i32>) -> Vec<f64> {
    let cells = cells_of(world, "smoke").into_iter().filter(|at| rows.contains(&at.1));
    cells.map(|at| f64::from(at.0) - 63.5).collect()
}

#[test]
fn a_plume_meanders_to_both_sides_and_favours_neither() {
    let offset = |world: World| {
        let columns = columns_of_smoke(&world, 60..76);
        columns.iter().sum::<f64>() / columns.len().max(1) as f64
    };
    let offsets = Vec::from_iter((1..=6).flat_map(|seed| plume(false, seed)).map(offset));
    assert!(offsets.iter().any(|&it| it > 5.0) && offsets.iter().any(|&it| it < -5.0));
    let mean = offsets.iter().sum::<f64>() / offsets.len() as f64;
    assert!(mean.abs() < 2.5, "{mean}");
}

#[test]
fn a_plume_parts_round_a_disc() {
    let beside = Vec::from_iter(plume(true, 1).iter().flat_map(|it| columns_of_smoke(it, 75..86)));
    let on_left = beside.iter().filter(|&&x| x < 0.0).count();
    assert!(
        beside.len() > 100 && (15..=85).contains(&(100 * on_left / beside.len())),
        "{on_left} of {}",
        beside.len()
    );
}

#[test]
fn fans_that_mirror_each_other_carry_a_dune_as_far() {
    let rightward = built([220, 100], &[FAN, ("fine_sand", [52, 88, 20, 12])]);
    let leftward =
        built([220, 100], &[("left_fan", [191, 70, 9, 30]), ("fine_sand", [148, 88, 20, 12])]);
    let [right, left] = [rightward, leftward]
        .map(|it| middle(&later(&it, 500), "fine_sand") - middle(&it, "fine_sand"));
    assert!(right > 30.0 && (right + left).abs() < 0.15 * right, "{right} and {left}");
}
