//! Flames that are brushed onto what is there.

use super::*;

const OWN: &str = "
[material.test_straw]
color = '#cc8'
groups = ['flammable']

[material.test_tinder]
color = '#a84'
ignition = { temperature = 200 }
";

/// A world that is full of `material`, with `brush` in hand.
fn block_of(material: &str, brush: &str) -> Fixture {
    let mut world = World::with_materials(40, 40, &Materials::from_toml(OWN, "").unwrap()).unwrap();
    fill(&mut world, material, rect(0, 0, 40, 40));
    let mut fixture = Fixture::new(&world);
    (fixture.toolbox.hand.material, fixture.toolbox.hand.tip.radius) = (brush.into(), 1);
    fixture
}

#[test]
fn a_flame_lights_what_burns_and_leaves_the_rest() {
    for (material, brush, after) in [
        ("gunpowder", "fire", "blast"),
        ("gunpowder", "lava", "blast"),
        ("wood", "fire", "ember"),
        ("oil", "spark", "burning_oil"),
        ("tnt", "fire", "detonation"),
        ("fuse", "fire", "spark"),
        ("flour", "fire", "fire"),
        ("test_straw", "fire", "ember"),
        ("test_tinder", "fire", "ember"),
        ("rock", "fire", "rock"),
        ("ice", "fire", "ice"),
        ("water", "fire", "water"),
        ("metal", "lava", "metal"),
        ("lead", "fire", "lead"),
        ("wood", "acid", "wood"),
    ] {
        let world = block_of(material, brush).drag(BRUSH, &[(20, 20)]).world();
        assert_eq!(world.material_at(20, 20), Some(after), "{brush} on {material}");
        assert_eq!(count(&world, material), if after == material { 1600 } else { 1591 });
    }
}

#[test]
fn a_click_inside_a_pile_of_gunpowder_sets_it_off_unless_the_tool_is_kept_to_another_material() {
    for (only, is_lit) in [(None, true), (Some("wood"), false)] {
        let mut fixture = block_of("gunpowder", "fire");
        (fixture.playing, fixture.toolbox.hand.only) = (true, only.map(Into::into));
        fixture.drag(BRUSH, &[(20, 20)]).editor.step(150).block_on().unwrap();
        assert_eq!(count(&fixture.world(), "gunpowder") < 800, is_lit);
    }
}
