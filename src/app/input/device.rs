//! Whether a mouse, a finger or the keys are in use, so that hints can suit it.

use egui::{Context, Event, Id, Key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Mouse,
    Finger,
    Keys,
}

impl Device {
    pub fn in_use(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::unique("device"))).unwrap_or(Self::Mouse)
    }

    pub fn take_up(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::unique("device"), self));
    }

    /// Comes once a frame. A shortcut does not count, since the other hand is on the mouse.
    pub fn follow(context: &Context) {
        let used = context.input(|input| {
            let has = |is_wanted: fn(&Event) -> bool| input.events.iter().any(is_wanted);
            // A finger also sends a mouse's events.
            if input.any_touches() || has(|it| matches!(it, Event::Touch { .. })) {
                Some(Self::Finger)
            } else if has(|it| matches!(it, Event::PointerMoved(_))) {
                Some(Self::Mouse)
            } else {
                (input.key_pressed(Key::Tab) || input.key_pressed(Key::Enter)).then_some(Self::Keys)
            }
        });
        used.inspect(|device| device.take_up(context));
    }
}
