//! What a flame lights when it is brushed onto the world, and what that becomes.

use super::{Id, Material, Materials};

/// Molten metal is hot too, but it neither makes its own heat nor burns away.
fn is_burning(material: &Material) -> bool {
    let is_alight = material.thermal.keeps_temperature || !material.decay.is_empty();
    material.blast.is_some() || material.is_in("hot") && is_alight
}

/// What `fuel` turns into when `flame` lights it, by a rule of either or by the flame's heat.
fn lit(materials: &Materials, flame: Id, fuel: Id) -> Option<Id> {
    let rules = |own: Id, other: Id| {
        let own = materials.get(own);
        // A brush cannot know whether a rule's condition is met, so the others come first.
        let with_condition =
            move |has| own.reactions.iter().filter(move |it| it.condition.is_some() == has);
        with_condition(false).chain(with_condition(true)).filter(move |rule| {
            rule.chance > 0 && rule.involves(other) && rule.range.contains(&own.thermal.fresh())
        })
    };
    let (heat, material) = (materials.get(flame).thermal.fresh(), materials.get(fuel));
    let by_rule = rules(fuel, flame).filter_map(|rule| rule.becomes);
    let by_rule = by_rule.chain(rules(flame, fuel).filter_map(|rule| rule.other_becomes));
    let by_heat = material.thermal.above.filter(|change| heat > change.threshold);
    let mut products = by_rule.clone().chain(by_heat.map(|change| change.into));
    // Something flammable may also burn straight to smoke or ash.
    let burnt = || by_rule.clone().next().filter(|_| material.is_in("flammable"));
    products.find(|&id| is_burning(materials.get(id))).or_else(burnt)
}

impl Materials {
    /// Each of the `candidates` that `flame` lights, and what that becomes.
    pub(crate) fn lit_by(&self, flame: Id, candidates: impl Iterator<Item = Id>) -> Vec<(Id, Id)> {
        if !self.get(flame).is_in("hot") && !self.get(flame).is_flame() {
            return Vec::new();
        }
        let unlit = candidates.filter(|&id| id != flame && !is_burning(self.get(id)));
        unlit.filter_map(|fuel| Some((fuel, lit(self, flame, fuel)?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN: &str = "
[material.test_straw]
color = '#cc8'
groups = ['flammable']

[material.test_tinder]
color = '#a84'
ignition = { temperature = 200 }
";

    #[test]
    fn a_flame_lights_what_burns_and_leaves_the_rest() {
        let materials = Materials::from_toml(OWN, "").unwrap();
        let id = |name| materials.id(name).unwrap();
        for (fuel, flame, product) in [
            ("gunpowder", "fire", Some("blast")),
            ("gunpowder", "lava", Some("blast")),
            ("wood", "fire", Some("ember")),
            ("oil", "spark", Some("burning_oil")),
            ("tnt", "fire", Some("detonation")),
            ("fuse", "fire", Some("spark")),
            ("flour", "fire", Some("fire")),
            ("test_straw", "fire", Some("ember")),
            ("test_tinder", "fire", Some("ember")),
            ("rock", "fire", None),
            ("ice", "fire", None),
            ("water", "fire", None),
            ("metal", "lava", None),
            ("lead", "fire", None),
            ("wood", "acid", None),
        ] {
            let expected = Vec::from_iter(product.map(|product| (id(fuel), id(product))));
            let lit = materials.lit_by(id(flame), [id(fuel)].into_iter());
            assert_eq!(lit, expected, "{flame} on {fuel}");
        }
    }
}
