//! Changes that are made to a world between ticks.

use std::sync::Arc;

use super::{Ball, Cell, Field, MAX_BALLS, Mask, Rect, Setting, Sky, World};
use crate::dice::purpose;
use crate::instruments::Instruments;
use crate::materials::{EMPTY, Id, Materials};
use crate::systems::air::{AIR, Stirring};
use crate::systems::collapse::Handling;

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

/// What an edit does to the value of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    To(u16),
    /// The value stops at the ends of its range.
    By(i32),
}

impl Change {
    fn applied_to(self, field: &Field, old: u16) -> u16 {
        match self {
            Self::To(new) => new,
            Self::By(steps) => (i32::from(old) + steps).clamp(0, field.most().into()) as u16,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Paint {
        mask: Mask,
        material: Id,
        over: Over,
    },
    /// Changes a carried field in the cells that are not empty.
    Change {
        field: &'static Field,
        mask: Mask,
        change: Change,
        over: Over,
    },
    /// Sets a rectangle of a coarse field's nodes, which lies in the world. `values` are in row
    /// order, with all parts of a node together.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window pastes"))]
    SetNodes {
        field: &'static Field,
        nodes: Rect,
        values: Vec<u16>,
    },
    /// Adds balls in order, as long as there is room for them.
    Launch(Vec<Ball>),
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window moves stars"))]
    Sky(Sky),
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window moves them"))]
    Instruments(Arc<Instruments>),
    Switch(Setting, bool),
    Handle(Handling),
    Stir(Stirring),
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
            Self::Paint { mask, .. } | Self::Change { mask, .. } => Some(mask),
            _ => None,
        }
    }

    /// What it does to a carried field in the cells that it changes.
    pub fn change_of(&self, wanted: &Field, materials: &Materials) -> Change {
        match *self {
            Self::Paint { material, .. } => Change::To((wanted.fresh)(materials.get(material))),
            Self::Change { field, change, .. } if field == wanted => change,
            _ => Change::By(0),
        }
    }

    /// Whether it may give a field a value that is not blank, apart from what its materials do.
    pub fn brings(&self, wanted: &Field) -> bool {
        let blank = wanted.blank;
        match self {
            Self::Change { field, change, .. } => {
                *field == wanted && change.applied_to(wanted, blank) != blank
            }
            Self::SetNodes { field, values, .. } => {
                *field == wanted && values.iter().any(|&value| value != blank)
            }
            Self::Stir(_) => *wanted == AIR,
            _ => {
                wanted.is_carried() && self.balls().iter().any(|it| it.carried.get(wanted) != blank)
            }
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
                self.note_repainting(edit);
            }
            Edit::Change { field, mask, change, over } => {
                for at in mask.points() {
                    if over.allows(self.cell(at).id()) {
                        self.set_value(field, at, change.applied_to(field, self.value(field, at)));
                    }
                }
            }
            Edit::SetNodes { field, nodes, values } => {
                for (node, parts) in nodes.points().zip(values.chunks(field.parts())) {
                    self.set_node(field, node, parts);
                }
            }
            Edit::Launch(balls) => {
                let room = MAX_BALLS - self.balls.len();
                self.balls.extend(balls.iter().take(room));
            }
            Edit::Sky(sky) => self.sky = sky.clone(),
            Edit::Instruments(instruments) => self.instruments = instruments.clone(),
            &Edit::Switch(setting, is_on) => self.switch(setting, is_on),
            Edit::Stir(stirring) => stirring.apply(self),
            Edit::Handle(handling) => handling.apply(self),
        }
    }
}
