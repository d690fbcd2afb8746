//! A shelf's worlds as tiles, for the dialogs of stamps and of autosaves.

use std::path::PathBuf;

use egui::{TextureHandle, Ui};
use image::RgbaImage;

use super::widgets::TILE_WIDTH;
use crate::app::editor::{Note, Shelf, Shelved};
use crate::app::notices::Notices;
use crate::app::task::Task;
use crate::app::theme::{IconButton, icons};
use crate::app::{system, theme};

pub struct Entry {
    pub item: Shelved,
    pub title: Option<String>,
    /// For an autosave: no other file has its work.
    pub is_only_copy: bool,
}

pub struct Tiles {
    reading: Task<Vec<(Entry, Option<RgbaImage>)>>,
    entries: Option<Vec<(Entry, Option<TextureHandle>)>>,
    notices: Notices,
}

impl Tiles {
    /// Reads the shelf in the background. One of its items may be `renamed` first.
    pub fn new(shelf: Shelf, renamed: Option<(Shelved, String)>, notices: &Notices) -> Self {
        let teller = notices.clone();
        let reading = Task::spawn(notices, async move || {
            if let Some((stamp, title)) = renamed {
                stamp.rename(&title).await.unwrap_or_else(|it| teller.problem(it));
            }
            let mut items = Vec::new();
            for item in shelf.list().await.map_err(|it| teller.problem(it)).unwrap_or_default() {
                let (picture, note) = (item.picture().await, item.note().await);
                let is_only_copy = Note::is_only_copy(note.as_ref());
                let title = note.and_then(Note::given_title);
                items.push((Entry { item, title, is_only_copy }, picture));
            }
            items
        });
        Self { reading, entries: None, notices: notices.clone() }
    }

    /// None until the shelf has been read.
    pub fn count(&mut self, context: &egui::Context) -> Option<usize> {
        if let Some(read) = self.reading.try_take() {
            let texture = |picture: RgbaImage| theme::texture(context, &picture);
            self.entries = Some(
                read.into_iter().map(|(entry, picture)| (entry, picture.map(texture))).collect(),
            );
        }
        self.entries.as_ref().map(Vec::len)
    }

    /// Gives the file of a tile that is clicked. `menu` may add to a tile's menu, before Delete.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        caption: impl Fn(&Ui, &Entry) -> String,
        mut menu: impl FnMut(&mut Ui, &Entry),
    ) -> Option<PathBuf> {
        let (entries, mut chosen) = (self.entries.as_mut()?, None);
        ui.horizontal_wrapped(|ui| {
            entries.retain(|(entry @ Entry { item, title, .. }, picture)| {
                let caption = caption(ui, entry);
                let (tile, mut is_deleted) =
                    (theme::tile(ui, picture.as_ref(), &caption, TILE_WIDTH), false);
                if let Some(title) = title.as_ref().filter(|_| !tile.secondary_clicked()) {
                    tile.clone().on_hover_text(title.as_str());
                }
                chosen = chosen.take().or(tile.clicked().then(|| item.path.clone()));
                let mut entries = |ui: &mut Ui| {
                    menu(ui, entry);
                    is_deleted = ui.button("Delete").clicked();
                };
                tile.context_menu(&mut entries);
                // Keys and fingers have no right button.
                let side = egui::Vec2::splat(ui.spacing().interact_size.y.max(24.0));
                let corner = egui::Align2::RIGHT_TOP.align_size_within_rect(side, tile.rect);
                let more = IconButton::new(icons::Ellipsis, "More", side).raised();
                egui::Popup::menu(&ui.place(corner, more)).show(entries);
                if is_deleted {
                    let (item, notices) = (item.clone(), self.notices.clone());
                    system::spawn(async move || {
                        item.remove().await.unwrap_or_else(|it| notices.problem(it))
                    });
                }
                !is_deleted
            });
        });
        chosen
    }
}
