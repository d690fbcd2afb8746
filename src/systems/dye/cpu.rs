//! The rule of stains.

use super::{DYE, STAINS};
use crate::World;

pub fn stain(world: &mut World) {
    for at in world.size.rect().points() {
        let strongest = world.value(&DYE, at).max(world.value(&STAINS, at));
        world.set_value(&STAINS, at, strongest);
    }
}
