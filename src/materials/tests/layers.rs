//! Files written for the first release, under today's built-in table and under a later one.

use crate::Materials;
use crate::materials::Material;
use crate::materials::{BUILT_IN, MAX_ADDED};

/// Built-in materials that take names, symbols and groups which users had for their own.
const LATER: &str = "
[material.nectar]
symbol = '@'
color = '#e0a020'
kind = 'liquid'
groups = ['sticky']

[material.wasp]
symbol = '%'
color = '#ff0'
reactions = { with = 'sticky', becomes = 'nectar' }
";

fn later(source: &str) -> Materials {
    Materials::layered(&format!("{BUILT_IN}{LATER}"), source, "mine.toml").unwrap()
}

fn partners(materials: &Materials, name: &str) -> Vec<String> {
    let with = &materials.get(materials.id(name).unwrap()).reactions[0].with;
    with.iter().map(|&id| materials.get(id).name.clone()).collect()
}

#[test]
fn a_users_material_keeps_a_name_and_a_symbol_that_a_later_built_in_takes() {
    let source = "[material.Nectar]\nsymbol = '%'\ncolor = '#888'\nreactions = { with = 'nectar', becomes = 'sand' }";
    let (then, now) = (Materials::of_first_release(source, "").unwrap(), later(source));
    let without_ids = |materials: &Materials| {
        let mut nectar = materials.get(materials.with_symbol('%').unwrap()).clone();
        (nectar.reactions[0].with, nectar.reactions[0].becomes) = Default::default();
        // How solids break came later.
        Material { solidity: Default::default(), glances: false, ..nectar }
    };
    assert_eq!(without_ids(&now), without_ids(&then));
    assert_eq!(partners(&now, "nectar"), ["Nectar"]);
    let wasp = now.get(now.id("wasp").unwrap());
    assert_eq!((wasp.symbol, wasp.reactions[0].becomes), (None, now.id("built_in_nectar").ok()));
}

#[test]
fn an_entry_without_a_colour_changes_a_later_built_in() {
    let materials = later("[material.nectar]\ndensity = 5");
    let nectar = materials.get(materials.with_symbol('@').unwrap());
    assert!(nectar.density == 5000 && nectar.is_liquid());
}

#[test]
fn a_group_and_a_material_of_one_name_each_keep_their_meaning() {
    let materials = later(
        "[material.sticky]\ncolor = '#888'\ngroups = 'wasp'\nreactions = { with = 'wasp', becomes = 'sand' }
        [material.glue]\ncolor = '#888'\nreactions = { with = 'sticky', becomes = 'sand' }",
    );
    assert_eq!(partners(&materials, "sticky"), ["sticky"]);
    assert_eq!(partners(&materials, "glue"), ["sticky"]);
    assert_eq!(partners(&materials, "wasp"), ["nectar"]);
    let emptied = later("[material.nectar]\ngroups = []");
    assert!(emptied.get(emptied.id("wasp").unwrap()).reactions.is_empty());
}

/// This fails when the built-in table outgrows the limit on ids.
#[test]
fn the_largest_files_load() {
    let many = |count: usize, name: &str, keys: &str| -> String {
        (0..count).map(|n| format!("[material.{name}{n}]\ncolor = '#888'\n{keys}\n")).collect()
    };
    for (loose, cloners) in [(215, 2), (0, 43), (2000, 5), (MAX_ADDED - 2, 2)] {
        let source =
            many(loose, "loose", "kind = 'powder'") + &many(cloners, "cloner", "clones = {}");
        Materials::of_first_release(&source, "").unwrap();
        Materials::from_toml(&source, "").unwrap();
    }
    let crowd = many(2000, "loose", "kind = 'powder'") + &many(7, "cloner", "clones = {}");
    let refusal = Materials::from_toml(&crowd, "crowd").unwrap_err().to_string();
    assert!(refusal.contains("too many materials clone"), "{refusal}");
    let refusal = Materials::from_toml(&many(MAX_ADDED + 1, "m", ""), "many").unwrap_err();
    assert!(refusal.to_string().contains("at most 3000"));
    later(&many(MAX_ADDED, "m", ""));
}

#[test]
fn the_first_releases_materials_keep_their_names_symbols_and_groups() {
    let (then, now) = (Materials::of_first_release("", "").unwrap(), Materials::default());
    assert_eq!(then.names().count(), 38);
    for (_, old) in then.listed() {
        let new = now.get(now.id(&old.name).unwrap());
        assert!(old.symbol.is_none() || new.symbol == old.symbol, "{}", old.name);
        assert!(old.groups.iter().all(|group| new.is_in(group)), "{}", old.name);
    }
}
