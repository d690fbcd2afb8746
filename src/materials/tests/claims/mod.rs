//! For each material of the palette, a test of what its description says.

/// Makes a test for each material, and the list `CLAIMED` of their names.
macro_rules! claims {
    ($($material:ident $test:block)*) => {
        pub const CLAIMED: &[&str] = &[$(stringify!($material)),*];
        $(#[test] fn $material() $test)*
    };
}

mod air;
mod burning;
mod chemistry;
mod lessons;
mod living;
mod machines;
mod matter;
mod nuclear;
mod parts;
pub mod trial;

use std::collections::BTreeSet;

use crate::Materials;
use crate::materials::Material;

#[test]
fn at_least_120_can_be_picked_and_each_has_its_test() {
    let materials = Materials::default();
    let lists = [
        air::CLAIMED,
        burning::CLAIMED,
        chemistry::CLAIMED,
        lessons::CLAIMED,
        living::CLAIMED,
        machines::CLAIMED,
        matter::CLAIMED,
        nuclear::CLAIMED,
        parts::CLAIMED,
    ];
    let names: BTreeSet<_> = materials.pickable().map(|(_, it)| &*it.name).collect();
    assert_eq!(names, BTreeSet::from_iter(lists.concat()));
    assert!(names.len() >= 120);
}

#[test]
fn no_two_differ_only_in_name_looks_and_weight() {
    let materials = Materials::default();
    let behaviour = |id, it: &Material| {
        let rules = materials.all().iter().flat_map(|other| &other.reactions);
        let as_partner: Vec<_> = rules.map(|rule| rule.involves(id)).collect();
        let (name, label, description, section, symbol, look, density) = Default::default();
        (
            Material { name, label, description, section, symbol, look, density, ..it.clone() },
            as_partner,
        )
    };
    let shown = materials.pickable();
    let all: Vec<_> = shown.map(|(id, it)| (&it.name, behaviour(id, it))).collect();
    for (n, (name, own)) in all.iter().enumerate() {
        let twin = all[..n].iter().find(|(_, other)| other == own);
        assert_eq!(twin.map(|it| it.0), None, "{name}");
    }
}
