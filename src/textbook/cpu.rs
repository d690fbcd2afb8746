//! The textbook rule: 2×2 Margolus blocks on a checkerboard that shifts each tick.

use crate::Result;
use crate::engine::Engine;
use crate::materials::Sweep;
use crate::world::{Edit, Point, World};

pub struct CpuTextbook(pub World);

impl CpuTextbook {
    fn tick(&mut self) {
        let world = &mut self.0;
        let first = -((world.tick % 2) as i32);
        for top in (first..world.size.height as i32).step_by(2) {
            for left in (first..world.size.width as i32).step_by(2) {
                let columns = [left, left + 1];
                shift(world, Sweep::Rise, columns, top + 1, top);
                shift(world, Sweep::Fall, columns, top, top + 1);
            }
        }
        world.tick += 1;
    }
}

/// Moves particles from one row of a block to the other: straight, or else diagonally.
fn shift(world: &mut World, sweep: Sweep, [left, right]: [i32; 2], from: i32, to: i32) {
    for (x, target) in [(left, left), (right, right), (left, right), (right, left)] {
        let moves = |at: Point| {
            world.get(at).is_some() && world.material(at).movement.sweep() == Some(sweep)
        };
        if moves((x, from))
            && world.is_free((target, to))
            && (x == target || world.is_free((target, from)))
        {
            world.swap((x, from), (target, to));
        }
    }
}

impl Engine for CpuTextbook {
    fn step(&mut self, ticks: u64) -> Result<()> {
        (0..ticks).for_each(|_| self.tick());
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.0.apply(edit);
        Ok(())
    }

    fn read(&mut self) -> Result<World> {
        self.0.try_clone()
    }
}
