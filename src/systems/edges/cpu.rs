//! What is loose leaves from the first and the last column, and what rises also from the top row.

use crate::materials::Sweep;
use crate::world::{Cell, World};

pub fn let_out(world: &mut World) {
    if !world.settings.open_edges {
        return;
    }
    let all = world.size.rect();
    for at in all.rows().flat_map(|y| [(0, y), (all.right - 1, y)]) {
        if world.material(at).is_loose() {
            world.set_cell(at, Cell::EMPTY);
        }
    }
    for at in all.columns().map(|x| (x, 0)) {
        if world.material(at).movement.sweep() == Some(Sweep::Rise) {
            world.set_cell(at, Cell::EMPTY);
        }
    }
}
