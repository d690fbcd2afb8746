//! Whether a cell is at rest, and what lies around it. All cells are asked before any reacts.

use std::collections::HashMap;

use crate::materials::{Condition, Material, Materials};
use crate::world::{Point, World};

/// For each cell, the conditions of its rules that do not hold.
pub struct Unmet<'a>(HashMap<Point, Vec<&'a Condition>>);

impl<'a> Unmet<'a> {
    /// `materials` is the world's table.
    pub fn find(world: &World, materials: &'a Materials, moved: &[u8]) -> Self {
        let by_id: Vec<_> = materials.all().iter().map(Material::conditions).collect();
        let mut unmet = HashMap::<_, Vec<_>>::new();
        for (at, &moved) in world.size.rect().points().zip(moved) {
            for &condition in &by_id[usize::from(world[at].id())] {
                if !holds(condition, world, at, moved != 0) {
                    unmet.entry(at).or_default().push(condition);
                }
            }
        }
        Self(unmet)
    }

    pub fn bars(&self, at: Point, condition: &Option<Condition>) -> bool {
        condition
            .as_ref()
            .is_some_and(|it| self.0.get(&at).is_some_and(|unmet| unmet.contains(&it)))
    }
}

fn holds(condition: &Condition, world: &World, at @ (x, y): Point, has_moved: bool) -> bool {
    let around = || (0..9).map(|n| (x + n % 3 - 1, y + n / 3 - 1)).filter(|&other| other != at);
    let counts_fit = condition.neighbors.iter().all(|wanted| {
        let is_wanted = |&other: &Point| {
            world.get(other).map_or(wanted.counts_edge, |it| wanted.of.contains(&it.id()))
        };
        wanted.count.contains(&(around().filter(is_wanted).count() as u32))
    });
    counts_fit && (!condition.at_rest || !has_moved && is_held(world, at))
}

/// Whether it could not go straight on, into empty space or by trading places.
fn is_held(world: &World, at @ (x, y): Point) -> bool {
    world.material(at).movement.straight().is_none_or(|step| {
        let ahead = (x, y + step.y);
        let (upper, lower) = if step.y > 0 { (at, ahead) } else { (ahead, at) };
        world.get(ahead).is_none()
            || !world.is_free(ahead) && !world.material(upper).sinks_through(world.material(lower))
    })
}
