//! Importing pictures, and naming stamps.

use super::*;
use crate::files::picture::Import;

impl Fixture {
    fn read_picture(&mut self, name: &str) -> Prompt {
        self.editor.read_picture(&self.folder.path().join(name)).block_on().unwrap();
        self.prompts.try_recv().unwrap()
    }

    fn import(&mut self, name: &str, picture: &image::RgbImage) -> (std::path::PathBuf, Import) {
        picture.save(self.folder.path().join(name)).unwrap();
        let Prompt::MapColors(path, import) = self.read_picture(name) else { panic!("no preview") };
        (path, import)
    }
}

/// Black, grey and blue bands on white. The first two are both guessed to be rock.
fn bands(scale: u32) -> image::RgbImage {
    let colors = [[255; 3], [255; 3], [255; 3], [0; 3], [120; 3], [36, 112, 207]];
    image::RgbImage::from_fn(2 * scale, 6 * scale, |_, y| colors[(y / scale) as usize].into())
}

#[test]
fn an_import_that_is_left_alone_gives_what_opening_the_picture_gives() {
    let noise =
        image::RgbImage::from_fn(90, 70, |x, y| [3 * x, 3 * y, x * y].map(|it| it as u8).into());
    for (name, picture) in [("a.png", bands(1)), ("b.jpg", bands(50)), ("c.png", noise)] {
        let mut fixture = Fixture::blank(1, 1);
        let (path, import) = fixture.import(name, &picture);
        let opened = World::open(&path, &Materials::default()).unwrap();
        fixture.editor.open(&Origin::Picture(path, import)).block_on().unwrap();
        assert!(opened.counts().len() > 1);
        assert_eq!(
            (fixture.world().hash(), &*fixture.editor.work.document.title),
            (opened.hash(), name)
        );
    }
}

#[test]
fn colors_with_one_guess_are_mapped_apart_and_a_paste_is_shrunk_to_fit() {
    let mut fixture = Fixture::blank(2, 6);
    let (_, mut import) = fixture.import("a.png", &bands(50));
    for (y, material) in [(175, "wood"), (275, "oil")] {
        let swatch = import.swatch_at((0, y), import.size).unwrap();
        import.swatches[swatch].material = import.materials.id(material).unwrap();
    }
    fixture.editor.clipboard.take_picture(&fixture.editor.work.world, &import).unwrap();
    assert_eq!(fixture.drag(PASTE, &[(1, 3)]).rows(), "../../../33/rr/ll");
}

#[test]
fn our_own_picture_needs_no_preview_and_a_broken_one_is_refused() {
    let mut fixture = Fixture::blank(1, 1);
    let path = fixture.folder.path().join("own.png");
    picture("sw/rr").save(&path).unwrap();
    assert_eq!(fixture.read_picture("own.png"), Prompt::Open(Origin::File(path.clone())));
    std::fs::write(&path, "no picture").unwrap();
    assert!(
        fixture.editor.read_picture(&path).block_on().unwrap_err().to_string().contains("own.png")
    );
}

#[test]
fn stamps_have_names_and_an_old_one_can_be_given_one() {
    let mut fixture = Fixture::new(&picture("3m/.."));
    let shelf = fixture.editor.storage.stamps();
    fixture.editor.keep_stamp(Rect::sized((0, 0), (2, 1)), "../\"水\" 1.0").block_on().unwrap();
    let stamp = shelf.list().block_on().unwrap().remove(0);
    assert_eq!(stamp.title().block_on().unwrap(), "../\"水\" 1.0");

    // The last release wrote plain saves.
    picture("rm").save(&stamp.path).unwrap();
    assert_eq!(stamp.title().block_on(), None);
    stamp.rename("wall").block_on().unwrap();
    assert_eq!(stamp.title().block_on().unwrap(), "wall");
    fixture.editor.take_stamp(&stamp.path).block_on().unwrap();
    assert_eq!(fixture.drag(PASTE, &[(1, 1)]).rows(), "3m/rm");
}
