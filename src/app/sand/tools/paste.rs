//! Putting the clip down. It has no button: pasting or choosing a stamp takes it up.

use std::sync::{Arc, Weak};

use egui::{Color32, Pos2, TextureHandle, Ui};

use super::hand::Hand;
use super::options::Options;
use super::outlines::{corners, outline};
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::actions::{Action, Command};
use crate::app::editor::Clip;
use crate::app::sand::sight::Sight;
use crate::app::theme;
use crate::world::Point;

pub const PASTE: &Tool = &Tool {
    right_button: RightButton::Cancels,
    ..Tool::new(Command::new("Paste", &[]), || Box::<Paste>::default())
};

#[derive(Default)]
struct Paste {
    /// With the clip that it shows.
    preview: Option<(Weak<Clip>, TextureHandle)>,
}

impl Behaviour for Paste {
    fn press(&mut self, hand: &mut Hand, drag: Drag, _: &ToolContext) -> bool {
        let (at, reach) = (drag.to, hand.paint(false).reach);
        hand.run_slow("Pasting…", async move |editor| {
            editor.clipboard.paste(&mut editor.work, at, &reach).await
        });
        false
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        ui.horizontal(|ui| {
            options.turn_buttons(ui);
            Action::Cancel.button(ui, "Done", options.asked);
        });
        options.reach_row(ui);
    }

    fn cursor(&mut self, _: &Hand, at: Point, _: Option<Drag>, sight: &Sight) {
        let Sight { painter, viewport, report, .. } = sight;
        let Some(clip) = &report.clip else { return };
        let place = viewport.on_screen(clip.place(at));
        self.preview.take_if(|(shown, _)| !shown.ptr_eq(&Arc::downgrade(clip)));
        let (_, texture) = self.preview.get_or_insert_with(|| {
            (Arc::downgrade(clip), theme::texture(painter.ctx(), &clip.preview))
        });
        let whole = egui::Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0));
        painter.image(texture.id(), place, whole, Color32::from_white_alpha(190));
        outline(painter, corners(place));
    }
}
