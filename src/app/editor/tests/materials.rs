//! The built-in editor's text.

use pollster::FutureExt;

use super::*;

const PUTTY: &str = "[material.putty]\nsymbol = '@'\ncolor = '#888'\n";

impl Fixture {
    fn type_materials(&mut self, text: &str) -> Verdict {
        self.editor.edit_materials(text).block_on().unwrap();
        self.editor.verdict.clone()
    }
}

#[test]
fn typed_materials_apply_at_once_and_outlast_an_undo() {
    let mut fixture = Fixture::blank(1, 3);
    assert_eq!(fixture.type_materials(PUTTY), Verdict::Good);
    fixture.toolbox.material = "putty".into();
    fixture.drag(Tool::Brush, &[(0, 0)]).drag(Tool::Brush, &[(0, 2)]);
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
    assert_eq!(next.editor.materials().source(), PUTTY);
    assert_eq!(next.editor.document.draft, Some(broken.into()));
}

#[test]
fn a_changed_file_replaces_typed_text_only_after_a_question() {
    let mut fixture = Fixture::blank(1, 1);
    let path = fixture.folder.path().join("mine.toml");
    fixture.type_materials(PUTTY);
    // Once the file has the typed text, nothing is lost to its next change.
    for (written, asks, kept) in
        [("# a", true, PUTTY), (PUTTY, false, PUTTY), ("# b", false, "# b")]
    {
        std::fs::write(&path, written).unwrap();
        fixture.editor.follow_materials(&path).block_on().unwrap();
        let prompt = fixture.prompts.try_recv();
        assert_eq!(matches!(prompt, Ok(Prompt::AskToReplaceMaterials(_))), asks, "{written}");
        assert_eq!(fixture.editor.materials().source(), kept);
    }
}

#[test]
fn the_editors_examples_have_no_mistakes() {
    let materials = include_str!("../../../../assets/example.toml");
    assert_eq!(Fixture::blank(1, 1).type_materials(materials), Verdict::Good);
    let species = include_str!("../../../../assets/example.wgsl");
    crate::critters::Entrant::of_source(species, "Goat.wgsl".as_ref()).unwrap();
}
