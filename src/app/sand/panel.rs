//! The side panel: tools and their options, above the palette.

use egui::{Slider, Ui};

use super::SandMode;
use super::palette::spoken;
use crate::app::actions::Action;
use crate::app::editor::{MAX_RADIUS, Tool, Turn, Volley};
use crate::app::{layout, theme};
use crate::render::ViewMode;
use crate::world::Sky;
use crate::world::flight::{MAX_MASS, Star, fixed, real};

const WIDTH: f32 = 250.0;
const VIEW_WIDTH: f32 = 66.0;

const TOOLS: [(Tool, &str); 14] = [
    (Tool::Brush, "Pours loose material while playing; all else is solid"),
    (Tool::Spray, "Speckles any material"),
    (Tool::Eraser, "So does the right button, with most tools"),
    (Tool::Line, "Drag a line as wide as the brush"),
    (Tool::Rectangle, "Drag from corner to corner"),
    (Tool::Ellipse, "Drag from corner to corner"),
    (Tool::Fill, "Replaces a connected region"),
    (Tool::Eyedropper, "Takes the material under the cursor"),
    (Tool::Select, "Drag round what to copy, flip or rotate"),
    (Tool::Throw, "Drag to aim, let go to throw"),
    (Tool::Star, "Click to place, drag to move, right-click to remove"),
    (Tool::Pan, "Drag the world"),
    (Tool::Warm, "Hold to warm; the right button cools"),
    (Tool::Cool, "Hold to cool; the right button warms"),
];

const VIEWS: [(Action, ViewMode, &str); 2] = [
    (Action::HeatView, ViewMode::Heat, "Colours stand for temperatures"),
    (Action::NetView, ViewMode::Nets, "Each net has a colour, and the one pointed at is white"),
];

impl SandMode {
    pub(super) fn show_side_panel(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let tool = Action::Tool(self.toolbox.tool).label();
        let tool = if tool.is_empty() { Action::Paste.label() } else { tool };
        let handle = format!("{tool}  ·  {}", spoken(&self.toolbox.material));
        let (mut is_open, mut has_chosen) = (self.is_drawer_open, false);
        layout::side_panel(ui, (&handle, WIDTH), &mut is_open, |ui| {
            // A phone on its side has no room for one above the other.
            if ui.available_width() > 2.0 * WIDTH {
                let half = egui::Panel::left("tools").exact_size(ui.available_width() / 2.0);
                half.resizable(false).show(ui, |ui| {
                    egui::ScrollArea::vertical().show(ui, |ui| self.tools(ui, asked))
                });
            } else {
                self.tools(ui, asked);
                ui.separator();
            }
            has_chosen = self.palette.show(ui, &self.report, &mut self.toolbox);
        });
        self.is_drawer_open = is_open && !has_chosen;
    }

    fn tools(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        ui.add_space(6.0);
        ui.spacing_mut().slider_width = 104.0;
        let (columns, gap) =
            (if layout::is_compact(ui.ctx()) { 5 } else { 3 }, ui.spacing().item_spacing.x);
        let width = (ui.available_width() + gap) / columns as f32 - gap;
        let mut buttons = Vec::from(
            TOOLS.map(|(tool, hint)| (Action::Tool(tool), hint, self.toolbox.tool == tool)),
        );
        buttons.extend(VIEWS.map(|(action, mode, hint)| (action, hint, self.shows(mode))));
        // The last row takes the button that is left over, and gives the views more room than its tools.
        let (rows, last) = buttons.split_at(buttons.len() - columns - 1);
        for row in rows.chunks(columns).chain([last]) {
            let narrow = width - (VIEW_WIDTH * 2.0 + gap - width) / (columns - 1) as f32;
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 2.0;
                for &(action, hint, is_on) in row {
                    let width = match action {
                        Action::Tool(_) if row.len() > columns => narrow,
                        Action::Tool(_) => width,
                        _ => VIEW_WIDTH,
                    };
                    let button = egui::Button::new(action.label()).selected(is_on);
                    let hint = format!("{hint}   {}", action.shortcut(ui.ctx()));
                    asked.extend(
                        ui.add_sized([width.floor(), layout::row_height(ui.ctx())], button)
                            .on_hover_text(hint)
                            .clicked()
                            .then_some(action),
                    );
                }
            });
        }
        ui.add_space(3.0);
        match self.toolbox.tool {
            Tool::Brush | Tool::Spray | Tool::Eraser | Tool::Line => {
                self.tip_options(ui);
                self.reach_options(ui);
            }
            Tool::Rectangle | Tool::Ellipse | Tool::Fill => self.reach_options(ui),
            Tool::Select => selection_options(ui, asked),
            Tool::Paste => {
                ui.label("Click to paste. Esc ends.");
                turn_options(ui, asked);
                self.reach_options(ui);
            }
            Tool::Throw => self.throw_options(ui),
            Tool::Star => self.star_options(ui),
            Tool::Warm | Tool::Cool => {
                self.tip_options(ui);
                let rate = Slider::new(&mut self.toolbox.degrees_per_second, 10.0..=10_000.0);
                ui.add(rate.logarithmic(true).max_decimals(0).text("°C a second"));
                self.only_option(ui);
            }
            Tool::Eyedropper | Tool::Pan => {}
        }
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
        let volley = &mut self.toolbox.volley;
        ui.horizontal(|ui| {
            ui.selectable_value(volley, Volley::One, "One ball");
            ui.selectable_value(volley, Volley::Brushful, "Brushful");
            let stream = Some(*volley).filter(|it| matches!(it, Volley::Stream { .. }));
            ui.selectable_value(
                volley,
                stream.unwrap_or(Volley::Stream { count: 200, every: 3 }),
                "Stream",
            );
        });
        match volley {
            Volley::One => {}
            Volley::Brushful => self.tip_options(ui),
            Volley::Stream { count, every } => {
                ui.add(Slider::new(count, 2..=10_000).logarithmic(true).text("balls"));
                ui.add(Slider::new(every, 1..=60).logarithmic(true).text("ticks apart"));
            }
        }
        self.flight_options(ui);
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
        match self.toolbox.star.and_then(|index| Some((index, *stars.get(index)?))) {
            Some((index, star)) => {
                let mass = self.sky_slider(ui, star.real_mass(), |mass| {
                    Slider::new(mass, 1.0..=MAX_MASS).logarithmic(true).max_decimals(0).text("mass")
                });
                if let Some(mass) = mass {
                    self.toolbox
                        .change_star(move |star| star.mass = Star::new([0.0; 2], mass).mass);
                }
                if ui.button("Remove this star").clicked() {
                    self.toolbox.remove_star(index);
                }
            }
            None => {
                _ = ui.label(
                    "Click to place a star, or on one to change it. Stars pull thrown balls.",
                )
            }
        }
        self.flight_options(ui);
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

fn turn_options(ui: &mut Ui, asked: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        for (turn, text) in
            [(Turn::Mirror, "Flip ↔"), (Turn::Upend, "Flip ↕"), (Turn::Clockwise, "Rotate")]
        {
            Action::Turn(turn).button(ui, text, asked);
        }
    });
}

fn selection_options(ui: &mut Ui, asked: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        [Action::Cut, Action::Copy, Action::Paste].map(|it| it.button(ui, it.label(), asked))
    });
    turn_options(ui, asked);
    ui.horizontal(|ui| {
        Action::KeepStamp.button(ui, "Keep as a stamp", asked);
        Action::Stamps.button(ui, "Stamps…", asked);
    });
}
