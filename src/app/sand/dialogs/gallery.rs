//! The dialog of built-in scenes.

use egui::{TextureHandle, Ui};
use image::RgbaImage;

use super::widgets::{TILE_WIDTH, TILED_WIDTH, sizes};
use crate::app::actions::Action;
use crate::app::editor::Origin;
use crate::app::notices::Notices;
use crate::app::sand::desk::{Desk, Dialog, Opener, Request};
use crate::app::{system, theme};
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::files::picture;
use crate::scenes::{self, Scene};
use crate::world::Size;
use crate::{Materials, Result};

pub const GALLERY: Opener = Opener {
    action: Action::Gallery,
    before: None,
    open: |desk| Box::new(Gallery::new(desk.remote.size(), &desk.services.notices)),
};

const SECTIONS: [(&str, &[Scene]); 2] = [("Worlds", scenes::GALLERY), ("Lessons", scenes::LESSONS)];

struct Gallery {
    size: Size,
    pictures: Vec<TextureHandle>,
    painter: flume::Receiver<RgbaImage>,
}

async fn picture_of(scene: &Scene) -> Result<RgbaImage> {
    let size = Size { width: 320, height: 180 };
    let world = scene.world(scene.own_size.unwrap_or(size), 1, &Materials::default())?;
    let mut engine = CpuEngine::new(world);
    let is_better_later =
        ["volcano", "forest", "fountain", "caves", "hourglass", "factory"].contains(&scene.name);
    for _ in 0..if is_better_later { 90 } else { 0 } {
        engine.step(1)?;
        system::take_turns().await;
    }
    Ok(picture::thumbnail(engine.world(), size))
}

impl Gallery {
    fn new(size: Size, notices: &Notices) -> Self {
        let ((pictures, painter), notices) = (flume::unbounded(), notices.clone());
        system::spawn(async move || {
            for scene in SECTIONS.into_iter().flat_map(|(_, scenes)| scenes) {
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
        TILED_WIDTH
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Self { size, pictures, painter } = self;
        pictures.extend(painter.try_iter().map(|picture| theme::texture(ui.ctx(), &picture)));
        let (mut chosen, mut pictures) = (None, pictures.iter());
        for (heading, scenes) in SECTIONS {
            ui.strong(heading);
            ui.horizontal_wrapped(|ui| {
                for scene in scenes {
                    if theme::tile(ui, pictures.next(), scene.name, TILE_WIDTH)
                        .on_hover_text(scene.description)
                        .clicked()
                    {
                        chosen = Some(scene);
                    }
                }
            });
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
        let origin = chosen.map(|scene| Origin::Scene(scene.name, scene.own_size.unwrap_or(*size)));
        desk.requests.extend(origin.map(Request::Open));
        chosen.is_some()
    }
}
