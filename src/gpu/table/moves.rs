//! Move lists, packed for `plan.wgsl`.

use super::Entry;
use crate::materials::{Material, Movement, Step, Sweep};

/// A first try, and then all eight directions.
pub const ROUNDS: usize = 9;

/// How far a step goes in the direction of its material's sweep.
fn along(movement: &Movement, step: Step) -> i32 {
    if movement.sweep() == Some(Sweep::Fall) { step.y } else { -step.y }
}

/// A move is four bits: left, right, ahead and behind. The first two words have rounds 1 to 8 for each
/// face of the either-side coin, and the third round 0 for both. The last has the activity in nine
/// bits, whether it ignores the corner rule, whether it falls, whether it coheres, and its speed.
pub fn lists(material: &Material) -> Entry {
    let movement = &material.movement;
    let bits = |round: usize, face: usize| {
        // What the weights of a first try leave over takes the list's own first move.
        let position = round.saturating_sub(usize::from(!movement.first_try.is_empty()));
        movement.tries.get(position).map_or(0, |faces| {
            let (across, along) = (faces[face].x, along(movement, faces[face]));
            let ways = [across < 0, across > 0, along > 0, along < 0];
            (0..).zip(ways).map(|(bit, goes)| u32::from(goes) << bit).sum()
        })
    };
    let later = |face| (1..ROUNDS).map(|round| bits(round, face) << (4 * round - 4)).sum();
    let falls = u32::from(movement.sweep() == Some(Sweep::Fall));
    let manner = movement.activity | u32::from(!movement.corner_rule) << 9 | falls << 10;
    let manner = manner | u32::from(material.pressure.is_some()) << 11;
    [later(0), later(1), bits(0, 0) | bits(0, 1) << 4, manner | movement.speed << 12]
}

/// The bound of each of the eight steps, row by row, in nine bits and three to a word. Then the
/// drift, in sixteenths.
pub fn first_try(movement: &Movement) -> Entry {
    let steps = (-1..=1).flat_map(|y| (-1..=1).map(move |x| (y, x))).filter(|&it| it != (0, 0));
    let mut entry = [0, 0, 0, movement.drift.div_ceil(16)];
    for (n, step) in steps.enumerate() {
        let so_far = movement.first_try.iter().filter(|(_, own)| (own.y, own.x) <= step);
        entry[n / 3] |= so_far.map(|&(bound, _)| bound).max().unwrap_or(0) << (n % 3 * 9);
    }
    entry
}

/// The `directions` of `could_move`, for a material that does not always act.
pub fn idle_directions(movement: &Movement) -> u32 {
    let bit = |&[step, _]: &[Step; 2]| {
        1 << ([0, 6, 3][(step.x + 1) as usize] + 1 - along(movement, step))
    };
    let idles = (1..Movement::ALWAYS).contains(&movement.activity);
    movement.tries.iter().filter(|_| idles).map(bit).sum()
}
