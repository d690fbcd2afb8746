//! Whether a cell is at rest, what lies around it, and what it sees. All cells are asked before
//! any reacts.

use crate::materials::{Condition, Material, Materials};
use crate::systems::reactions::condition::Sight;
use crate::world::{Point, World};

pub struct Unmet<'a> {
    by_id: Vec<Vec<&'a Condition>>,
    /// For each cell, a bit for each of its material's conditions that is not met.
    bits: Vec<u8>,
}

impl<'a> Unmet<'a> {
    /// `materials` is the world's table.
    pub fn find(world: &World, materials: &'a Materials, moved: &[u8]) -> Self {
        let by_id: Vec<_> = materials.all().iter().map(Material::conditions).collect();
        let (width, mut bits) = (world.size.width as usize, vec![0; moved.len()]);
        for (index, cell) in world.cells.iter().enumerate() {
            for (n, condition) in by_id[usize::from(cell.id())].iter().enumerate() {
                let at = ((index % width) as i32, (index / width) as i32);
                bits[index] |= u8::from(!is_met(condition, world, at, moved[index] != 0)) << n;
            }
        }
        Self { by_id, bits }
    }

    /// For a rule of the cell at `at`, which has not yet changed.
    pub fn bars(&self, world: &World, at: Point, condition: &Option<Condition>) -> bool {
        let Some((condition, index)) = condition.as_ref().zip(world.size.index(at.0, at.1)) else {
            return false;
        };
        let number =
            self.by_id[usize::from(world.cell(at).id())].iter().position(|&it| it == condition);
        number.is_some_and(|n| self.bits[index] >> n & 1 == 1)
    }
}

fn is_met(condition: &Condition, world: &World, at @ (x, y): Point, has_moved: bool) -> bool {
    let around = || (0..9).map(|n| (x + n % 3 - 1, y + n / 3 - 1)).filter(|&other| other != at);
    let counts_fit = condition.neighbors.iter().all(|wanted| {
        let is_wanted = |&other: &Point| {
            world.get(other).map_or(wanted.counts_edge, |it| wanted.of.contains(&it.id()))
        };
        wanted.count.contains(&(around().filter(is_wanted).count() as u32))
    });
    counts_fit
        && (!condition.at_rest || !has_moved && is_stopped(world, at))
        && condition.sees.as_ref().is_none_or(|sight| sees(world, at, sight))
}

fn sees(world: &World, (x, y): Point, sight: &Sight) -> bool {
    for steps in 1..=sight.within as i32 {
        let at = (x + steps * sight.toward.x, y + steps * sight.toward.y);
        let Some(cell) = world.get(at) else { return false };
        if sight.of.binary_search(&cell.id()).is_ok() {
            return true;
        }
        if !cell.is_empty() && !world.material(at).is_gas() && !world.material(at).is_flash() {
            return false;
        }
    }
    false
}

/// Whether it could not go straight on, into empty space or by trading places.
fn is_stopped(world: &World, at @ (x, y): Point) -> bool {
    world.material(at).movement.straight().is_none_or(|step| {
        let ahead = (x, y + step.y);
        let (upper, lower) = if step.y > 0 { (at, ahead) } else { (ahead, at) };
        world.get(ahead).is_none()
            || !world.is_free(ahead) && !world.material(upper).sinks_through(world.material(lower))
    })
}
