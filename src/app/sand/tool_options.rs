//! The options of the tool in hand, in two rows.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{DragValue, Slider, Ui};

use super::SandMode;
use super::palette::spoken;
use super::panel::hint_of;
use crate::app::actions::Action;
use crate::app::editor::{MAX_RADIUS, MAX_WALL, Tool, Turn, Volley};
use crate::app::theme;
use crate::world::Sky;
use crate::world::flight::{MAX_MASS, Star, fixed, real};

impl SandMode {
    pub(super) fn tool_options(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let hint = |ui: &mut Ui, tool| _ = ui.horizontal(|ui| ui.weak(hint_of(tool)));
        match self.toolbox.tool {
            Tool::Brush | Tool::Spray | Tool::Eraser | Tool::Line => {
                self.tip_options(ui);
                self.reach_options(ui);
            }
            Tool::Rectangle | Tool::Ellipse => {
                self.wall_options(ui);
                self.reach_options(ui);
            }
            Tool::Fill => {
                hint(ui, Tool::Fill);
                self.reach_options(ui);
            }
            Tool::Select => selection_options(ui, asked),
            Tool::Paste => {
                ui.horizontal(|ui| {
                    turn_buttons(ui, asked);
                    Action::Cancel.button(ui, "Done", asked);
                });
                self.reach_options(ui);
            }
            Tool::Throw => self.throw_options(ui),
            Tool::Star => self.star_options(ui),
            Tool::Warm | Tool::Cool => {
                self.tip_options(ui);
                ui.horizontal(|ui| {
                    self.only_option(ui);
                    let rate = &mut self.toolbox.degrees_per_second;
                    let speed = *rate / 40.0;
                    let rate = DragValue::new(rate).range(10.0..=10_000.0).speed(speed);
                    ui.add(rate.max_decimals(0).suffix(" °C/s"))
                        .on_hover_text("Drag, or click and type");
                });
            }
            tool @ (Tool::Eyedropper | Tool::Pan) => hint(ui, tool),
        }
    }

    fn wall_options(&mut self, ui: &mut Ui) {
        let toolbox = &mut self.toolbox;
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 92.0;
            ui.checkbox(&mut toolbox.is_hollow, "Hollow");
            let wall =
                Slider::new(&mut toolbox.wall, 1..=MAX_WALL).logarithmic(true).prefix("wall ");
            let wall =
                ui.add(wall).on_hover_text("The thickness of a hollow shape's wall   [ and ]");
            toolbox.is_hollow |= wall.changed();
        });
    }

    fn tip_options(&mut self, ui: &mut Ui) {
        let tip = &mut self.toolbox.tip;
        ui.horizontal(|ui| {
            let slider = Slider::new(&mut tip.radius, 0..=MAX_RADIUS)
                .logarithmic(true)
                .smallest_positive(0.7)
                .prefix("r ");
            ui.add(slider).on_hover_text("The brush's radius   [ and ]");
            ui.checkbox(&mut tip.square, "Square");
        });
    }

    fn reach_options(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let toolbox = &mut self.toolbox;
            let over = egui::Checkbox::new(&mut toolbox.paints_over, "Paint over");
            ui.add_enabled(toolbox.only.is_none(), over)
                .on_hover_text("Replace what is there, not only empty cells");
            self.only_option(ui);
        });
    }

    fn only_option(&mut self, ui: &mut Ui) {
        let toolbox = &mut self.toolbox;
        let label = |only: Option<&str>| {
            only.map_or("All materials".into(), |name| format!("Only {}", spoken(name)))
        };
        let chooser = egui::ComboBox::from_id_salt("only").width(128.0).truncate().height(320.0);
        let chooser = chooser.selected_text(label(toolbox.only.as_deref())).show_ui(ui, |ui| {
            for only in std::iter::once(None).chain(self.report.view.materials().names().map(Some))
            {
                ui.selectable_value(&mut toolbox.only, only.map(str::to_owned), label(only));
            }
        });
        chooser.response.on_hover_text("The tool changes one material only");
    }

    fn throw_options(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let volley = &mut self.toolbox.volley;
            ui.selectable_value(volley, Volley::One, "One");
            ui.selectable_value(volley, Volley::Brushful, "Brushful");
            let stream = Some(*volley).filter(|it| matches!(it, Volley::Stream { .. }));
            ui.selectable_value(
                volley,
                stream.unwrap_or(Volley::Stream { count: 200, every: 3 }),
                "Stream",
            );
            self.flight_menu(ui);
        });
        match &mut self.toolbox.volley {
            Volley::One => {}
            Volley::Brushful => self.tip_options(ui),
            Volley::Stream { count, every } => {
                ui.horizontal(|ui| {
                    ui.add(DragValue::new(count).range(2..=10_000).speed(5).suffix(" balls"));
                    ui.add(DragValue::new(every).range(1..=60).speed(0.2).suffix(" ticks apart"));
                });
            }
        }
    }

    /// A slider over part of the sky. One drag is one step of undo. Gives a new value.
    fn sky_slider(
        &mut self,
        ui: &mut Ui,
        mut value: f64,
        slider: impl FnOnce(&mut f64) -> Slider,
    ) -> Option<f64> {
        let response = ui.add(
            slider(&mut value).clamping(egui::SliderClamping::Edits).update_while_editing(false),
        );
        let (id, is_held) = (response.id.with("begun"), response.is_pointer_button_down_on());
        let has_begun = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        ui.data_mut(|data| data.insert_temp(id, is_held && (has_begun || response.changed())));
        if response.changed() && !has_begun {
            self.toolbox.checkpoint();
        }
        response.changed().then_some(value)
    }

    fn star_options(&mut self, ui: &mut Ui) {
        let stars = &self.report.view.parameters.sky.stars;
        let chosen = self.toolbox.star.and_then(|index| Some((index, *stars.get(index)?)));
        ui.horizontal(|ui| {
            let Some((_, star)) = chosen else {
                ui.weak("Click to place a star. Stars pull balls.");
                return;
            };
            let mass = self.sky_slider(ui, star.real_mass(), |mass| {
                Slider::new(mass, 1.0..=MAX_MASS).logarithmic(true).max_decimals(0).text("mass")
            });
            if let Some(mass) = mass {
                self.toolbox.change_star(move |star| star.mass = Star::new([0.0; 2], mass).mass);
            }
        });
        ui.horizontal(|ui| {
            self.flight_menu(ui);
            if let Some((index, _)) = chosen
                && ui.button("Remove this star").clicked()
            {
                self.toolbox.remove_star(index);
            }
        });
    }

    fn flight_menu(&mut self, ui: &mut Ui) {
        let stays = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let (button, _) =
            MenuButton::new("Gravity…").config(stays).ui(ui, |ui| self.flight_options(ui));
        button.on_hover_text("Gravity and trails, for all balls");
    }

    fn flight_options(&mut self, ui: &mut Ui) {
        let usual = real(Sky::for_size(self.size()).gravity);
        let times_usual = real(self.report.view.parameters.sky.gravity) / usual;
        let changed = self.sky_slider(ui, times_usual, |gravity| {
            Slider::new(gravity, -2.0..=4.0).fixed_decimals(1).suffix("×").text("gravity")
        });
        if let Some(times_usual) = changed {
            self.toolbox.change_sky(move |sky| sky.gravity = fixed(times_usual * usual) as i32);
        }
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.renderer.trails, "Trails");
            ui.weak(format!("{} balls in flight", theme::count(self.report.readout.balls as u64)));
        });
    }
}

fn turn_buttons(ui: &mut Ui, asked: &mut Vec<Action>) {
    for (turn, text) in
        [(Turn::Mirror, "Flip ↔"), (Turn::Upend, "Flip ↕"), (Turn::Clockwise, "Rotate")]
    {
        Action::Turn(turn).button(ui, text, asked);
    }
}

fn selection_options(ui: &mut Ui, asked: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.horizontal(|ui| {
        for action in [Action::Cut, Action::Copy, Action::Paste] {
            action.button(ui, action.label(), asked);
        }
        Action::KeepStamp.button(ui, "Keep as stamp", asked);
    });
    ui.horizontal(|ui| {
        turn_buttons(ui, asked);
        Action::Stamps.button(ui, "Stamps…", asked);
    });
}
