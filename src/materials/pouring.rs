//! How fast a material can be poured.

use super::Material;

impl Material {
    /// How many grains a tick pour from an opening of this radius.
    pub(crate) fn poured_per_tick(&self, radius: i32) -> f64 {
        // Unless it flows, a pile's face sheds about a grain a tick, and more would build a pillar.
        let piles_up = self.flow == 0 && !self.is_fluid();
        1.0 + f64::from(radius) / if piles_up { 24.0 } else { 2.0 }
    }
}

#[test]
fn a_liquid_pours_faster_than_what_piles_up() {
    let materials = super::Materials::default();
    let rate = |name| materials.get(materials.id(name).unwrap()).poured_per_tick(24);
    assert_eq!(["sand", "water"].map(rate), [2.0, 13.0]);
}
