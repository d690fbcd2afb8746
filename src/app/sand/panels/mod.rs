//! The panels that can be opened beside the world.

mod materials;
mod plot;

use super::desk::Panel;

/// In the order of the menu.
pub fn all() -> Vec<Box<dyn Panel>> {
    vec![Box::new(materials::MaterialsPanel::default()), Box::new(plot::PlotPanel::default())]
}
