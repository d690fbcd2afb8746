//! The tests of `conditions.wgsl`. A material's conditions are numbered, and a cell meets one if it
//! passes all the tests that have its number.

use super::reactions::Rules;
use super::{Entry, flags};
use crate::gpu::slots::Slots;
use crate::materials::Material;

/// In place of a set to count: the test is for rest.
pub const REST_TEST: u32 = 0;
/// Beside the bit of the condition: the cells beyond the world's edge are in the set.
pub const COUNTS_EDGE: u32 = 16;

/// Where the material's tests start, and how many there are. A test is the bit of its condition, and
/// then a set with the fewest and the most neighbours in it, or else the material's step straight on.
pub fn entry(material: &Material, slots: &Slots, rules: &mut Rules) -> Entry {
    let ahead = material.movement.straight().map_or(0, |step| step.y) as u32;
    let mut tests = Vec::new();
    for (number, condition) in material.conditions().into_iter().enumerate() {
        tests.extend(condition.at_rest.then_some([1 << number, REST_TEST, ahead, 0]));
        for wanted in &condition.neighbors {
            let set = rules.store_set(&wanted.of, slots);
            let marks = flags(&[(1 << number, true), (COUNTS_EDGE, wanted.counts_edge)]);
            tests.push([marks, set, *wanted.count.start(), *wanted.count.end()]);
        }
    }
    let count = tests.len() as u32;
    [rules.store(tests), count, 0, 0]
}
