//! Whether a heap falls, sinks, floats or rises. It is weighed against the heaviest liquid beside
//! or under it, and its lift is that of its own cells below that liquid's surface.

use std::cmp::Reverse;
use std::num::Wrapping;

use super::{LIQUID_WEIGHT, MOST_WEIGHT, SHEET_WIDTH};
use super::{Part, Roles};
use crate::world::{Point, World};

pub(super) fn decide(world: &World, roles: &mut Roles, heaps: &[Vec<Point>]) {
    let mut rising = Vec::new();
    for heap in heaps {
        if heap.iter().any(|&(x, y)| roles[(x, y + 1)].is_prop) {
            continue;
        }
        let in_liquid = step_in_liquid(world, roles, heap);
        let step = in_liquid.unwrap_or(1);
        rising.extend((step < 0).then_some(heap));
        for &at in heap {
            (roles[at].step, roles[at].is_in_liquid) = (step.max(0), in_liquid.is_some());
        }
    }
    // Two bodies must not come into one cell, so what descends from two rows up is in the way too.
    for heap in rising {
        let is_blocked = |&(x, y): &Point| {
            let above = roles[(x, y - 1)];
            let is_obstacle = !above.is_in_heap && (above.is_solid() || above.part == Part::Powder);
            y == 0 || is_obstacle || roles[(x, y - 2)].step > 0
        };
        if !heap.iter().any(is_blocked) {
            heap.iter().for_each(|&at| roles[at].step = -1);
        }
    }
}

/// It moves only if it would not be past its balance a row further on, so that it comes to rest.
fn step_in_liquid(world: &World, roles: &Roles, heap: &[Point]) -> Option<i32> {
    let beside = || heap.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y)]);
    let touched = beside().chain(heap.iter().map(|&(x, y)| (x, y + 1)));
    let wet = touched.filter(|&at| roles[at].is_wet);
    let (density, Reverse(highest)) =
        wet.map(|at| (world.material(at).whole_density(), Reverse(at.1))).max()?;
    // Liquid inside it may be higher than that outside. With no waterline, the liquid goes on
    // upward.
    let is_waterline =
        |&(x, y): &Point| roles[(x, y)].part == Part::Open && roles[(x, y + 1)].is_wet;
    let around = beside().flat_map(|(x, y)| [(x, y), (x, y - 1)]);
    let surface = around.filter(is_waterline).map(|(_, y)| y + 1).fold(highest - 1, i32::max);

    let weight_of = |&at: &Point| {
        (world.material(at).whole_density() * LIQUID_WEIGHT / density).clamp(1, MOST_WEIGHT)
    };
    let weight: Wrapping<u32> = heap.iter().map(weight_of).map(Wrapping).sum();
    let is_borne_from = |row: i32| {
        let sunk = heap.iter().filter(|&&(_, y)| y >= row).count() as u32;
        (weight - Wrapping(sunk) * Wrapping(LIQUID_WEIGHT)).0 as i32 <= 0
    };
    let sinks = heap.iter().all(|at| weight_of(at) >= LIQUID_WEIGHT) || !is_borne_from(surface - 1);
    // What runs off its deck makes a sheet on its sides. It would climb that, fall back, and bob
    // for ever.
    let has_sheet = |&(x, y): &Point| {
        let row_end =
            |side| (1..=SHEET_WIDTH).map(|n| (x + side * n, y)).find(|&at| !roles[at].is_wet);
        y > surface + 1 && [-1, 1].into_iter().filter_map(row_end).any(|at| is_waterline(&at))
    };
    // Rows flow each way by turns. Out of step with them, it would drop back before any had come
    // under it.
    let pauses = world.dice().leans_left() && heap.iter().any(|&(_, y)| y <= surface);
    let rises = is_borne_from(surface + 1) && !pauses && !heap.iter().any(has_sheet);
    Some(if sinks { 1 } else { -i32::from(rises) })
}
