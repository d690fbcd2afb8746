//! Changes that are made to a world between ticks.

use super::{Ball, Cell, MAX_BALLS, Mask, Sky, Warming, World};
use crate::dice::purpose;
use crate::materials::{EMPTY, Id};
use crate::temperature::Temperature;

/// Which cells a paint may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Over {
    Anything,
    Only(Id),
}

impl Over {
    pub fn allows(self, id: Id) -> bool {
        [Self::Anything, Self::Only(id)].contains(&self)
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Paint {
        mask: Mask,
        material: Id,
        over: Over,
    },
    /// Changes the temperature of the cells that are not empty.
    Warm {
        mask: Mask,
        warming: Warming,
        over: Over,
    },
    /// Adds balls in order, as long as there is room for them.
    Launch(Vec<Ball>),
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window moves stars"))]
    Sky(Sky),
    Collapse(bool),
}

impl Edit {
    /// Fills the empty cells of `mask`.
    pub fn place(mask: Mask, material: Id) -> Self {
        Self::Paint { mask, material, over: Over::Only(EMPTY) }
    }

    pub fn erase(mask: Mask) -> Self {
        Self::Paint { mask, material: EMPTY, over: Over::Anything }
    }

    /// The cells that it may change.
    pub fn mask(&self) -> Option<&Mask> {
        match self {
            Self::Paint { mask, .. } | Self::Warm { mask, .. } => Some(mask),
            Self::Launch(_) | Self::Sky(_) | Self::Collapse(_) => None,
        }
    }

    /// Whether it may take anything from room temperature, apart from what its materials do.
    pub fn brings_heat(&self) -> bool {
        let room = Temperature::ROOM;
        match self {
            Self::Warm { warming, .. } => warming.applied_to(room) != room,
            _ => self.balls().iter().any(|ball| ball.temperature != room),
        }
    }

    pub fn balls(&self) -> &[Ball] {
        if let Self::Launch(balls) = self { balls } else { &[] }
    }

    /// The materials that it may bring into a world.
    pub fn materials(&self) -> impl Iterator<Item = Id> {
        let painted = if let Self::Paint { material, .. } = self { Some(*material) } else { None };
        painted.into_iter().chain(self.balls().iter().map(|ball| ball.cell.id()))
    }
}

impl World {
    pub(crate) fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Paint { mask, material, over } => {
                let dice = self.dice();
                for (x, y) in mask.points() {
                    let old = self.cell((x, y)).id();
                    if old != *material && over.allows(old) {
                        let shade =
                            dice.coins(x as u32, y as u32, purpose::SHADE, super::SHADE_BITS);
                        self.set_fresh((x, y), Cell::new(*material, shade));
                    }
                }
            }
            Edit::Warm { mask, warming, over } => {
                for at in mask.points() {
                    if over.allows(self.cell(at).id()) {
                        self.set_temperature(at, warming.applied_to(self.temperature(at)));
                    }
                }
            }
            Edit::Launch(balls) => {
                let room = MAX_BALLS - self.balls.len();
                self.balls.extend(balls.iter().take(room));
            }
            Edit::Sky(sky) => self.sky = sky.clone(),
            Edit::Collapse(collapse) => self.set_collapse(*collapse),
        }
    }
}
