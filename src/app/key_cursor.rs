//! Working in the world with keys. While it has the focus, the arrows move a cursor, and Enter is
//! that cursor's button. Tools get a mouse's events, and know of no difference.

use egui::{Color32, Event, Key, PointerButton, Pos2, Rect, Ui, Vec2, WidgetInfo};

/// An arrow that is down for less than this moves the cursor by one step.
const TAP_SECONDS: f32 = 0.25;
/// In points and seconds.
const ACCELERATION: f32 = 500.0;
const SPEEDS: [f32; 2] = [60.0, 600.0];
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

pub fn world_id() -> egui::Id {
    egui::Id::unique("world")
}

/// The way that the arrow keys which are down point.
pub fn arrows(input: &egui::InputState) -> Vec2 {
    ARROWS.iter().filter(|(key, _)| input.key_down(*key)).fold(Vec2::ZERO, |sum, it| sum + it.1)
}

#[derive(Default)]
pub struct KeyCursor {
    /// From the middle of the view. It stays there while the focus is elsewhere.
    offset: Vec2,
    /// None unless the world has the focus.
    pub position: Option<Pos2>,
    /// How far it has pushed against the edge of the view in this frame.
    pub overshoot: Vec2,
    /// Enter has gone down in this frame.
    pub has_clicked: bool,
    button: Option<PointerButton>,
    seconds_moving: f32,
    /// Nothing had the keyboard in the last frame, so Enter was meant for nothing else.
    was_idle: bool,
}

impl KeyCursor {
    /// Gives the events of a mouse that did the same. `step` is how far a tap moves it.
    pub fn update(&mut self, ui: &Ui, view: Rect, step: f32) -> Vec<Event> {
        let (context, sense) = (ui.ctx(), egui::Sense::focusable_noninteractive());
        let world = ui.interact(view, world_id(), sense);
        world.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "The world"));
        let keys = context.input(|input| input.events.clone());
        let is_covered = context.memory(|memory| memory.top_modal_layer().is_some());
        if is_covered || keys.iter().any(|it| matches!(it, Event::PointerMoved(_))) {
            world.surrender_focus();
        }
        let (had_focus, mut events) = (world.has_focus(), Vec::new());
        (self.overshoot, self.has_clicked) = (Vec2::ZERO, false);
        if had_focus {
            keys.iter().for_each(|key| self.follow_key(key, view, step, &mut events));
            self.glide(context, view, &mut events);
            let filter = egui::EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..Default::default()
            };
            context.memory_mut(|memory| memory.set_focus_lock_filter(world.id, filter));
        } else if self.button.take().is_some() {
            events.push(Event::WindowFocused(false));
        } else if self.was_idle && !is_covered && keys.iter().any(is_fresh_enter) {
            world.request_focus();
            context.request_repaint();
        }
        self.was_idle = !is_covered && context.memory(|memory| memory.focused().is_none());
        self.position = world.has_focus().then(|| view.clamp(view.center() + self.offset));
        events
    }

    fn move_by(&mut self, way: Vec2, view: Rect, events: &mut Vec<Event>) {
        let wanted = view.clamp(view.center() + self.offset) + way;
        let reached = view.shrink(1.0).clamp(wanted);
        self.offset = reached - view.center();
        self.overshoot += wanted - reached;
        events.push(Event::PointerMoved(reached));
    }

    fn follow_key(&mut self, event: &Event, view: Rect, step: f32, events: &mut Vec<Event>) {
        let Event::Key { key, pressed, modifiers, repeat: false, .. } = *event else { return };
        if let Some((_, way)) = ARROWS.iter().find(|it| it.0 == key && pressed) {
            self.move_by(*way * step, view, events);
        }
        if key != Key::Enter {
            return;
        }
        let chosen =
            if modifiers.command { PointerButton::Secondary } else { PointerButton::Primary };
        let button = if pressed { Some(*self.button.insert(chosen)) } else { self.button.take() };
        let pos = view.clamp(view.center() + self.offset);
        events.extend(button.map(|button| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        }));
        self.has_clicked |= pressed;
    }

    fn glide(&mut self, context: &egui::Context, view: Rect, events: &mut Vec<Event>) {
        let (way, seconds) = context.input(|input| (arrows(input), input.stable_dt.min(0.1)));
        if way == Vec2::ZERO {
            return self.seconds_moving = 0.0;
        }
        self.seconds_moving += seconds;
        if self.seconds_moving > TAP_SECONDS {
            let speed = SPEEDS[0] + ACCELERATION * (self.seconds_moving - TAP_SECONDS);
            self.move_by(way * speed.min(SPEEDS[1]) * seconds, view, events);
        }
        context.request_repaint();
    }

    pub fn show(&self, painter: &egui::Painter) {
        let Some(at) = self.position else { return };
        for stroke in [(4.0, Color32::BLACK), (2.0, Color32::WHITE)] {
            for (_, way) in ARROWS {
                painter.line_segment([at + way * 4.0, at + way * 11.0], stroke);
            }
        }
    }
}

fn is_fresh_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
}
