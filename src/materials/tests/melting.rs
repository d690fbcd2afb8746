//! What heat does to every solid and powder.

use super::claims::trial::*;
use crate::materials::{Kind, Material};
use crate::testing::{fill, later, rect, set_celsius};
use crate::{Materials, World};

fn outlasts_any_heat(material: &Material) -> bool {
    // The classic rule's own two, of which scenes are built.
    ["rock", "bubble"].contains(&&*material.name)
        // Walls and machines.
        || material.solidity.strength == u32::MAX
        || material.name == "geyser"
        // What burns already, and is soon gone.
        || !material.decay.is_empty() && material.look.glow > 0 && material.thermal.above.is_none()
}

#[test]
fn every_solid_and_powder_melts_burns_or_decomposes() {
    let materials = Materials::default();
    let matter = materials.listed().filter(|(_, it)| matches!(it.kind, Kind::Solid | Kind::Powder));
    let tried: Vec<_> = matter.filter(|(_, it)| !outlasts_any_heat(it)).collect();
    let mut world = World::new(2 * tried.len() as u32, 1).unwrap();
    fill(&mut world, "wall", rect(0, 0, 10_000, 1));
    (0..).zip(&tried).for_each(|(n, &(id, _))| world.put((2 * n, 0), id));
    set_celsius(&mut world, rect(0, 0, 10_000, 1), 3800.0);
    let end = later(&world, 4);
    let unchanged = (0..).zip(&tried).filter(|&(n, &(id, _))| end.cell((2 * n, 0)).id() == id);
    let unchanged: Vec<_> = unchanged.map(|(_, (_, it))| &it.name).collect();
    assert!(tried.len() > 150 && unchanged.is_empty(), "{unchanged:?}");
}

#[test]
fn pure_substances_melt_and_set_at_their_real_points() {
    for (solid, celsius) in [
        ("sodium", 98.0),
        ("sulfur", 115.0),
        ("lead", 327.0),
        ("aluminium", 660.0),
        ("salt", 801.0),
        ("gold", 1064.0),
        ("copper", 1085.0),
        ("uranium", 1132.0),
        ("iron", 1538.0),
        ("tungsten", 3422.0),
    ] {
        let molten = format!("molten_{solid}");
        above(celsius, solid, &molten);
        below(celsius, &molten, solid);
    }
}

/// A mixture melts over a range.
#[test]
fn glass_and_masonry_melt_within_their_real_ranges() {
    for (solid, [least, most], liquid) in [
        ("glass", [1400.0, 1600.0], "molten_glass"),
        ("stone", [1200.0, 1300.0], "lava"),
        ("gravel", [1200.0, 1300.0], "lava"),
        ("concrete", [1200.0, 1500.0], "lava"),
        ("brick", [1500.0, 1750.0], "lava"),
    ] {
        room([24, 4], solid).at(least).run(20).keeps(solid);
        room([24, 4], solid).at(most).run(20).makes(liquid).loses(solid);
    }
}
