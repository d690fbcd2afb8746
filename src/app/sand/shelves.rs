//! The dialogs of stamps and of autosaves.

use egui::{TextureHandle, Ui};
use image::{RgbaImage, imageops};

use super::SandMode;
use super::dialogs::{Dialog, TILE_WIDTH, Typed, pressed_enter};
use super::palette::spoken;
use crate::app::editor::{Note, Origin, Shelved, Tool};
use crate::app::task::Task;
use crate::app::{system, theme};
use crate::files::picture;
use crate::scenes::stamps::{STAMPS, Stamp};
use crate::world::{Rect, Size};
use crate::{Materials, Result, names};

const LONGEST_NAME: usize = 60;

/// The stamp that is being named.
pub enum Naming {
    Selection(Rect),
    Kept(Shelved),
}

/// As much of a name as fits under a tile.
fn caption(ui: &Ui, name: &str) -> String {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let fits = |text: &String| {
        let galley = ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::ACCENT);
        galley.size().x <= TILE_WIDTH - 8.0
    };
    let start = |count| names::one_line(name).chars().take(count).collect::<String>();
    let shortened = (1..LONGEST_NAME / 2).rev().map(|count| start(count) + "…");
    [start(LONGEST_NAME)].into_iter().chain(shortened).find(fits).unwrap_or_default()
}

struct Item<Picture> {
    item: Shelved,
    picture: Option<Picture>,
    title: Option<String>,
    /// For an autosave: no other file holds its work.
    is_only_copy: bool,
}

pub struct OpenShelf {
    pub of_stamps: bool,
    reading: Task<Vec<Item<RgbaImage>>>,
    items: Option<Vec<Item<TextureHandle>>>,
    /// The pictures of the built-in stamps, once they have been shown.
    built_in: Vec<Option<TextureHandle>>,
}

/// It is enlarged by a whole number, so that its cells stay sharp.
fn picture_of(stamp: &Stamp) -> Result<RgbaImage> {
    let world = stamp.world(&Materials::default())?;
    let (Size { width, height }, filter) = (world.size, imageops::FilterType::Nearest);
    let scale = (256 / width.max(height)).max(1);
    Ok(imageops::resize(
        &picture::thumbnail(&world, world.size),
        scale * width,
        scale * height,
        filter,
    ))
}

impl SandMode {
    /// One of its stamps may be `renamed` first.
    pub(super) fn open_shelf(
        &self,
        of_stamps: bool,
        renamed: Option<(Shelved, String)>,
    ) -> OpenShelf {
        let shelf = if of_stamps { self.storage.stamps() } else { self.storage.autosaves() };
        let notices = self.notices.clone();
        let reading = Task::spawn(&self.notices, async move || {
            if let Some((stamp, title)) = renamed {
                stamp.rename(&title).await.unwrap_or_else(|it| notices.problem(it));
            }
            let mut items = Vec::new();
            for item in shelf.list().await.map_err(|it| notices.problem(it)).unwrap_or_default() {
                let (picture, note) = (item.picture().await, item.note().await);
                let is_only_copy = !of_stamps && Note::is_only_copy(note.as_ref());
                let title = note.and_then(Note::given_title);
                items.push(Item { picture, title, is_only_copy, item });
            }
            items
        });
        OpenShelf { of_stamps, reading, items: None, built_in: Vec::new() }
    }

    fn built_in_stamps(&mut self, ui: &mut Ui, pictures: &mut Vec<Option<TextureHandle>>) -> bool {
        if pictures.is_empty() {
            let picture = |stamp| picture_of(stamp).ok().map(|it| theme::texture(ui.ctx(), &it));
            pictures.extend(STAMPS.iter().map(picture));
        }
        theme::heading(ui, "Built in");
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (stamp, picture) in STAMPS.iter().zip(pictures) {
                let tile = theme::tile(ui, picture.as_ref(), &spoken(stamp.name), TILE_WIDTH);
                chosen =
                    chosen.or(tile.on_hover_text(stamp.description()).clicked().then_some(stamp));
            }
        });
        let Some(stamp) = chosen else { return false };
        self.worker.run(async move |editor| editor.take_built_in_stamp(stamp));
        self.begin_pasting();
        true
    }

    pub(super) fn name_dialog(&mut self, ui: &mut Ui, naming: &Naming, typed: &mut Typed) -> bool {
        typed.show(ui, LONGEST_NAME);
        let verb = if matches!(naming, Naming::Kept(_)) { "Rename" } else { "Keep" };
        if !ui.button(format!("{verb} (Enter)")).clicked() && !pressed_enter(ui) {
            return false;
        }
        let title = names::one_line(&typed.text);
        match *naming {
            Naming::Selection(area) => {
                self.worker.run_slow("Keeping the stamp…", async move |editor| {
                    editor.keep_stamp(area, &title).await
                })
            }
            Naming::Kept(ref stamp) => {
                self.dialog =
                    Some(Dialog::Shelf(self.open_shelf(true, Some((stamp.clone(), title)))))
            }
        }
        true
    }

    pub(super) fn begin_pasting(&mut self) {
        self.overlay.has_clip = true;
        self.toolbox.choose(Tool::Paste);
    }

    pub(super) fn shelf(&mut self, ui: &mut Ui, shelf: &mut OpenShelf) -> bool {
        if let Some(read) = shelf.reading.try_take() {
            let shown = |Item { item, picture, title, is_only_copy }| Item {
                item,
                title,
                is_only_copy,
                picture: picture.map(|it| theme::texture(ui.ctx(), &it)),
            };
            shelf.items = Some(read.into_iter().map(shown).collect());
        }
        let (of_stamps, Some(items)) = (shelf.of_stamps, &mut shelf.items) else { return false };
        ui.label(match (of_stamps, items.is_empty()) {
            (true, true) => {
                "To keep one of your own, select something with M and look in the Edit menu."
            }
            (true, false) => "Click one to paste it. Right-click to rename or delete it.",
            (false, true) => "None yet. A world that you edit is kept here after each change.",
            (false, false) => {
                "Click one to open it. One with a * is saved nowhere else, and stays until you \
                 right-click and delete it."
            }
        });
        let (mut chosen, mut renaming) = (None, None);
        ui.horizontal_wrapped(|ui| {
            items.retain(|Item { item, picture, title, is_only_copy }| {
                let name = title.as_ref().filter(|_| of_stamps);
                let age = || format!("{}{}", if *is_only_copy { "*" } else { "" }, item.age());
                let caption = name.map_or_else(age, |name| caption(ui, name));
                let (tile, mut is_deleted) =
                    (theme::tile(ui, picture.as_ref(), &caption, TILE_WIDTH), false);
                if let Some(title) = title.as_ref().filter(|_| !tile.secondary_clicked()) {
                    tile.clone().on_hover_text(title.as_str());
                }
                chosen = chosen.take().or(tile.clicked().then(|| item.path.clone()));
                tile.context_menu(|ui| {
                    if of_stamps && ui.button("Rename…").clicked() {
                        let typed = Typed::new(title.clone().unwrap_or_default());
                        renaming = Some(Dialog::NameStamp(Naming::Kept(item.clone()), typed));
                    }
                    is_deleted = ui.button("Delete").clicked();
                });
                if is_deleted {
                    let (item, notices) = (item.clone(), self.notices.clone());
                    system::spawn(async move || {
                        item.remove().await.unwrap_or_else(|it| notices.problem(it))
                    });
                }
                !is_deleted
            });
        });
        if renaming.is_some() {
            self.dialog = renaming;
            return true;
        }
        let Some(path) = chosen else {
            return of_stamps && self.built_in_stamps(ui, &mut shelf.built_in);
        };
        if of_stamps {
            self.worker.run_slow("Opening the stamp…", async move |editor| {
                editor.take_stamp(&path).await
            });
            self.begin_pasting();
        } else {
            self.open_after_asking(Origin::Autosave(path));
        }
        true
    }
}
