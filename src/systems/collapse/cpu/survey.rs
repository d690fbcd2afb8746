//! What is in each cell as the phase begins. All of its steps go by this.

use glam::IVec2;

use crate::materials::Material;
use crate::systems::collapse::body::Body;
use crate::systems::collapse::numbers::*;
use crate::world::{Size, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matter {
    Empty,
    /// Or a flash. A body puts it out.
    Flame,
    /// Or anything else that rises.
    Gas,
    Liquid,
    Powder,
    /// A solid that is not anchored.
    Movable,
    Anchored,
}

impl Matter {
    fn of(material: &Material) -> Self {
        match material.is_loose() {
            _ if material.is_flash() || material.is_flame() => Self::Flame,
            false if material.solidity.is_anchored => Self::Anchored,
            false => Self::Movable,
            true if material.is_liquid() => Self::Liquid,
            true if material.is_powder() => Self::Powder,
            true => Self::Gas,
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Movable | Self::Anchored)
    }

    /// Solid or powder.
    pub fn is_firm(self) -> bool {
        self.is_solid() || self == Self::Powder
    }

    /// Neither solid nor empty.
    pub fn is_loose(self) -> bool {
        !self.is_solid() && self != Self::Empty
    }
}

pub struct Survey(pub Size, Vec<Matter>);

impl Survey {
    pub fn of(world: &World) -> Self {
        let mut by_id = Vec::from_iter(world.materials.all().iter().map(Matter::of));
        by_id[0] = Matter::Empty;
        Self(world.size, world.cells.iter().map(|cell| by_id[usize::from(cell.id())]).collect())
    }

    pub fn get(&self, at: IVec2) -> Option<Matter> {
        self.0.index(at.x, at.y).map(|index| self.1[index])
    }

    /// Outside the world is wall.
    pub fn at(&self, at: IVec2) -> Matter {
        self.get(at).unwrap_or(Matter::Anchored)
    }

    /// A grain bears a body if it is well inside a row that is wide enough for the body, and
    /// stands on something other than that body.
    pub fn bears(&self, body: &Body, grain: IVec2) -> bool {
        let width = (body.state.size.max_element() / 2).min(PACKED_WIDTH);
        let beside =
            |way| (1..=width).take_while(|&n| self.at(grain + way * n).is_firm()).count() as i32;
        let [left, right] = [IVec2::NEG_X, IVec2::X].map(beside);
        let bottom = body.state.placement().bounds_of(body.shape.bounds()).high.y;
        let deep = bottom.max(grain.y) + WAKING_MARGIN;
        let mut column = (grain.y..=deep.min(grain.y + DEEPEST_LOAD)).map(|y| grain.with_y(y));
        left + right >= width
            && left.min(right) >= width / 5
            && match column.find(|&at| self.at(at) != Matter::Powder) {
                Some(at) => self.at(at).is_solid() && body.cell_at(at).is_none(),
                None => deep <= grain.y + DEEPEST_LOAD,
            }
    }
}

/// Left, up, right and down.
pub const STEPS: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y];

pub fn density_at(world: &World, at: IVec2) -> i64 {
    world.material(at.into()).whole_density().into()
}
