//! Changing the sky, for the tools that throw balls and place stars.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Slider, Ui};

use super::hand::Hand;
use super::options::Options;
use crate::app::theme;
use crate::world::flight::{fixed, real};
use crate::world::{Edit, Sky};

/// Part of the change that the last checkpoint began.
pub fn change_sky(hand: &mut Hand, change: impl FnOnce(&mut Sky) + Send + 'static) {
    hand.run(async |editor| {
        let mut sky = editor.work.world.view().parameters.sky;
        change(&mut sky);
        editor.work.edit(Edit::Sky(sky))
    });
}

/// A slider over part of the sky. One drag is one step of undo. Gives a new value.
pub fn sky_slider(
    hand: &mut Hand,
    ui: &mut Ui,
    mut value: f64,
    slider: impl FnOnce(&mut f64) -> Slider,
) -> Option<f64> {
    let response = ui
        .add(slider(&mut value).clamping(egui::SliderClamping::Edits).update_while_editing(false));
    let (id, is_held) = (response.id.with("begun"), response.is_pointer_button_down_on());
    let has_begun = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.data_mut(|data| data.insert_temp(id, is_held && (has_begun || response.changed())));
    if response.changed() && !has_begun {
        hand.checkpoint();
    }
    response.changed().then_some(value)
}

pub fn flight_menu(ui: &mut Ui, options: &mut Options) {
    let stays = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) =
        MenuButton::new("Gravity…").config(stays).ui(ui, |ui| flight_options(ui, options));
    button.on_hover_text("Gravity and trails, for all balls");
}

fn flight_options(ui: &mut Ui, options: &mut Options) {
    let usual = real(Sky::for_size(options.report.view.parameters.size).gravity);
    let times_usual = real(options.report.view.parameters.sky.gravity) / usual;
    let changed = sky_slider(options.hand, ui, times_usual, |gravity| {
        Slider::new(gravity, -2.0..=4.0).fixed_decimals(1).suffix("×").text("gravity")
    });
    if let Some(times_usual) = changed {
        change_sky(options.hand, move |sky| sky.gravity = fixed(times_usual * usual) as i32);
    }
    ui.horizontal(|ui| {
        ui.checkbox(options.trails, "Trails");
        ui.weak(format!("{} balls in flight", theme::count(options.report.readout.balls as u64)));
    });
}
