//! Moving the bodies, and counting how far they fall.

use super::{Roles, upward};
use crate::materials::{FALL_STEP, LONGEST_FALL};
use crate::temperature::Temperature;
use crate::world::{Cell, World};

/// A liquid breaks a fall.
pub(super) fn count_falls_and_shatter(world: &mut World, roles: &Roles) {
    let (size, counts) = (world.size, world.tick.is_multiple_of(FALL_STEP.into()));
    for at @ (x, y) in upward(size) {
        let (role, fall) = (roles[at], world.fall_of(at));
        world.set_fall(at, 0);
        if !role.is_solid() || role.is_in_liquid {
            continue;
        }
        let solidity = &world.material(at).solidity;
        if role.step > 0 {
            world.set_fall((x, y + 1), (fall + u8::from(counts)).min(LONGEST_FALL));
        } else if let Some((debris, least)) = solidity.debris.zip(solidity.shatters_after)
            && fall >= least
        {
            world
                .set(at, (Cell::new(debris, world.cell(at).shade().into()), world.temperature(at)));
        }
    }
}

/// Each run of a column that shifts turns like a wheel: the cell ahead of it goes to its far end. A run
/// takes in the gaps within a body, so what is in a box stays in, and what is outside stays out.
pub(super) fn shift(world: &mut World, roles: &Roles) {
    for x in world.size.rect().columns() {
        // The highest row of the bodies so far, and each run's step, lowest row and highest row.
        let (mut top, mut runs) = (i32::MAX, Vec::<(i32, i32, i32)>::new());
        let mut can_go_on = false;
        for y in world.size.rect().rows().rev() {
            let role = roles[(x, y)];
            top = top.min(role.top.unwrap_or(top));
            match runs.last_mut() {
                _ if role.step == 0 => {
                    can_go_on &= y >= top && !role.is_solid() && !role.is_in_heap
                }
                Some((step, _, highest)) if can_go_on && *step == role.step => *highest = y,
                _ => runs.push((role.step, y, y)),
            }
            can_go_on |= role.step != 0;
        }
        for (step, lowest, highest) in runs {
            // Otherwise a tree that drops onto its own fire would light at the top.
            if step > 0 && world.material((x, lowest + 1)).is_flame() {
                world.set((x, lowest + 1), (Cell::EMPTY, Temperature::ROOM));
            }
            for n in 0..=lowest - highest {
                let y = if step > 0 { lowest - n } else { highest + n };
                world.swap((x, y), (x, y + step));
            }
        }
    }
}
