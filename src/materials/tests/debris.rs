//! What is broken stays the substance that it was.

use super::claims::trial::*;
use crate::Materials;
use crate::materials::{Id, Material};
use crate::testing::{count, later, rect, set_celsius};

/// What the greatest heat makes of it in the end.
fn fate(materials: &Materials, id: Id) -> Id {
    materials.get(id).thermal.above.map_or(id, |change| fate(materials, change.into))
}

#[test]
fn heat_makes_the_same_of_every_solid_and_of_its_debris() {
    let materials = Materials::default();
    let breakable = materials.listed().filter_map(|(id, it)| Some((id, it, it.solidity.debris?)));
    // Rock never melts, and what is alight is no longer a substance.
    let breakable = breakable.filter(|(_, it, _)| it.name != "rock" && !it.is_in("hot"));
    let breakable: Vec<_> = breakable.collect();
    assert!(breakable.len() > 100);
    for (id, solid, debris_id) in breakable {
        let debris = materials.get(debris_id);
        let is_fibre = |it: &Material| it.is_in("flammable") && !it.electric.conducts();
        let is_alike = fate(&materials, id) == fate(&materials, debris_id)
            || is_fibre(solid) && is_fibre(debris);
        assert!(is_alike, "{} breaks into {}", solid.name, debris.name);
        if solid.electric.conducts() && debris.is_powder() {
            let [whole, broken] = [solid, debris].map(|it| it.thermal.above.unwrap().threshold);
            let gap = (whole.celsius() - broken.celsius()).abs();
            assert!(gap < 5.0 && debris.electric.conducts(), "{}", solid.name);
        }
    }
}

#[test]
fn blasted_gold_melts_back_into_all_of_the_gold() {
    let charged = room([36, 36], "gold").with("tnt", rect(13, 13, 10, 10));
    let blasted = charged.with("fire", rect(17, 17, 2, 2)).run(300);
    assert!(blasted.never_makes("scrap").count("gold_scrap") > 200);
    let mut world = blasted.end;
    set_celsius(&mut world, rect(0, 0, 36, 36), 1300.0);
    let end = later(&world, 10);
    assert_eq!(count(&end, "molten_gold") + count(&end, "gold"), count(&blasted.start, "gold"));
}

#[test]
fn scrap_meets_acid_as_its_metal_does() {
    for scrap in ["gold_scrap", "copper_scrap"] {
        jar(&format!("acid/{scrap}")).run(200).keeps(scrap);
    }
    for scrap in ["iron_scrap", "magnesium_scrap"] {
        jar(&format!("acid/{scrap}")).run(200).makes("hydrogen");
    }
}
