//! The key `like`.

use crate::materials::Material;
use crate::testing::{Lockstep, count};
use crate::{Materials, World};

fn read(source: &str) -> Materials {
    Materials::from_toml(source, "mine.toml").unwrap()
}

fn entry<'a>(materials: &'a Materials, name: &str) -> &'a Material {
    materials.get(materials.id(name).unwrap())
}

#[test]
fn an_heir_has_the_keys_that_it_does_not_give_but_not_its_models_identity() {
    let source = "[material.b]\nlike = 'A'\nglow = 1\n[material.a]\nLike = 'Water'\ndensity = 5";
    let materials = read(source);
    let [water, b] = ["water", "b"].map(|it| entry(&materials, it));
    assert!(b.is_liquid() && b.thermal == water.thermal && b.look.colors == water.look.colors);
    assert_eq!((b.density, b.look.glow, b.symbol, &*b.description), (5000, 255, None, ""));
}

#[test]
fn rules_about_a_model_are_about_its_heirs_except_for_their_own() {
    let materials = read(
        "[material.ink]\nlike = 'water'\nsymbol = '@'\nreactions = { with = 'water', becomes = 'water' }",
    );
    let end = |text| Lockstep::new(&World::from_text(text, &materials).unwrap()).leap(40);
    let quenched = end("@\nv");
    assert_eq!(count(&quenched, "quenched_lava") + count(&quenched, "obsidian"), 1);
    assert_eq!(count(&end("@@\n@@"), "ink"), 4);
    assert_eq!(count(&end("@w"), "water"), 2);
}

#[test]
fn where_a_model_makes_itself_its_heir_makes_the_heir() {
    let materials = read("[material.coral]\nlike = 'plant'\nsymbol = '@'");
    let end = Lockstep::new(&World::from_text("www\nw@w", &materials).unwrap()).leap(2000);
    assert_eq!(count(&end, "coral"), 6);
}

#[test]
fn a_namesake_of_a_built_in_material_may_be_like_it_or_like_another() {
    let materials =
        read("[material.honey]\nlike = 'honey'\nglow = 1\n[material.oil]\nlike = 'rock'");
    let [own, built_in, oil] = ["honey", "built_in_honey", "oil"].map(|it| entry(&materials, it));
    assert!(own.flow == built_in.flow && own.look.glow > built_in.look.glow);
    assert!(!oil.is_loose() && oil.symbol == Some('l'));
}

#[test]
fn new_moves_drop_the_first_try_of_the_model() {
    let source = "[material.a]\nlike = 'b'\nmoves = 'down'\n[material.b]\nlike = 'smoke'\nfirst_try = { up = 1 }";
    assert!(entry(&read(source), "a").movement.first_try.is_empty());
}

#[test]
fn mistakes_name_their_line() {
    let chain: String =
        (0..20).map(|n| format!("[material.m{n}]\nlike = 'm{}'\n", n + 1)).collect();
    for (source, message) in [
        (
            "[material.a]\nlike = 'watter'",
            "mine.toml: line 2: unknown material `watter`; did you mean `water`?",
        ),
        (
            "[material.a]\nlike = 'b'\n[material.b]\nlike = 'a'",
            "mine.toml: line 2: `like` goes round in a circle",
        ),
        ("[material.sand]\nlike = 'sand'", "mine.toml: line 2: `like` goes round in a circle"),
        (
            &format!("{chain}[material.m20]\ncolor = '#fff'"),
            "mine.toml: line 2: a chain of `like` has at most 16 steps",
        ),
    ] {
        assert_eq!(Materials::from_toml(source, "mine.toml").unwrap_err().to_string(), message);
    }
}
