//! Move lists, packed for `plan.wgsl`.

use crate::gpu::kit::{Entry, Packer, Record, Trait, record};
use crate::materials::{Id, Material, Movement, Step, Sweep};

/// A first try, and then all eight directions.
pub const ROUNDS: usize = 9;

/// Where the three bits of each side start in [`idle_directions`]. They are ahead, level, behind.
pub const IDLE_LEFT_BIT: u32 = 0;
pub const IDLE_RIGHT_BIT: u32 = 3;
pub const IDLE_STRAIGHT_BIT: u32 = 6;

/// It takes more than one move a tick.
pub static RISES: Trait =
    Trait::new("RISES", |it, _| it.movement.sweep() == Some(Sweep::Rise)).masked();
pub static FALLS: Trait =
    Trait::new("FALLS", |it, _| it.movement.sweep() == Some(Sweep::Fall)).masked();
pub static FAST: Trait = Trait::new("FAST", |it, _| it.movement.speed > 1);

pub const RECORDS: &[Record] = &[
    Record::of_each_material(&MovesRecord::LAYOUT, moves),
    Record::of_each_material(&FirstTryRecord::LAYOUT, first_try),
];

record! {
    /// A move is four bits: left, right, ahead and behind. The either-side coin picks the plain
    /// list or the mirrored one.
    struct MovesRecord as "moves" {
        /// Rounds 1 to 8.
        later: 32,
        mirrored_later: 32,
        /// Round 0.
        first: 4,
        mirrored_first: 4,
        activity: 9,
        speed: 4,
        falls: bool,
        /// It ignores the corner rule.
        slips: bool,
        /// It goes sideways only with nothing on top.
        coheres: bool,
        /// It has a move against its sweep.
        goes_behind: bool,
    }
}

record! {
    /// Each step takes the random bytes from the bound before it up to its own.
    struct FirstTryRecord as "first_try" {
        up_left: 9,
        up: 9,
        up_right: 9,
        left: 9,
        right: 9,
        down_left: 9,
        down: 9,
        down_right: 9,
        /// In sixteenths.
        drift: 5,
    }
}

/// How far a step goes in the direction of its material's sweep.
fn along(movement: &Movement, step: Step) -> i32 {
    if movement.sweep() == Some(Sweep::Fall) { step.y } else { -step.y }
}

fn moves(_: Id, material: &Material, _: &mut Packer) -> Entry {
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
    let record = MovesRecord {
        later: later(0),
        mirrored_later: later(1),
        first: bits(0, 0),
        mirrored_first: bits(0, 1),
        activity: movement.activity,
        speed: movement.speed,
        falls: movement.sweep() == Some(Sweep::Fall),
        slips: !movement.corner_rule,
        coheres: material.pressure.is_some(),
        goes_behind: movement.tries.iter().any(|&[step, _]| along(movement, step) < 0),
    };
    record.packed()
}

fn first_try(_: Id, Material { movement, .. }: &Material, packer: &mut Packer) -> Entry {
    let bound = |x: i32, y: i32| {
        let so_far = movement.first_try.iter().filter(|(_, own)| (own.y, own.x) <= (y, x));
        so_far.map(|&(bound, _)| bound).max().unwrap_or(0)
    };
    let record = FirstTryRecord {
        up_left: bound(-1, -1),
        up: bound(0, -1),
        up_right: bound(1, -1),
        left: bound(-1, 0),
        right: bound(1, 0),
        down_left: bound(-1, 1),
        down: bound(0, 1),
        down_right: bound(1, 1),
        drift: if packer.slots.settings.air { 0 } else { movement.drift.div_ceil(16) },
    };
    record.packed()
}

/// The `directions` of `could_move` in `idle.wgsl`, for a material that does not always act.
pub fn idle_directions(movement: &Movement) -> u32 {
    let bit = |&[step, _]: &[Step; 2]| {
        let first_bit = [IDLE_LEFT_BIT, IDLE_STRAIGHT_BIT, IDLE_RIGHT_BIT][(step.x + 1) as usize];
        1 << (first_bit as i32 + 1 - along(movement, step))
    };
    let idles = (1..Movement::ALWAYS).contains(&movement.activity);
    movement.tries.iter().filter(|_| idles).map(bit).sum()
}
