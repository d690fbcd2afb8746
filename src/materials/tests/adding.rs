//! A file's materials, added to a world's own.

use crate::testing::count;
use crate::{Materials, World};

const PUTTY: &str = "# Mine\n[material.putty]\nsymbol = '@'\ncolor = '#888'\n";
const SOOT: &str = "[material.soot]\ncolor = '#444' # dark\n";

fn table(source: &str) -> Materials {
    Materials::from_toml(source, "").unwrap()
}

/// The text that the world then has, and what it is told.
fn added(own: &str, file: &str, earlier: &str) -> (String, Option<String>) {
    let addition = table(own).adding(&table(file), earlier).unwrap();
    (addition.table.source().into(), addition.clash("a.toml", "So."))
}

#[test]
fn a_file_adds_to_the_worlds_materials_and_both_keep_their_comments() {
    let both = format!("{PUTTY}{SOOT}");
    assert_eq!(added(PUTTY, SOOT, ""), (both.clone(), None));
    assert_eq!(added(&both, SOOT, ""), (both, None));
    assert_eq!(added("", SOOT, ""), (SOOT.into(), None));
}

#[test]
fn entries_are_added_however_either_text_is_laid_out() {
    let layouts = |name: &str| {
        [
            format!("[Material.{name}]\r\ncolor = '#888'\r\ndecay = {{ into = 'ash' }}"),
            format!("material.{name}.color = '#888'\nmaterial.{name}.decay.into = 'ash'"),
            format!("[material]\n{name} = {{ color = '#888', decay = {{ into = 'ash' }} }}"),
            format!("material = {{ {name} = {{ color = '#888', decay.into = 'ash' }} }}"),
            format!("[material.{name}]\ncolor = '#888'\n[[material.{name}.decay]]\ninto = 'ash'"),
        ]
    };
    for own in layouts("putty") {
        for file in layouts("soot") {
            let (source, clash) = added(&own, &file, "");
            let both = table(&source);
            let decays = ["putty", "soot"].map(|it| both.get(both.id(it).unwrap()).decay.len());
            assert!(decays == [1, 1] && clash.is_none(), "{source}");
        }
        // The last has a list of one, where the others have that one alone.
        assert!(layouts("putty").iter().all(|same| added(&own, same, "").1.is_none()));
    }
}

#[test]
fn in_a_clash_the_world_keeps_its_own_and_says_so() {
    let (source, clash) = added(PUTTY, &format!("[material.PUTTY]\ncolor = '#f00'\n{SOOT}"), "");
    assert_eq!(source, format!("{PUTTY}{SOOT}"));
    let told = "a.toml clashes with the world's materials: the world keeps its own `PUTTY`. So.";
    assert_eq!(clash.unwrap(), told);

    let file = format!("{SOOT}Symbol = '@'\n");
    let (source, clash) = added(PUTTY, &file, "");
    assert_eq!(source, format!("{PUTTY}{SOOT}"));
    assert!(clash.as_ref().unwrap().contains("the symbol of `soot` is taken"));
    assert_eq!(added(&source, &file, ""), (source.clone(), clash));
}

#[test]
fn a_files_new_text_replaces_what_its_old_one_brought_and_nothing_else() {
    let (both, pale) = (format!("{PUTTY}{SOOT}"), SOOT.replace("#444", "#ccc"));
    assert_eq!(added(&both, &pale, SOOT), (format!("{PUTTY}{pale}"), None));
    assert_eq!(added(&both, "", SOOT), (PUTTY.into(), None));
    assert_eq!(added(SOOT, PUTTY, SOOT), (PUTTY.into(), None));
    let lettered = format!("{SOOT}symbol = '%'\n");
    assert_eq!(added(&both, &lettered, SOOT), (format!("{PUTTY}{lettered}"), None));
    assert!(added(&both, &lettered, "").1.unwrap().contains("its own `soot`"));
    // What has been typed over it since is the world's own.
    let typed = format!("{both}density = 5\n");
    let (source, clash) = added(&typed, &pale, SOOT);
    assert!(source == typed && clash.unwrap().contains("its own `soot`"));
}

#[test]
fn a_cell_of_a_users_material_never_becomes_the_built_in_one_of_that_name() {
    let mut world = World::with_materials(2, 1, &table("[material.clay]\ncolor = '#888'")).unwrap();
    world.place(0, 0, "clay").and(world.place(1, 0, "built_in_clay")).unwrap();
    for without in ["", "[material.clay]\ndensity = 5"] {
        let refusal = world.remap(&table(without)).unwrap_err().to_string();
        assert!(refusal.contains("`clay` is in use"), "{refusal}");
    }
    world.erase(0, 0);
    world.remap(&table("")).unwrap();
    assert_eq!(count(&world, "clay"), 1);
    // Nor the other way round.
    world.remap(&table("[material.clay]\ncolor = '#888'")).unwrap();
    assert_eq!(count(&world, "built_in_clay"), 1);
}
