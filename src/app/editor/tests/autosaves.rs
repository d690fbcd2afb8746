//! Several starts and several windows that share a data folder.

use std::path::PathBuf;

use pollster::FutureExt;

use super::*;

impl Fixture {
    /// Another start of the program, on an empty world of this width.
    fn next_start(&self, width: u32) -> Self {
        Self::sharing(&gpu(), &World::new(width, 1).unwrap(), Some(self.editor.storage.clone()))
    }

    fn newest_autosave(&self) -> PathBuf {
        self.editor.storage.autosaves().list().block_on().unwrap().remove(0).path
    }

    fn restore(mut self) -> Self {
        self.editor.open(&Origin::Autosave(self.newest_autosave())).block_on().unwrap();
        self
    }

    fn dab(mut self, x: i32) -> Self {
        self.drag(BRUSH, &[(x, 0)]);
        self
    }

    fn quit(mut self) {
        self.editor.close().block_on();
    }

    fn autosaved_rows(&self) -> Vec<String> {
        let mut rows: Vec<_> =
            self.autosaves().iter().map(|it| it.to_text().trim().into()).collect();
        rows.sort();
        rows
    }
}

#[test]
fn a_world_keeps_one_autosave_however_often_it_is_restored() {
    let home = Fixture::blank(1, 1);
    home.next_start(2).dab(0).quit();
    home.next_start(3).dab(0).quit();
    (0..11).for_each(|_| home.next_start(1).restore().quit());
    home.next_start(1).restore().dab(2).quit();
    assert_eq!(home.autosaved_rows(), ["r.", "r.r"]);
}

#[test]
fn a_save_keeps_one_autosave_however_often_it_is_opened() {
    let home = Fixture::blank(1, 1);
    let path = home.path("a.sand");
    World::new(4, 1).unwrap().save(&path).unwrap();
    let opened = || {
        let mut window = home.next_start(1);
        window.editor.open(&Origin::File(path.clone())).block_on().map(|()| window).unwrap()
    };
    for x in 0..2 {
        let mut window = opened().dab(x);
        window.save();
        window.quit();
    }
    assert_eq!(home.autosaved_rows(), ["rr.."]);
    // Edits that were never saved are not in the file, and so are another world.
    (2..4).for_each(|x| opened().dab(x).quit());
    assert_eq!(home.autosaved_rows(), ["rr.r", "rrr."]);
}

#[test]
fn unsaved_work_is_never_pushed_out_and_saved_work_is() {
    let home = Fixture::blank(1, 1);
    for width in 1..=24 {
        let mut window = home.next_start(width).dab(0);
        if width > 12 {
            window.editor.save_as(&home.path(format!("{width}.sand")), None).block_on().unwrap();
        }
        window.quit();
        if width == 13 {
            std::fs::remove_file(home.path("13.sand")).unwrap();
        }
    }
    let mut widths: Vec<_> = home.autosaves().iter().map(World::width).collect();
    widths.sort_unstable();
    assert_eq!(widths, (1..=13).chain(15..=24).collect::<Vec<_>>());
}

#[test]
fn discarded_work_counts_again_once_it_is_taken_up_again() {
    let mut window = Fixture::blank(2, 1).dab(0);
    let is_only_copy = |window: &mut Fixture| {
        window.editor.close().block_on();
        let note =
            window.editor.storage.autosaves().list().block_on().unwrap()[0].note().block_on();
        Note::is_only_copy(note.as_ref())
    };
    assert!(is_only_copy(&mut window));
    let other = Origin::Scene("empty", Size { width: 1, height: 1 });
    window.editor.open_instead(&other, true).block_on().unwrap();
    assert!(!is_only_copy(&mut window));
    assert!(is_only_copy(window.step_history(&[Undo])));
}

#[test]
fn two_windows_on_one_autosave_do_not_write_over_each_other() {
    let home = Fixture::blank(1, 1);
    home.next_start(3).dab(0).quit();
    let [first, second, onlooker] = [(); 3].map(|()| home.next_start(1).restore());
    onlooker.quit();
    second.dab(2).quit();
    first.dab(1).quit();
    assert_eq!(home.autosaved_rows(), ["r.r", "rr."]);
    assert_eq!(home.editor.storage.folder.join("locks").read_dir().unwrap().count(), 0);
}

#[test]
fn clearing_a_restored_world_leaves_its_autosave() {
    let home = Fixture::blank(1, 1);
    home.next_start(3).dab(0).quit();
    let mut window = home.next_start(1).restore();
    for x in [1, 2] {
        replacing::clear(&mut window.editor.work).block_on().unwrap();
        window = window.dab(x);
    }
    window.quit();
    assert_eq!(home.autosaved_rows(), ["..r", "r.."]);
}
