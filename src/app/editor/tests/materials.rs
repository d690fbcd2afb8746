//! The built-in editor's text.

use pollster::FutureExt;

use super::*;

const PUTTY: &str = "[material.putty]\nsymbol = '@'\ncolor = '#888'\n";

impl Fixture {
    fn type_materials(&mut self, text: &str) -> Verdict {
        self.editor.tables.edit(&mut self.editor.work, text).block_on().unwrap();
        self.editor.tables.verdict.clone()
    }
}

#[test]
fn typed_materials_apply_at_once_and_outlast_an_undo() {
    let mut fixture = Fixture::blank(1, 3);
    assert_eq!(fixture.type_materials(PUTTY), Verdict::Good);
    fixture.toolbox.hand.material = "putty".into();
    fixture.drag(BRUSH, &[(0, 0)]).drag(BRUSH, &[(0, 2)]);
    assert!(fixture.type_materials("").message().contains("`putty` is in use"));
    assert_eq!(fixture.type_materials(&format!("{PUTTY}kind = 'powder'")), Verdict::Good);
    fixture.step_history(&[Undo]);
    fixture.editor.step(1).block_on().unwrap();
    assert_eq!(fixture.rows(), "./@/.");
}

#[test]
fn text_with_a_mistake_is_autosaved_beside_the_last_good_table() {
    let (mut fixture, mut next) = (Fixture::blank(1, 1), Fixture::blank(1, 1));
    let broken = format!("{PUTTY}colour = 1");
    fixture.type_materials(PUTTY);
    assert!(matches!(fixture.type_materials(&broken), Verdict::Mistake(Some(4), _)));
    fixture.editor.close().block_on();
    let autosave = fixture.editor.storage.autosaves().list().block_on().unwrap().remove(0).path;
    next.editor.open(&Origin::Autosave(autosave)).block_on().unwrap();
    assert_eq!(next.editor.work.world.materials().source(), PUTTY);
    assert_eq!(next.editor.work.document.draft, Some(broken.into()));
}

const SOOT: &str = "[material.soot]\ncolor = '#444'\n";

#[test]
fn a_watched_file_adds_to_typed_materials_and_replaces_them_only_if_told_to() {
    let mut fixture = Fixture::blank(1, 1);
    let path = fixture.path("mine.toml");
    fixture.type_materials(PUTTY);
    let (pale, red) = (SOOT.replace("#444", "#ccc"), PUTTY.replace("#888", "#f00"));
    for (written, kept, clashes) in [(SOOT, SOOT, false), (&pale, &pale, false), (&red, "", true)] {
        std::fs::write(&path, written).unwrap();
        fixture.editor.tables.reload(&mut fixture.editor.work, &path).block_on();
        assert_eq!(fixture.editor.work.world.materials().source(), format!("{PUTTY}{kept}"));
        let told = fixture.editor.work.notices.problems().concat();
        assert_eq!(told.contains("the world keeps its own `putty`"), clashes, "{told}");
    }
    fixture.editor.tables.load(&mut fixture.editor.work, &path, Joining::Replace).block_on();
    assert!(
        fixture.editor.work.world.materials().source() == red
            && fixture.editor.work.notices.problems().is_empty()
    );
}

#[test]
fn a_file_waits_until_a_mistake_in_the_typed_text_is_mended() {
    let mut fixture = Fixture::blank(1, 1);
    let path = fixture.path("mine.toml");
    std::fs::write(&path, SOOT).unwrap();
    fixture.type_materials(&format!("{PUTTY}colour = 1"));
    assert!(
        fixture
            .editor
            .tables
            .import(&mut fixture.editor.work, &path, Joining::Add)
            .block_on()
            .is_err()
    );
    fixture.editor.tables.load(&mut fixture.editor.work, &path, Joining::Add).block_on();
    assert!(fixture.editor.work.notices.problems().concat().contains("once the mistake"));
    fixture.type_materials(PUTTY);
    assert_eq!(fixture.editor.work.world.materials().source(), format!("{PUTTY}{SOOT}"));
}

#[test]
fn a_save_keeps_its_own_materials_beside_those_of_a_watched_file() {
    let mut fixture = Fixture::blank(2, 1);
    fixture.type_materials(PUTTY);
    let (save, file) = (fixture.saved_as("typed.sand"), fixture.path("other.toml"));
    std::fs::write(&file, SOOT).unwrap();

    let mut next = Fixture::blank(1, 1);
    next.editor.tables.load(&mut next.editor.work, &file, Joining::Add).block_on();
    next.editor.open(&Origin::File(save.clone())).block_on().unwrap();
    replacing::restart(&mut next.drag(BRUSH, &[(0, 0)]).step_history(&[Undo]).editor.work)
        .block_on()
        .unwrap();
    next.save();
    let saved = World::open(&save, &Materials::default()).unwrap();
    assert_eq!(saved.materials.source(), format!("{PUTTY}{SOOT}"));

    // A world that undo returns to gets what the file has gained meanwhile.
    std::fs::write(&file, format!("{SOOT}density = 5")).unwrap();
    next.editor.tables.reload(&mut next.editor.work, &file).block_on();
    next.step_history(&[Undo; 9]);
    assert_eq!(next.editor.work.world.materials().source(), format!("{SOOT}density = 5"));
}

#[test]
fn an_own_material_is_neither_removed_nor_pasted_into_its_built_in_namesake() {
    let mut fixture = Fixture::blank(1, 1);
    fixture.type_materials("[material.clay]\ncolor = '#888'");
    fixture.toolbox.hand.material = "clay".into();
    fixture.drag(BRUSH, &[(0, 0)]);
    assert!(fixture.type_materials("").message().contains("`clay` is in use"));
    fixture
        .editor
        .clipboard
        .cut(&mut fixture.editor.work, Rect::sized((0, 0), (1, 1)))
        .block_on()
        .unwrap();
    assert_eq!(fixture.type_materials(""), Verdict::Good);
    let refusal = fixture
        .editor
        .clipboard
        .paste(&mut fixture.editor.work, (0, 0), &Reach::Anything)
        .block_on()
        .unwrap_err();
    assert!(refusal.to_string().contains("does not have the same `clay`"));
}

#[test]
fn the_editors_examples_have_no_mistakes() {
    let materials = include_str!("../../../../assets/example.toml");
    assert_eq!(Fixture::blank(1, 1).type_materials(materials), Verdict::Good);
    let species = include_str!("../../../../assets/example.wgsl");
    crate::critters::Entrant::of_source(species, "Goat.wgsl".as_ref()).unwrap();
}
