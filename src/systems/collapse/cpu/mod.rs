//! Collapse. Solids that touch along an edge are a body, which is one of these:
//!
//! - It *stands* if it touches something anchored, or is on an unbroken column of solid and powder down to
//!   that or to the floor.
//! - Otherwise it is *free* if it lies on no powder and no liquid, and falls.
//! - Otherwise it is *borne*. Borne bodies and the powder over and under them are *heaps*, which move as one.
//!   A heap is supported if it lies on powder that lies on what stands. If not, it falls, sinks or floats.

mod balls;
mod buoyancy;
mod holes;
mod shift;

use std::ops::{Index, IndexMut};

use crate::cpu::components::components;
use crate::world::{Point, Size, World};

/// The most edges of cells that one column follows in a tick, to find the holes in what moves. It
/// keeps a kernel's time within bounds.
pub const LONGEST_OUTLINES: u32 = 16384;
/// A floating body weighs its cells in units of which a cell of the liquid has so many, up to a
/// most.
pub const LIQUID_WEIGHT: u32 = 32;
pub const MOST_WEIGHT: u32 = 1023;
/// Liquid beside a floating body is running off it if its row ends within so many cells.
pub const SHEET_WIDTH: i32 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// Empty, a flash, or something that rises or is a gas.
    Open,
    Liquid,
    Powder,
    Standing,
    Free,
    Borne,
}

#[derive(Clone, Copy)]
struct Role {
    part: Part,
    /// For a free or borne cell, the top row of its body.
    top: Option<i32>,
    /// Powder on an unbroken column of powder down to what stands.
    is_prop: bool,
    /// Liquid on an unbroken column of anything but what is open, down to what stands.
    is_wet: bool,
    is_in_heap: bool,
    is_in_liquid: bool,
    /// The rows that it goes down by: 1, 0 or -1.
    step: i32,
}

impl Role {
    fn is_solid(self) -> bool {
        matches!(self.part, Part::Standing | Part::Free | Part::Borne)
    }
}

/// One for each cell. Beside the world all is open, and the floor stands.
struct Roles(Size, Vec<Role>);

const OUTSIDE: Role = Role {
    part: Part::Open,
    top: None,
    is_prop: false,
    is_wet: false,
    is_in_heap: false,
    is_in_liquid: false,
    step: 0,
};

impl Index<Point> for Roles {
    type Output = Role;

    fn index(&self, (x, y): Point) -> &Role {
        const FLOOR: Role = Role { part: Part::Standing, ..OUTSIDE };
        let outside = if y >= self.0.height as i32 { &FLOOR } else { &OUTSIDE };
        self.0.index(x, y).map_or(outside, |index| &self.1[index])
    }
}

impl IndexMut<Point> for Roles {
    fn index_mut(&mut self, (x, y): Point) -> &mut Role {
        &mut self.1[y as usize * self.0.width as usize + x as usize]
    }
}

pub fn collapse(world: &mut World) {
    if !world.collapse {
        return;
    }
    let mut roles = sort_cells(world);
    judge_bodies(&mut roles);
    find_loads(&mut roles);
    let members: Vec<_> = roles.1.iter().map(|role| role.is_in_heap).collect();
    buoyancy::decide(world, &mut roles, &components(world.size, &members));
    shift::count_falls_and_shatter(world, &roles);
    for step in [1, -1] {
        let shift = shift::shift(world, &roles, step);
        holes::keep_contents(world, &shift);
        balls::carry(world, &shift);
    }
}

fn upward(size: Size) -> impl Iterator<Item = Point> {
    size.rect().rows().rev().flat_map(move |y| size.rect().columns().map(move |x| (x, y)))
}

/// Every solid is free so far, unless it is anchored or its own column supports it.
fn sort_cells(world: &World) -> Roles {
    let mut roles = Roles(world.size, vec![OUTSIDE; world.cells.len()]);
    let mut grounded = vec![true; world.size.width as usize];
    for at in upward(world.size) {
        let (material, grounded) = (world.material(at), &mut grounded[at.0 as usize]);
        let stacks = !world.cell(at).is_empty() && material.is_solid() && !material.is_flash();
        *grounded = material.solidity.is_anchored || *grounded && stacks;
        roles[at].part = match material.is_loose() {
            true if stacks => Part::Powder,
            false if stacks && *grounded => Part::Standing,
            false if stacks => Part::Free,
            _ if material.is_liquid() => Part::Liquid,
            _ => Part::Open,
        };
    }
    roles
}

fn judge_bodies(roles: &mut Roles) {
    let solids: Vec<_> = roles.1.iter().map(|role| role.is_solid()).collect();
    for body in components(roles.0, &solids) {
        let lies = |&(x, y): &Point| matches!(roles[(x, y + 1)].part, Part::Powder | Part::Liquid);
        let part = if body.iter().any(|&at| roles[at].part == Part::Standing) {
            Part::Standing
        } else if body.iter().any(lies) {
            Part::Borne
        } else {
            Part::Free
        };
        let top = body.iter().map(|&(_, y)| y).min().filter(|_| part != Part::Standing);
        for at in body {
            roles[at] = Role { part, top, step: i32::from(part == Part::Free), ..OUTSIDE };
        }
    }
}

fn find_loads(roles: &mut Roles) {
    let mut supported = vec![true; roles.0.width as usize];
    for (x, y) in upward(roles.0) {
        let (below, supported) = (roles[(x, y + 1)], &mut supported[x as usize]);
        let own = &mut roles[(x, y)];
        *supported = own.part == Part::Standing || *supported && own.part != Part::Open;
        own.is_wet = own.part == Part::Liquid && *supported;
        own.is_prop = own.part == Part::Powder && (below.part == Part::Standing || below.is_prop);
        own.is_in_heap = own.part == Part::Borne || own.part == Part::Powder && below.is_in_heap;
    }
    for (x, y) in roles.0.rect().points() {
        let (above, own) = (roles[(x, y - 1)], &mut roles[(x, y)]);
        own.is_in_heap |= own.part == Part::Powder && !own.is_prop && above.is_in_heap;
    }
}
