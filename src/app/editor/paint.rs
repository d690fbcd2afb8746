//! What a tool paints with.

use crate::materials::EMPTY;
use crate::world::shapes::Tip;
use crate::world::{Over, Point};
use crate::{Materials, Result};

/// Which cells a tool may change.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    Empty,
    Anything,
    Only(String),
}

impl Reach {
    pub fn over(&self, materials: &Materials) -> Result<Over> {
        Ok(match self {
            Self::Empty => Over::Only(EMPTY),
            Self::Anything => Over::Anything,
            Self::Only(name) => Over::Only(materials.id(name)?),
        })
    }
}

/// Materials go by name, since the table may be reloaded between a click and its job.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// None erases.
    pub material: Option<String>,
    pub reach: Reach,
}

/// A brush that is being held down while the world plays.
#[derive(Clone)]
pub struct Held {
    pub at: Point,
    pub tip: Tip,
    pub paint: Paint,
}
