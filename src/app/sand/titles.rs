//! What the window calls materials.

use crate::materials::Material;

/// A material's name as it is said.
pub fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

/// What the palette calls it.
pub fn title(material: &Material) -> String {
    if material.label.is_empty() { spoken(&material.name) } else { material.label.clone() }
}
