//! Files, autosaves and quitting: no work may be lost.

use std::path::{Path, PathBuf};

use super::*;

impl Desk {
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn saved_as(&mut self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.path(name);
        self.sandbox.save_as(&path, None).map(|()| path).unwrap()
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
    let mut desk = Desk::new(&picture("r3"));
    desk.sandbox.resize(Size { width: 4, height: 2 }).unwrap();
    let path = desk.folder.path().join("a.sand");
    assert!(desk.sandbox.document.is_unsaved);
    desk.sandbox.save_as(&path, None).unwrap();
    assert!(!desk.sandbox.document.is_unsaved);
    desk.sandbox.clear().and_then(|()| desk.sandbox.restart()).unwrap();
    assert_eq!(desk.sandbox.storage.recent(), [path.canonicalize().unwrap()]);
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..30]).unwrap();
    assert!(desk.sandbox.open(&Origin::File(path)).is_err());
    assert_eq!(desk.rows(), "..../.r3.");
}

#[test]
fn an_export_does_not_stand_in_for_a_save_and_warns_of_what_it_loses() {
    let mut desk = Desk::blank(1, 1);
    let path = desk.drag(Tool::Star, &[(0, 0)]).folder.path().join("a.txt");
    desk.sandbox.save_as(&path, None).unwrap();
    assert!(desk.sandbox.document.is_unsaved);
    assert!(desk.sandbox.notices.problems().concat().contains("text leaves out 1 star"));
}

#[test]
fn a_reload_keeps_the_world_and_a_bad_one_keeps_the_table() {
    let mut desk = Desk::blank(1, 3);
    let path = desk.folder.path().join("mine.toml");
    let reload = |desk: &mut Desk, source: &str| {
        std::fs::write(&path, source).unwrap();
        desk.sandbox.reload_materials(&path);
        desk.sandbox.notices.problems().concat()
    };
    let ash = "[material.ash]\nsymbol = '@'\ncolor = '#888'\n";
    assert_eq!(reload(&mut desk, ash), "");
    desk.toolbox.material = "ash".into();
    desk.drag(Tool::Brush, &[(0, 0)]);
    assert!(reload(&mut desk, "[material.ash]\ncolour = 1").contains("line 2"));
    assert!(reload(&mut desk, &format!("{ash}groups = 'flamable'")).contains("`flammable`?"));
    assert!(reload(&mut desk, "").contains("`ash` is in use"));
    assert_eq!(
        reload(&mut desk, &format!("[material.first]\ncolor = '#fff'\n{ash}kind = 'powder'")),
        ""
    );
    desk.sandbox.step(1).unwrap();
    assert_eq!(desk.rows(), "./@/.");
}

#[test]
fn only_edited_worlds_are_autosaved_and_each_keeps_its_own() {
    let mut desk = Desk::blank(2, 1);
    desk.sandbox.step(3).and_then(|()| desk.sandbox.restart()).unwrap();
    desk.sandbox.close();
    assert!(desk.autosaves().is_empty());
    for width in 1..=12 {
        desk.sandbox.open(&Origin::Scene("empty", Size { width, height: 1 })).unwrap();
        desk.drag(Tool::Brush, &[(0, 0)]).sandbox.close();
        desk.drag(Tool::Brush, &[(1, 0)]).sandbox.close();
    }
    let kept = desk.autosaves();
    assert!(
        kept.len() == 10
            && kept.iter().all(|world| count(world, "rock") == 2.min(world.width().into()))
    );
    assert!(kept.iter().any(|world| world.width() == 12));
}

#[test]
fn a_failed_autosave_shows_until_one_works() {
    let mut desk = Desk::blank(2, 1);
    std::fs::write(&desk.sandbox.storage.folder, "in the way").unwrap();
    for has_failed in [true, false] {
        let (moment, now) =
            (desk.drag(Tool::Brush, &[(0, 0)]).sandbox.moment().unwrap(), Instant::now());
        desk.sandbox.autosaver.start(moment, desk.sandbox.revision, now);
        while desk.sandbox.notices.problems().concat().contains("The autosave failed") != has_failed
        {
            assert!(now.elapsed().as_secs() < 120);
            desk.sandbox.tend().unwrap();
        }
        assert_eq!(desk.autosaves().is_empty(), has_failed);
        _ = std::fs::remove_file(&desk.sandbox.storage.folder);
    }
}

#[test]
fn a_lost_device_gives_an_error_and_a_world_to_restore() {
    let gpu = Arc::new(Gpu::open(None).unwrap());
    let mut desk = Desk::on(&gpu, &picture(".s."));
    desk.drag(Tool::Brush, &[(0, 0)]).drag(Tool::Brush, &[(2, 0)]);
    // A device that is destroyed reports its loss only once its queue is empty.
    assert_eq!(desk.rows(), "rsr");
    gpu.device.destroy();
    let stepped = desk.sandbox.step(2);
    assert!(matches!(stepped, Err(crate::Error::Gpu(_))), "{stepped:?}");
    desk.sandbox.close();
    assert_eq!(desk.autosaves()[0].material_at(0, 0), Some("rock"));
}

#[test]
fn undo_and_redo_never_change_where_save_writes() {
    let mut desk = Desk::new(&picture("m.."));
    let first = desk.saved_as("a.sand");
    let second = desk.drag(Tool::Brush, &[(1, 0)]).drag(Tool::Brush, &[(2, 0)]).saved_as("b.sand");
    desk.sandbox.travel(&[true]).and_then(|()| desk.sandbox.save(None)).unwrap();
    assert_eq!([&first, &second].map(|it| rows_in(it)), ["m..", "mr."]);

    let third = desk.saved_as("c.sand");
    desk.sandbox.travel(&[false]).and_then(|()| desk.sandbox.save(None)).unwrap();
    assert_eq!([&second, &third].map(|it| rows_in(it)), ["mr.", "mrr"]);

    // Undoing an Open goes back to the other world, and so to its file.
    desk.sandbox.open(&Origin::File(first.clone())).unwrap();
    desk.sandbox.travel(&[true]).unwrap();
    assert!(desk.sandbox.document.title == "c.sand" && !desk.sandbox.document.is_unsaved);
    desk.sandbox.travel(&[true, true]).and_then(|()| desk.sandbox.save(None)).unwrap();
    assert_eq!([&first, &second, &third].map(|it| rows_in(it)), ["m..", "mr.", "m.."]);
    assert_eq!(desk.prompted(), []);
}

#[test]
fn save_asks_before_it_replaces_what_another_window_wrote() {
    let (mut desk, mut other) = (Desk::blank(2, 1), Desk::blank(1, 1));
    desk.sandbox.save(None).unwrap();
    assert_eq!(desk.prompted(), [Prompt::AskForName(None)]);
    let path = desk.saved_as("a.sand");
    other.sandbox.open(&Origin::File(path.clone())).unwrap();
    other.drag(Tool::Brush, &[(1, 0)]).sandbox.save(None).unwrap();

    desk.drag(Tool::Brush, &[(0, 0)]).sandbox.save(Some(Sequel::Quit)).unwrap();
    assert_eq!(desk.prompted(), [Prompt::AskToReplace(path.clone(), Some(Sequel::Quit))]);
    desk.saved_as("data/../a.sand");
    assert!(
        desk.prompted().len() == 1 && desk.sandbox.document.is_unsaved && rows_in(&path) == ".r"
    );
    desk.sandbox.overwrite(&path, Some(Sequel::Quit)).unwrap();
    assert_eq!((desk.prompted(), rows_in(&path)), (vec![Prompt::Quit], "r.".into()));

    // The same contents again, or no file at all, is nothing to lose.
    std::fs::write(&path, std::fs::read(&path).unwrap()).unwrap();
    desk.sandbox.save(None).unwrap();
    std::fs::remove_file(&path).unwrap();
    desk.sandbox.save(None).unwrap();
    assert!(desk.prompted().is_empty() && path.exists());
}

#[test]
fn quitting_asks_only_when_nothing_holds_the_work() {
    let mut desk = Desk::blank(2, 1);
    let asks = |desk: &mut Desk| {
        desk.sandbox.quit().unwrap();
        matches!(desk.prompted()[..], [Prompt::AskToSave(_)])
    };
    assert!(!asks(desk.drag(Tool::Brush, &[(0, 0)])) && desk.autosaves().len() == 1);
    std::fs::remove_dir_all(&desk.sandbox.storage.folder).unwrap();
    std::fs::write(&desk.sandbox.storage.folder, "in the way").unwrap();
    assert!(asks(&mut desk));
    desk.saved_as("a.sand");
    assert!(!asks(&mut desk) && asks(desk.drag(Tool::Brush, &[(1, 0)])));

    // Where nobody can be asked, the world goes to another folder, unless it has been given up.
    desk.sandbox.close();
    let rescued = desk.path(format!("sandsweep-rescued-{}.sand", desk.sandbox.document.slot));
    assert_eq!(rows_in(&rescued), "rr");
    assert!(desk.sandbox.notices.problems().concat().contains(rescued.to_str().unwrap()));
    std::fs::remove_file(&rescued).unwrap();
    desk.sandbox.quit_without_saving().unwrap();
    desk.sandbox.close();
    assert!(desk.prompted() == [Prompt::Quit] && !rescued.exists());
}

#[test]
fn a_restored_world_has_its_name_its_file_and_its_mark() {
    #[cfg(target_os = "linux")]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9.sand");
    #[cfg(not(target_os = "linux"))]
    let name = "café.sand";
    let (mut desk, mut next) = (Desk::blank(2, 1), Desk::blank(1, 1));
    let path = desk.drag(Tool::Brush, &[(0, 0)]).saved_as(name);
    assert_eq!(desk.sandbox.storage.recent(), [path.canonicalize().unwrap()]);
    for is_unsaved in [false, true] {
        desk.sandbox.close();
        let autosave = desk.sandbox.storage.autosaves().list().remove(0).path;
        next.sandbox.open(&Origin::Autosave(autosave)).unwrap();
        let restored = &next.sandbox.document;
        assert_eq!(
            (&restored.title, restored.is_unsaved),
            (&desk.sandbox.document.title, is_unsaved)
        );
        desk.drag(Tool::Brush, &[(1, 0)]);
    }
    next.sandbox.save(None).unwrap();
    assert_eq!((next.prompted(), rows_in(&path)), (vec![], "rr".into()));

    next.sandbox.close();
    std::fs::remove_file(&path).unwrap();
    let autosave = next.sandbox.storage.autosaves().list().remove(0).path;
    assert!(!next.sandbox.document.is_unsaved);
    desk.sandbox.open(&Origin::Autosave(autosave)).unwrap();
    assert!(desk.sandbox.document.is_unsaved, "its file has gone");
}

#[test]
fn the_first_releases_data_opens_and_todays_materials_can_be_undone() {
    let mut desk = Desk::blank(1, 1);
    std::fs::create_dir(&desk.sandbox.storage.folder).unwrap();
    std::fs::write(desk.path("data/recent.json"), r#"["/a.sand","/b.png"]"#).unwrap();
    assert_eq!(desk.sandbox.storage.recent(), ["/a.sand", "/b.png"].map(PathBuf::from));
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/first-release/lava.sand");
    desk.sandbox.take_stamp(&old).unwrap();
    assert_eq!(desk.drag(Tool::Paste, &[(0, 0)]).rows(), "v");

    desk.sandbox.open(&Origin::Autosave(old)).unwrap();
    assert!(desk.sandbox.document.title == "restored world" && desk.sandbox.document.is_unsaved);
    let grass_later = |desk: &mut Desk| {
        desk.sandbox.step(200).unwrap();
        count(&desk.world(), "grass")
    };
    assert_eq!(grass_later(&mut desk), 4);
    desk.sandbox.use_todays_materials().unwrap();
    assert_eq!(grass_later(&mut desk), 0);
    // A second time changes nothing, so one undo is enough.
    desk.sandbox.use_todays_materials().and_then(|()| desk.sandbox.travel(&[true])).unwrap();
    assert_eq!(grass_later(&mut desk), 4);
}
