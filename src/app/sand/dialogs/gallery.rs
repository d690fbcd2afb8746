//! The dialog of built-in scenes.

use egui::{RichText, TextureHandle, Ui};
use image::RgbaImage;

use super::scene_tiles::{Grid, Tile, WIDEST};
use super::widgets::{new_size, sizes};
use crate::app::actions::Action;
use crate::app::editor::Origin;
use crate::app::notices::Notices;
use crate::app::sand::desk::{Desk, Dialog, Opener, Request};
use crate::app::{system, theme};
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::files::picture;
use crate::scenes::{self, SECTIONS, Scene};
use crate::world::Size;
use crate::{Materials, Result};

pub const GALLERY: Opener = Opener {
    action: Action::Gallery,
    before: None,
    open: |desk| Box::new(Gallery::new(new_size(desk), &desk.services.notices)),
};

struct Gallery {
    size: Size,
    pictures: Vec<TextureHandle>,
    painter: flume::Receiver<RgbaImage>,
}

async fn picture_of(scene: &Scene) -> Result<RgbaImage> {
    let size = Size { width: 320, height: 180 };
    let world = scene.world(scene.own_size.unwrap_or(size), 1, &Materials::default())?;
    let mut engine = CpuEngine::new(world);
    let ticks = match scene.name {
        "demo" | "dam" => 30,
        "volcano" | "forest" | "fountain" | "caves" | "hourglass" | "factory" => 90,
        _ => 0,
    };
    for _ in 0..ticks {
        engine.step(1)?;
        system::take_turns().await;
    }
    Ok(picture::thumbnail(engine.world(), size))
}

impl Gallery {
    fn new(size: Size, notices: &Notices) -> Self {
        let ((pictures, painter), notices) = (flume::unbounded(), notices.clone());
        system::spawn(async move || {
            for scene in SECTIONS.iter().flat_map(|section| section.scenes) {
                system::take_turns().await;
                let Ok(Ok(())) = picture_of(scene).await.map(|it| pictures.send(it)) else {
                    return;
                };
                notices.wake();
            }
        });
        // A tiny world, such as a text scene, is too small to show a scene in.
        let size = if size.width.min(size.height) < 128 { scenes::DEFAULT_SIZE } else { size };
        Self { size, pictures: Vec::new(), painter }
    }
}

impl Dialog for Gallery {
    fn title(&self) -> &'static str {
        "Scenes"
    }

    fn width(&self) -> f32 {
        WIDEST
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Self { size, pictures, painter } = self;
        pictures.extend(painter.try_iter().map(|picture| theme::texture(ui.ctx(), &picture)));
        let (mut chosen, mut pictures) = (None, pictures.iter());
        let grid = Grid::across(ui.available_width());
        for section in SECTIONS {
            ui.label(
                RichText::new(section.title).size(16.0).color(ui.visuals().strong_text_color()),
            );
            ui.add_space(2.0);
            let tiles = section.scenes.iter().map(|scene| Tile { scene, picture: pictures.next() });
            chosen = chosen.or(grid.show(ui, &Vec::from_iter(tiles)));
            ui.add_space(10.0);
        }
        ui.horizontal(|ui| {
            ui.label("Worlds are drawn at");
            egui::ComboBox::from_id_salt("size").selected_text(size.to_string()).show_ui(
                ui,
                |ui| {
                    sizes(desk).into_iter().for_each(|offered| {
                        _ = ui.selectable_value(size, offered, offered.to_string())
                    });
                },
            );
        });
        let origin = chosen.map(|scene| Origin::Scene(scene.name, scene.size_for(*size)));
        desk.requests.extend(origin.map(Request::Open));
        chosen.is_some()
    }
}
