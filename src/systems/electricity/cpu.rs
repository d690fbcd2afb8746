//! Electricity: sources sense, power runs through the nets, and consumers switch. All of that goes
//! by the cells as they are at the start, so a gate takes one tick.

use crate::materials::{Electric, HEADINGS, Role, Step, Supply};
use crate::world::{Cell, Point, World};

/// A crossing has power along its row or along its column. Any other cell has both or neither.
const ROW: u8 = 1;
const COLUMN: u8 = 2;
const BOTH: u8 = ROW | COLUMN;

/// The cells that have been reached. For a source that means that it senses something.
struct Marks<'a> {
    world: &'a World,
    marks: Vec<u8>,
}

/// The marks of a tick, for the motors, the pistons and the probes.
pub struct Power(Vec<u8>);

impl Power {
    pub fn of(world: &World) -> Self {
        let mut reached = Marks { world, marks: vec![0; world.cells.len()] };
        let sources = || {
            let supply = |at| Some((at, world.material(at).electric.supply()?));
            world.size.rect().points().filter_map(supply)
        };
        for (at, supply) in sources() {
            if senses(world, at, supply) {
                reached.spread(at, BOTH);
            }
        }
        for (at, supply) in sources() {
            if reached.has(at) != supply.is_inverted {
                for (next, way) in neighbours(world, at) {
                    match world.material(next).electric.role {
                        Role::Conductor | Role::Crossing => reached.spread(next, way),
                        Role::Consumer if !supply.only_conductors => reached.spread(next, way),
                        _ => {}
                    }
                }
            }
        }
        Self(reached.marks)
    }

    /// Whether a cell has power or, if it is a source, gives it.
    pub fn is_on(&self, world: &World, at: Point) -> bool {
        let is_inverted = world.material(at).electric.supply().is_some_and(|it| it.is_inverted);
        (self.0[world.index_of(at)] != 0) != is_inverted
    }

    /// Whether a cell would power a consumer that touched it.
    pub fn is_live(&self, world: &World, at: Point) -> bool {
        match &world.material(at).electric.role {
            Role::Conductor => self.is_on(world, at),
            Role::Source(supply) => self.is_on(world, at) && !supply.only_conductors,
            _ => false,
        }
    }
}

pub fn power_and_switch(world: &mut World) -> Power {
    let Power(marks) = Power::of(world);
    for (at, &mark) in world.size.rect().points().zip(&marks) {
        let Electric { powered, unpowered, .. } = world.material(at).electric;
        if let Some(form) = if mark != 0 { powered } else { unpowered } {
            let start = world.materials.get(form).thermal.start;
            let cell = Cell::new(form, world.cell(at).shade().into());
            world.set(at, (cell, start.unwrap_or(world.temperature(at))));
        }
    }
    Power(marks)
}

/// Each with whether it lies along the row or the column.
fn neighbours(world: &World, (x, y): Point) -> impl Iterator<Item = (Point, u8)> {
    let beside =
        |(_, step): (_, Step)| ((x + step.x, y + step.y), if step.y == 0 { ROW } else { COLUMN });
    HEADINGS.map(beside).into_iter().filter(|&(at, _)| world.get(at).is_some())
}

fn senses(world: &World, at: Point, supply: &Supply) -> bool {
    let is_first_half = |phase| phase < supply.period / 2;
    let is_warmer = |other| {
        // What conducts nothing, such as a wall, stays at 20 °C whatever happens around it.
        world.temperature(other) > world.temperature(at)
            && world.material(other).thermal.conductivity > 0
            && !world.material(other).electric.supply().is_some_and(|it| it.feels_warmth)
    };
    (world.tick as u32).checked_rem(supply.period).is_some_and(is_first_half)
        || neighbours(world, at).any(|(other, _)| {
            supply.touching.binary_search(&world.cell(other).id()).is_ok()
                || supply.feels_warmth && is_warmer(other)
        })
}

impl Marks<'_> {
    fn has(&self, at: Point) -> bool {
        self.marks[self.world.index_of(at)] != 0
    }

    /// Marks the patch at `start`, or else the net and the consumers that touch it.
    fn spread(&mut self, start: Point, way: u8) {
        let mut waiting = vec![(start, way)];
        while let Some((at, way)) = waiting.pop() {
            let own = &self.world.material(at).electric;
            let ways = if own.role == Role::Crossing { way } else { BOTH };
            let mark = &mut self.marks[self.world.index_of(at)];
            if *mark & ways != 0 {
                continue;
            }
            *mark |= ways;
            waiting.extend(neighbours(self.world, at).filter(|&(next, way)| {
                way & ways != 0 && leads_to(own, &self.world.material(next).electric)
            }));
        }
    }
}

fn leads_to(own: &Electric, other: &Electric) -> bool {
    own.joins(other) || own.conducts() && other.role == Role::Consumer
}
