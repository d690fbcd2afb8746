//! Placing, moving and removing stars.

use std::f64::consts::TAU;

use egui::{Key, Slider, Ui, vec2};

use super::hand::Hand;
use super::options::Options;
use super::outlines::{outline, oval};
use super::sky::{change_sky, flight_menu, sky_slider};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::Error;
use crate::app::actions::{Command, key};
use crate::app::sand::sight::Sight;
use crate::world::flight::{MAX_MASS, MAX_STARS, fixed, real};
use crate::world::{Parameters, Star};

pub const STAR: &Tool = &Tool {
    hint: "Place or move a star",
    mouse_hint: "A right click removes one",
    ..Tool::new(Command::new("Star", &[key(Key::S)]), || Box::<Stars>::default())
};

#[derive(Default)]
pub struct Stars {
    /// The one whose mass the slider sets.
    chosen: Option<usize>,
}

/// An orbit a quarter of the world out takes four seconds.
fn usual_mass(Parameters { size, speed, .. }: &Parameters) -> f64 {
    let (radius, period) = (f64::from(size.width.min(size.height)) / 4.0, 4.0 * f64::from(*speed));
    (TAU / period).powi(2) * radius.powi(3)
}

impl Stars {
    /// Changes the chosen one.
    pub fn change(&self, hand: &mut Hand, change: impl FnOnce(&mut Star) + Send + 'static) {
        let Some(star) = self.chosen else { return };
        change_sky(hand, move |sky| _ = sky.stars.get_mut(star).map(change));
    }

    fn remove(&mut self, hand: &mut Hand, star: usize) {
        self.chosen = None;
        hand.checkpoint();
        change_sky(hand, move |sky| _ = (star < sky.stars.len()).then(|| sky.stars.remove(star)));
    }
}

impl Behaviour for Stars {
    fn press(&mut self, hand: &mut Hand, drag: Drag, now: &ToolContext) -> bool {
        let Parameters { size, sky, .. } = now.parameters;
        let place = [drag.to.0, drag.to.1].map(|along| f64::from(along) + 0.5);
        let distance = |star: &Star| {
            (real(star.position[0]) - place[0]).hypot(real(star.position[1]) - place[1])
        };
        let hit = sky.stars.iter().rposition(|star| distance(star) <= now.grab_distance);
        match hit {
            Some(star) if drag.erases => self.remove(hand, star),
            Some(_) => {
                hand.checkpoint();
                self.chosen = hit;
                return true;
            }
            None if drag.erases || size.index(drag.to.0, drag.to.1).is_none() => {}
            None if sky.stars.len() >= MAX_STARS => hand.run(async |_| {
                Err(Error::Invalid(format!("a world holds at most {MAX_STARS} stars")))
            }),
            None => {
                hand.checkpoint();
                let star = Star::new(place, usual_mass(now.parameters));
                change_sky(hand, move |sky| {
                    sky.stars.extend((sky.stars.len() < MAX_STARS).then_some(star))
                });
                self.chosen = Some(sky.stars.len());
                return true;
            }
        }
        false
    }

    fn moved(&mut self, hand: &mut Hand, Drag { to: (x, y), .. }: Drag, now: &ToolContext) {
        if now.parameters.size.index(x, y).is_some() {
            let position = [x, y].map(|along| fixed(f64::from(along) + 0.5));
            self.change(hand, move |star| star.position = position);
        }
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        let stars = &options.report.view.parameters.sky.stars;
        let chosen = self.chosen.and_then(|index| Some((index, *stars.get(index)?)));
        ui.horizontal(|ui| {
            let Some((_, star)) = chosen else {
                ui.weak("Stars pull what is in flight.");
                return;
            };
            let mass = sky_slider(options.hand, ui, star.real_mass(), |mass| {
                Slider::new(mass, 1.0..=MAX_MASS).logarithmic(true).max_decimals(0).text("mass")
            });
            if let Some(mass) = mass {
                self.change(options.hand, move |star| star.mass = Star::new([0.0; 2], mass).mass);
            }
        });
        ui.horizontal(|ui| {
            flight_menu(ui, options);
            if let Some((index, _)) = chosen
                && ui.button("Remove this star").clicked()
            {
                self.remove(options.hand, index);
            }
        });
    }

    fn mark(&self, sight: &Sight) {
        let stars = &sight.report.view.parameters.sky.stars;
        if let Some(star) = self.chosen.and_then(|index| stars.get(index)) {
            let at = sight.viewport.position_of(star.position.map(real));
            outline(sight.painter, oval(egui::Rect::from_center_size(at, vec2(30.0, 30.0))));
        }
    }
}
