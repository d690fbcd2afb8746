//! Choosing a stamp, and naming one.

use egui::{TextureHandle, Ui};
use image::{RgbaImage, imageops};

use super::shelf::{Entry, Tiles};
use super::widgets::{TILE_WIDTH, TILED_WIDTH, Typed, pressed_enter};
use crate::app::actions::Action;
use crate::app::editor::Shelved;
use crate::app::mode::Services;
use crate::app::sand::desk::{Desk, Dialog, Opener, Request};
use crate::app::sand::titles::spoken;
use crate::app::theme;
use crate::files::picture;
use crate::scenes::stamps::{STAMPS as BUILT_IN, Stamp};
use crate::world::{Rect, Size};
use crate::{Materials, Result, names};

const LONGEST_NAME: usize = 60;

pub const STAMPS: Opener = Opener {
    action: Action::Stamps,
    before: None,
    open: |desk| Box::new(Stamps::new(desk.services, None)),
};

/// As much of its name as fits under a tile, or else its age.
fn caption(ui: &Ui, Entry { item, title, .. }: &Entry) -> String {
    let Some(name) = title else { return item.age() };
    let font = egui::TextStyle::Body.resolve(ui.style());
    let fits = |text: &String| {
        let galley = ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::ACCENT);
        galley.size().x <= TILE_WIDTH - 8.0
    };
    let start = |count| names::one_line(name).chars().take(count).collect::<String>();
    let shortened = (1..LONGEST_NAME / 2).rev().map(|count| start(count) + "…");
    [start(LONGEST_NAME)].into_iter().chain(shortened).find(fits).unwrap_or_default()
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

struct Stamps {
    own: Tiles,
    /// The pictures of the built-in stamps, once they have been shown.
    built_in: Vec<Option<TextureHandle>>,
}

impl Stamps {
    fn new(services: &Services, renamed: Option<(Shelved, String)>) -> Self {
        let own = Tiles::new(services.storage.stamps(), renamed, &services.notices);
        Self { own, built_in: Vec::new() }
    }

    /// Gives the one that is clicked.
    fn show_built_in(&mut self, ui: &mut Ui) -> Option<&'static Stamp> {
        let pictures = &mut self.built_in;
        if pictures.is_empty() {
            let picture = |stamp| picture_of(stamp).ok().map(|it| theme::texture(ui.ctx(), &it));
            pictures.extend(BUILT_IN.iter().map(picture));
        }
        theme::heading(ui, "Built in");
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (stamp, picture) in BUILT_IN.iter().zip(pictures) {
                let tile = theme::tile(ui, picture.as_ref(), &spoken(stamp.name), TILE_WIDTH);
                chosen =
                    chosen.or(tile.on_hover_text(stamp.description()).clicked().then_some(stamp));
            }
        });
        chosen
    }
}

impl Dialog for Stamps {
    fn title(&self) -> &'static str {
        "Stamps"
    }

    fn width(&self) -> f32 {
        TILED_WIDTH
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Some(count) = self.own.count(ui.ctx()) else { return false };
        ui.label(match count {
            0 => "To keep one of your own, use the Select tool, and then Keep as stamp.",
            _ => "Choose one to paste it.",
        });
        let mut renaming = None;
        let chosen = self.own.show(ui, caption, |ui, Entry { item, title, .. }| {
            if ui.button("Rename…").clicked() {
                renaming = Some(NameStamp::new(Naming::Kept(item.clone()), title.clone()));
            }
        });
        if let Some(dialog) = renaming {
            desk.requests.push(Request::Show(Box::new(dialog)));
            return true;
        }
        let worker = &desk.remote.worker;
        if let Some(path) = chosen {
            worker.run_slow("Opening the stamp…", async move |editor| {
                editor.take_stamp(&path).await
            });
        } else if let Some(stamp) = self.show_built_in(ui) {
            worker.run(async move |editor| {
                editor.clipboard.take_built_in_stamp(&editor.work.world, stamp)
            });
        } else {
            return false;
        }
        desk.toolbox.begin_pasting();
        true
    }
}

/// The stamp that is being named.
pub enum Naming {
    Selection(Rect),
    Kept(Shelved),
}

pub struct NameStamp {
    naming: Naming,
    typed: Typed,
}

impl NameStamp {
    pub fn new(naming: Naming, name: Option<String>) -> Self {
        Self { naming, typed: Typed::new(name.unwrap_or_default()) }
    }
}

impl Dialog for NameStamp {
    fn title(&self) -> &'static str {
        "Name the stamp"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Self { naming, typed } = self;
        typed.show(ui, LONGEST_NAME);
        let verb = if matches!(naming, Naming::Kept(_)) { "Rename" } else { "Keep" };
        if !ui.button(format!("{verb} (Enter)")).clicked() && !pressed_enter(ui) {
            return false;
        }
        let title = names::one_line(&typed.text);
        match *naming {
            Naming::Selection(area) => {
                desk.remote.worker.run_slow("Keeping the stamp…", async move |editor| {
                    editor.keep_stamp(area, &title).await
                })
            }
            Naming::Kept(ref stamp) => {
                let stamps = Stamps::new(desk.services, Some((stamp.clone(), title)));
                desk.requests.push(Request::Show(Box::new(stamps)));
            }
        }
        true
    }
}
