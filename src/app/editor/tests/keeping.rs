//! Files, autosaves and quitting: no work may be lost.

use std::path::{Path, PathBuf};

use pollster::FutureExt;

use super::*;

impl Fixture {
    pub(super) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn saved_as(&mut self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.path(name);
        self.editor.save_as(&path, None).block_on().map(|()| path).unwrap()
    }

    pub(super) fn save(&mut self) {
        self.editor.save(None).block_on().unwrap();
    }

    fn prompted(&self) -> Vec<Prompt> {
        self.prompts.try_iter().collect()
    }
}

fn rows_in(path: &Path) -> String {
    World::open(path, &Materials::default()).unwrap().to_text().trim_end().into()
}

#[test]
fn resizing_keeps_the_contents_and_a_bad_file_leaves_them() {
    let mut fixture = Fixture::new(&picture("r3"));
    replacing::resize(&mut fixture.editor.work, Size { width: 4, height: 2 }).block_on().unwrap();
    let path = fixture.folder.path().join("a.sand");
    assert!(fixture.editor.work.document.is_unsaved);
    fixture.editor.save_as(&path, None).block_on().unwrap();
    assert!(!fixture.editor.work.document.is_unsaved);
    replacing::clear(&mut fixture.editor.work)
        .block_on()
        .and_then(|()| replacing::restart(&mut fixture.editor.work).block_on())
        .unwrap();
    assert_eq!(fixture.editor.storage.recent(), [path.canonicalize().unwrap()]);
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..30]).unwrap();
    assert!(fixture.editor.open(&Origin::File(path)).block_on().is_err());
    assert_eq!(fixture.rows(), "..../.r3.");
}

#[test]
fn an_export_does_not_stand_in_for_a_save_and_warns_of_what_it_loses() {
    let mut fixture = Fixture::blank(1, 1);
    let path = fixture.drag(STAR, &[(0, 0)]).folder.path().join("a.txt");
    fixture.editor.save_as(&path, None).block_on().unwrap();
    assert!(fixture.editor.work.document.is_unsaved);
    assert!(fixture.editor.work.notices.problems().concat().contains("text leaves out 1 star"));
}

#[test]
fn a_reload_keeps_the_world_and_a_bad_one_keeps_the_table() {
    let mut fixture = Fixture::blank(1, 3);
    let path = fixture.folder.path().join("mine.toml");
    let reload = |fixture: &mut Fixture, source: &str| {
        std::fs::write(&path, source).unwrap();
        fixture.editor.tables.reload(&mut fixture.editor.work, &path).block_on();
        fixture.editor.work.notices.problems().concat()
    };
    let putty = "[material.putty]\nsymbol = '@'\ncolor = '#888'\n";
    assert_eq!(reload(&mut fixture, putty), "");
    fixture.toolbox.hand.material = "putty".into();
    fixture.drag(BRUSH, &[(0, 0)]);
    assert!(reload(&mut fixture, "[material.putty]\ncolour = 1").contains("line 2"));
    assert!(reload(&mut fixture, &format!("{putty}groups = 'flamable'")).contains("`flammable`?"));
    assert!(reload(&mut fixture, "").contains("`putty` is in use"));
    assert_eq!(
        reload(&mut fixture, &format!("[material.first]\ncolor = '#fff'\n{putty}kind = 'powder'")),
        ""
    );
    fixture.editor.step(1).block_on().unwrap();
    assert_eq!(fixture.rows(), "./@/.");
}

#[test]
fn only_edited_worlds_are_autosaved_and_each_keeps_its_own() {
    let mut fixture = Fixture::blank(2, 1);
    fixture
        .editor
        .step(3)
        .block_on()
        .and_then(|()| replacing::restart(&mut fixture.editor.work).block_on())
        .unwrap();
    fixture.editor.close().block_on();
    assert!(fixture.autosaves().is_empty());
    for width in 1..=12 {
        let origin = Origin::Scene("empty", Size { width, height: 1 });
        fixture.editor.open_instead(&origin, true).block_on().unwrap();
        fixture.drag(BRUSH, &[(0, 0)]).editor.close().block_on();
        fixture.drag(BRUSH, &[(1, 0)]).editor.close().block_on();
    }
    let kept = fixture.autosaves();
    assert!(
        kept.len() == 10
            && kept.iter().all(|world| count(world, "rock") == 2.min(world.width().into()))
    );
    assert!(kept.iter().any(|world| world.width() == 12));
}

#[test]
fn a_failed_autosave_shows_until_one_works() {
    let mut fixture = Fixture::blank(2, 1);
    std::fs::write(&fixture.editor.storage.folder, "in the way").unwrap();
    for has_failed in [true, false] {
        let (checkpoint, now) = (
            fixture.drag(BRUSH, &[(0, 0)]).editor.work.current().block_on().unwrap(),
            Instant::now(),
        );
        fixture
            .editor
            .work
            .autosaver
            .start(checkpoint, fixture.editor.work.world.revision)
            .block_on();
        while fixture.editor.work.notices.problems().concat().contains("The autosave failed")
            != has_failed
        {
            assert!(now.elapsed().as_secs() < 120);
            fixture.editor.do_chores(Instant::now(), false).block_on().unwrap();
        }
        assert_eq!(fixture.autosaves().is_empty(), has_failed);
        _ = std::fs::remove_file(&fixture.editor.storage.folder);
    }
}

#[test]
fn a_lost_device_gives_an_error_and_a_world_to_restore() {
    let gpu = Arc::new(Gpu::open(None, None).block_on().unwrap());
    let mut fixture = Fixture::on(&gpu, &picture(".s."));
    fixture.drag(BRUSH, &[(0, 0)]).drag(BRUSH, &[(2, 0)]);
    // A device that is destroyed reports its loss only once its queue is empty.
    assert_eq!(fixture.rows(), "rsr");
    gpu.device.destroy();
    let stepped = fixture.editor.step(2).block_on();
    assert!(matches!(stepped, Err(crate::Error::Gpu(_))), "{stepped:?}");
    fixture.editor.close().block_on();
    assert_eq!(fixture.autosaves()[0].material_at(0, 0), Some("rock"));
}

#[test]
fn undo_and_redo_never_change_where_save_writes() {
    let mut fixture = Fixture::new(&picture("m.."));
    let first = fixture.saved_as("a.sand");
    let second = fixture.drag(BRUSH, &[(1, 0)]).drag(BRUSH, &[(2, 0)]).saved_as("b.sand");
    fixture.step_history(&[Undo]).save();
    assert_eq!([&first, &second].map(|it| rows_in(it)), ["m..", "mr."]);

    let third = fixture.saved_as("c.sand");
    fixture.step_history(&[Redo]).save();
    assert_eq!([&second, &third].map(|it| rows_in(it)), ["mr.", "mrr"]);

    // Undoing an Open goes back to the other world, and so to its file.
    fixture.editor.open(&Origin::File(first.clone())).block_on().unwrap();
    fixture.step_history(&[Undo]);
    assert!(
        fixture.editor.work.document.title == "c.sand" && !fixture.editor.work.document.is_unsaved
    );
    fixture.step_history(&[Undo, Undo]).save();
    assert_eq!([&first, &second, &third].map(|it| rows_in(it)), ["m..", "mr.", "m.."]);
    assert_eq!(fixture.prompted(), []);
}

#[test]
fn save_asks_before_it_replaces_what_another_window_wrote() {
    let (mut fixture, mut other) = (Fixture::blank(2, 1), Fixture::blank(1, 1));
    fixture.save();
    assert_eq!(fixture.prompted(), [Prompt::AskForName(None)]);
    let path = fixture.saved_as("a.sand");
    other.editor.open(&Origin::File(path.clone())).block_on().unwrap();
    other.drag(BRUSH, &[(1, 0)]).save();

    fixture.drag(BRUSH, &[(0, 0)]).editor.save(Some(AfterSave::Quit)).block_on().unwrap();
    assert_eq!(fixture.prompted(), [Prompt::AskToReplace(path.clone(), Some(AfterSave::Quit))]);
    fixture.saved_as("data/../a.sand");
    assert!(
        fixture.prompted().len() == 1
            && fixture.editor.work.document.is_unsaved
            && rows_in(&path) == ".r"
    );
    fixture.editor.overwrite(&path, Some(AfterSave::Quit)).block_on().unwrap();
    assert_eq!((fixture.prompted(), rows_in(&path)), (vec![Prompt::Quit], "r.".into()));

    // The same contents again, or no file at all, is nothing to lose.
    std::fs::write(&path, std::fs::read(&path).unwrap()).unwrap();
    fixture.save();
    std::fs::remove_file(&path).unwrap();
    fixture.save();
    assert!(fixture.prompted().is_empty() && path.exists());
}

#[test]
fn quitting_asks_only_when_nothing_holds_the_work() {
    let mut fixture = Fixture::blank(2, 1);
    let asks = |fixture: &mut Fixture| {
        fixture.editor.quit().block_on().unwrap();
        matches!(fixture.prompted()[..], [Prompt::AskToSave(_)])
    };
    assert!(!asks(fixture.drag(BRUSH, &[(0, 0)])) && fixture.autosaves().len() == 1);
    std::fs::remove_dir_all(&fixture.editor.storage.folder).unwrap();
    std::fs::write(&fixture.editor.storage.folder, "in the way").unwrap();
    assert!(asks(&mut fixture));
    fixture.saved_as("a.sand");
    assert!(!asks(&mut fixture) && asks(fixture.drag(BRUSH, &[(1, 0)])));

    // Where nobody can be asked, the world goes to another folder, unless it has been given up.
    fixture.editor.close().block_on();
    let rescued =
        fixture.path(format!("sandsweep-rescued-{}.sand", fixture.editor.work.document.slot));
    assert_eq!(rows_in(&rescued), "rr");
    assert!(fixture.editor.work.notices.problems().concat().contains(rescued.to_str().unwrap()));
    std::fs::remove_file(&rescued).unwrap();
    fixture.editor.quit_without_saving().block_on().unwrap();
    fixture.editor.close().block_on();
    assert!(fixture.prompted() == [Prompt::Quit] && !rescued.exists());
}

#[test]
fn a_restored_world_has_its_name_its_file_and_its_mark() {
    #[cfg(target_os = "linux")]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9.sand");
    #[cfg(not(target_os = "linux"))]
    let name = "café.sand";
    let (mut fixture, mut next) = (Fixture::blank(2, 1), Fixture::blank(1, 1));
    let path = fixture.drag(BRUSH, &[(0, 0)]).saved_as(name);
    assert_eq!(fixture.editor.storage.recent(), [path.canonicalize().unwrap()]);
    for is_unsaved in [false, true] {
        fixture.editor.close().block_on();
        let autosave = fixture.editor.storage.autosaves().list().block_on().unwrap().remove(0).path;
        next.editor.open(&Origin::Autosave(autosave)).block_on().unwrap();
        let restored = &next.editor.work.document;
        assert_eq!(
            (&restored.title, restored.is_unsaved),
            (&fixture.editor.work.document.title, is_unsaved)
        );
        fixture.drag(BRUSH, &[(1, 0)]);
    }
    next.save();
    assert_eq!((next.prompted(), rows_in(&path)), (vec![], "rr".into()));

    next.editor.close().block_on();
    std::fs::remove_file(&path).unwrap();
    let autosave = next.editor.storage.autosaves().list().block_on().unwrap().remove(0).path;
    assert!(!next.editor.work.document.is_unsaved);
    fixture.editor.open(&Origin::Autosave(autosave)).block_on().unwrap();
    assert!(fixture.editor.work.document.is_unsaved, "its file has gone");
}

#[test]
fn the_first_releases_data_opens_and_todays_materials_can_be_undone() {
    let mut fixture = Fixture::blank(1, 1);
    std::fs::create_dir(&fixture.editor.storage.folder).unwrap();
    std::fs::write(fixture.path("data/recent.json"), r#"["/a.sand","/b.png"]"#).unwrap();
    assert_eq!(fixture.editor.storage.recent(), ["/a.sand", "/b.png"].map(PathBuf::from));
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/first-release/lava.sand");
    fixture.editor.take_stamp(&old).block_on().unwrap();
    assert_eq!(fixture.drag(PASTE, &[(0, 0)]).rows(), "v");

    fixture.editor.open(&Origin::Autosave(old)).block_on().unwrap();
    assert!(
        fixture.editor.work.document.title == "restored world"
            && fixture.editor.work.document.is_unsaved
    );
    let grass_later = |fixture: &mut Fixture| {
        fixture.editor.step(200).block_on().unwrap();
        count(&fixture.world(), "grass")
    };
    assert_eq!(grass_later(&mut fixture), 4);
    fixture.editor.tables.use_todays(&mut fixture.editor.work).block_on().unwrap();
    assert_eq!(grass_later(&mut fixture), 0);
    // A second time changes nothing, so one undo is enough.
    fixture
        .editor
        .tables
        .use_todays(&mut fixture.editor.work)
        .block_on()
        .and_then(|()| fixture.editor.step_history(&[Undo]).block_on())
        .unwrap();
    assert_eq!(grass_later(&mut fixture), 4);
}
