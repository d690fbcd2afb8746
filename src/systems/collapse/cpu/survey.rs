//! What is in each cell as the phase begins. All of its steps go by this.

use glam::IVec2;

use crate::materials::Material;
use crate::systems::collapse::body::Body;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::parts::PartKind;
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

    /// Powder or liquid.
    pub fn is_burden(self) -> bool {
        matches!(self, Self::Powder | Self::Liquid)
    }

    /// Neither solid nor empty.
    pub fn is_loose(self) -> bool {
        !self.is_solid() && self != Self::Empty
    }
}

pub struct Survey {
    pub size: Size,
    matter: Vec<Matter>,
    /// The cells of the parts of machines.
    pub parts: Vec<IVec2>,
}

impl Survey {
    pub fn of(world: &World) -> Self {
        let mut by_id = Vec::from_iter(world.materials.all().iter().map(Matter::of));
        by_id[0] = Matter::Empty;
        let matter = Vec::from_iter(world.cells.iter().map(|cell| by_id[usize::from(cell.id())]));
        let solids = world.size.rect().points().zip(&matter).filter(|(_, it)| it.is_solid());
        let is_part = |&at: &_| world.material(at).solidity.part.kind != PartKind::None;
        let parts = solids.map(|(at, _)| at).filter(is_part).map(IVec2::from).collect();
        Self { size: world.size, matter, parts }
    }

    pub fn get(&self, at: IVec2) -> Option<Matter> {
        self.size.index(at.x, at.y).map(|index| self.matter[index])
    }

    /// Outside the world is wall.
    pub fn at(&self, at: IVec2) -> Matter {
        self.get(at).unwrap_or(Matter::Anchored)
    }

    /// The weight of the column that stands on a solid cell. Liquid counts only if it is wanted, and
    /// is not under the solid too.
    pub fn load_on(&self, world: &World, cell: IVec2, with_liquid: bool) -> i64 {
        let under = (1..=DEEPEST_UNDERSIDE).map(|rows| self.at(cell + IVec2::Y * rows));
        let is_dry = || under.clone().find(|it| !it.is_solid()) != Some(Matter::Liquid);
        let with_liquid = with_liquid && self.at(cell - IVec2::Y).is_burden() && is_dry();
        let weighs = |it| it == Matter::Powder || with_liquid && it == Matter::Liquid;
        let above = (1..=DEEPEST_LOAD).map(|rows| cell - IVec2::Y * rows);
        above.take_while(|&at| weighs(self.at(at))).map(|at| density_at(world, at)).sum()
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
