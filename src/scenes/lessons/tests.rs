//! Each lesson's curve, as its own probes read it on the reference.

use std::f64::consts::TAU;

use super::LESSONS;
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::scenes::{Scene, find};
use crate::testing::{Lockstep, cells_of, later};
use crate::world::Size;
use crate::{Materials, World};

fn drawn(lesson: &Scene, size: Size) -> World {
    lesson.world(size, 1, &Materials::default()).unwrap()
}

fn opened(name: &str) -> World {
    let lesson = find(name).unwrap();
    drawn(lesson, lesson.usual_size())
}

/// Ticks and readings.
struct Curve(Vec<(f64, f64)>);

/// One for each probe of a lesson, in their order.
fn curves<const N: usize>(name: &str, ticks: u64) -> [Curve; N] {
    let world = opened(name);
    let (every, mut curves) = (world.instruments.every, [(); N].map(|()| Curve(Vec::new())));
    assert_eq!(world.probes().len(), N);
    let mut engine = CpuEngine::new(world);
    while engine.world().tick <= ticks {
        let world = engine.world();
        for (curve, probe) in curves.iter_mut().zip(world.probes()) {
            curve.0.extend(probe.read(world).map(|reading| (world.tick as f64, reading)));
        }
        engine.step(every.into()).unwrap();
    }
    curves
}

impl Curve {
    fn between(&self, from: f64, to: f64) -> Self {
        let part = Vec::from_iter(self.0.iter().copied().filter(|it| (from..=to).contains(&it.0)));
        assert!(!part.is_empty(), "no reading from {from} to {to}");
        Self(part)
    }

    fn mean(&self) -> f64 {
        self.0.iter().map(|it| it.1).sum::<f64>() / self.0.len() as f64
    }

    /// The mean of the readings within 20 ticks.
    fn near(&self, tick: f64) -> f64 {
        self.between(tick - 20.0, tick + 20.0).mean()
    }

    fn peak(&self) -> (f64, f64) {
        *self.0.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
    }

    fn least(&self) -> f64 {
        self.0.iter().map(|it| it.1).fold(f64::INFINITY, f64::min)
    }

    fn first_tick(&self, test: impl Fn(f64) -> bool) -> f64 {
        self.0.iter().find(|it| test(it.1)).expect("the curve never gets there").0
    }

    /// The ticks at which it rises past its mean, having been well below that.
    fn upswings(&self) -> Vec<f64> {
        let (mean, mut is_low) = (self.mean(), false);
        let low = mean - (mean - self.least()) / 4.0;
        let is_upswing = |&&(_, reading): &&(f64, f64)| {
            is_low |= reading < low;
            reading > mean && std::mem::take(&mut is_low)
        };
        self.0.iter().filter(is_upswing).map(|it| it.0).collect()
    }

    fn period(&self) -> f64 {
        let ticks = self.upswings();
        (ticks[ticks.len() - 1] - ticks[0]) / (ticks.len() - 1) as f64
    }
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, margin: f64) {
    assert!((found - wanted).abs() <= margin, "{found} is not within {margin} of {wanted}");
}

#[test]
fn every_lesson_asks_a_question_and_moves_alike_on_both_engines() {
    for lesson in LESSONS {
        let world = opened(lesson.name);
        assert!(world.instruments.labels.iter().any(|it| it.text.contains('?')), "{}", lesson.name);
        assert!(Lockstep::new(&world).leap(40).hash() != World { tick: 40, ..world }.hash());
    }
}

#[test]
fn a_larger_world_has_the_same_instruments_on_the_same_things() {
    for lesson in LESSONS {
        let [own, large] = [opened(lesson.name), drawn(lesson, Size { width: 301, height: 203 })];
        assert_eq!(own.instruments.labels.len(), large.instruments.labels.len());
        let seen = |world: &World| {
            let areas = world.probes().iter().map(|it| it.measure.area.unwrap());
            Vec::from_iter(areas.flat_map(|it| it.points()).map(|at| world.cell(at).id()))
        };
        assert!(seen(&own) == seen(&large), "{}", lesson.name);
    }
}

#[test]
fn the_heating_curve_is_flat_where_ice_melts_and_where_water_boils() {
    let [celsius] = curves("heating_curve", 2800);
    let reaches = |degrees: f64| celsius.first_tick(|it| it > degrees);
    assert_near(celsius.0[0].1, -20.0, 0.1);
    // The slope is steady in between, and so tells how much heat goes in on each tick.
    let ticks_a_degree = (reaches(90.0) - reaches(30.0)) / 60.0;
    assert_near(reaches(60.0), (reaches(30.0) + reaches(90.0)) / 2.0, 3.0 * ticks_a_degree);
    // The elements take their share of the heat, but do not melt.
    let [ice, elements] =
        ["ice", "heating_element"].map(|it| cells_of(&opened("heating_curve"), it).len() as f64);
    let delay = (reaches(30.0) - reaches(-10.0)) / ticks_a_degree - 40.0;
    assert_near(delay * (ice + elements) / ice, 80.0, 8.0);
    assert!(reaches(5.0) - reaches(-2.0) > 50.0 * ticks_a_degree);
    let boiling = celsius.between(reaches(99.0), 2800.0);
    assert!(boiling.0.len() > 30 && boiling.least() > 98.0 && boiling.peak().1 < 101.0);
}

#[test]
fn copper_conducts_before_iron_and_iron_before_lead() {
    let bars = curves::<3>("conduction", 2000);
    let [copper, iron, lead] = bars.each_ref().map(|it| it.first_tick(|celsius| celsius > 50.0));
    assert!(1.5 * copper < iron && 1.3 * iron < lead, "{copper} {iron} {lead}");
    for bar in bars {
        assert!([500.0, 1000.0, 1500.0, 2000.0].map(|it| bar.near(it)).is_sorted_by(|a, b| a < b));
    }
}

#[test]
fn the_jets_reach_goes_with_the_root_of_the_depth() {
    let [depth, landing] = curves("torricelli", 1600);
    let (mouth, fall) = (40.0, 22.5);
    for wanted in [60.0, 45.0, 30.0, 15.0] {
        // A drop takes about this long to fly, and to drip past the probe.
        let tick = depth.first_tick(|it| it <= wanted) + 30.0;
        let reach = 2.0 * f64::sqrt(wanted * fall);
        assert_near(landing.near(tick) - mouth, reach, 0.06 * reach);
    }
}

#[test]
fn a_float_displaces_its_weight_and_a_stone_its_volume() {
    let materials = Materials::default();
    let density = |name| f64::from(materials.get(materials.id(name).unwrap()).density);
    let (world, levels) = (opened("archimedes"), curves::<3>("archimedes", 600));
    for (solid, level) in ["wood", "wax", "stone"].into_iter().zip(levels) {
        let share_under_water = (density(solid) / density("water")).min(1.0);
        let rise = share_under_water * cells_of(&world, solid).len() as f64 / 56.0;
        let (start, settled) = (level.0[0].1, level.between(400.0, 600.0));
        assert_near(settled.least() - start, rise, 0.5);
        assert_near(settled.peak().1 - start, rise, 0.5);
    }
}

#[test]
fn a_pendulums_period_goes_with_the_root_of_its_length_whatever_its_weight() {
    let [short, long, light] = curves("pendulum", 1100).map(|it| it.period());
    let gravity = 1.0 / 32.0;
    assert_near(long, TAU * f64::sqrt(64.0 / gravity), 0.03 * long);
    assert_near(long / short, 2.0, 0.08);
    assert_near(light / long, 1.0, 0.03);
}

#[test]
fn pressure_rises_once_water_boils_until_the_boiler_bursts_or_its_valve_opens() {
    let [sealed, vented, water] = curves("steam_pressure", 2000);
    let (boils, (bursts, most)) = (water.first_tick(|it| it > 95.0), sealed.peak());
    assert!(sealed.between(0.0, boils).peak().1 < 5.0);
    let rising = [0.25, 0.5, 0.75, 0.95].map(|share| sealed.near(boils + share * (bursts - boils)));
    assert!(rising.is_sorted_by(|a, b| a < b), "{rising:?}");
    // What docs/air.md gives for a wall of copper.
    assert_near(most, 6.0 * (100.0 + 6.0), 60.0);
    assert!(sealed.near(2000.0) < 10.0);
    assert_near(vented.between(800.0, 2000.0).mean(), 17.5, 5.0);
    assert!(vented.peak().1 < 40.0, "{:?}", vented.peak());
}

#[test]
fn magnesium_dissolves_nearly_twice_as_fast_for_each_20_degrees() {
    let half_life = |left: Curve| left.first_tick(|it| it <= left.0[0].1 / 2.0);
    let [cool, warm, hot] = curves("reaction_rate", 800).map(half_life);
    // The table doubles the chance, but the bubbles get in the way.
    assert!(
        [cool / warm, warm / hot].iter().all(|it| (1.5..2.1).contains(it)),
        "{cool} {warm} {hot}"
    );
}

#[test]
fn rabbits_and_foxes_cycle_with_the_foxes_behind() {
    let [rabbits, foxes] = curves("predators", 4400);
    let (period, booms, answers) = (rabbits.period(), rabbits.upswings(), foxes.upswings());
    assert!(booms.len() >= 3, "{booms:?}");
    for boom in &booms[..booms.len() - 1] {
        let lag = answers.iter().find(|&it| it > boom).unwrap() - boom;
        assert!((0.15..0.45).contains(&(lag / period)), "{lag} of {period}");
    }
    for last in [rabbits, foxes].map(|it| it.between(4400.0 - period, 4400.0)) {
        assert!(last.least() > 20.0 && last.peak().1 > 3.0 * last.least());
    }
}

#[test]
fn striped_sand_falls_as_sand_would_if_the_top_row_went_first() {
    let mut world = opened("sweep_order");
    let rows = |world: &World, sand| {
        let mut rows = Vec::from_iter(cells_of(world, sand).iter().map(|at| at.1));
        rows.dedup();
        rows
    };
    let (mut wrong, mut most_gaps) = (rows(&world, "striped_sand"), 0);
    for _ in 0..20 {
        for nth in 0..wrong.len() {
            let below = wrong[nth] + 1;
            wrong[nth] += i32::from(below < 27 && !wrong.contains(&below));
        }
        world = later(&world, 1);
        assert_eq!(rows(&world, "striped_sand"), wrong);
        assert!(rows(&world, "sand").is_sorted_by(|a, b| a + 1 == *b));
        most_gaps = most_gaps.max(wrong.windows(2).filter(|it| it[1] > it[0] + 1).count());
    }
    assert_eq!((most_gaps, rows(&world, "sand")), (5, wrong));
    let [right, wrong] = curves("sweep_order", 20).map(|it| it.first_tick(|y| y == it.peak().1));
    assert_eq!((right, wrong), (12.0, 17.0));
}
