//! Which events a frame gets, so that none acts on a window that the user had not seen yet.
//!
//! A frame acts on keys before clicks, and a dialog takes two frames to show. So what follows a key
//! or a click waits for the next frame, and a press is dropped while a dialog is opening.

mod clock;
mod device;
#[cfg(test)]
mod tests;

use clock::{DOUBLE_CLICK_SECONDS, PressClock};
pub use device::Device;
use egui::{Event, LayerId, Pos2, RawInput};

/// A dialog's first frame only measures it, and what is clicked during the second was clicked
/// unseen.
const FRAMES_TO_OPEN: u32 = 2;
/// The presses of a double click are closer than this.
const DOUBLE_CLICK_POINTS: f32 = 6.0;

#[derive(Default)]
pub struct InputQueue {
    waiting: Vec<Event>,
    /// The top dialog, and how many more frames it needs.
    dialog: (Option<LayerId>, u32),
    /// When and where the last press was, and the dialog at that time.
    last_press: Option<(f64, Pos2, Option<LayerId>)>,
    clock: PressClock,
}

pub fn is_press(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: true, .. })
}

/// How many of `events` one frame can take.
fn frame_length(events: &[Event]) -> usize {
    let [mut has_key, mut has_button, mut has_release] = [false; 3];
    let is_late = |event: &Event| {
        let is_key = matches!(event, Event::Key { pressed: true, .. });
        let is_late = is_key && has_button || is_press(event) && (has_key || has_release);
        has_key |= is_key;
        has_button |= matches!(event, Event::PointerButton { .. });
        has_release |= matches!(event, Event::PointerButton { pressed: false, .. });
        is_late
    };
    events.iter().position(is_late).unwrap_or(events.len())
}

impl InputQueue {
    /// Leaves in `raw` the events and the time of the coming frame. `dialog` is the one that the
    /// last frame had on top.
    pub fn filter(&mut self, raw: &mut RawInput, dialog: Option<LayerId>, awaits_dialog: bool) {
        let now = self.clock.advance(raw.time.expect("the window and the page both tell the time"));
        raw.time = Some(now);
        let events = &mut raw.events;
        events.splice(..0, self.waiting.drain(..));
        self.waiting = events.split_off(frame_length(events));
        self.clock.follow(events);
        if dialog != self.dialog.0 {
            self.dialog = (dialog, if dialog.is_some() { FRAMES_TO_OPEN } else { 0 });
        }
        let is_opening = awaits_dialog || self.dialog.1 > 0;
        self.dialog.1 = self.dialog.1.saturating_sub(1);
        events.retain(|event| {
            let Event::PointerButton { pressed: true, pos, .. } = *event else { return true };
            // The first half of a double click has opened or closed a dialog.
            let is_stray =
                self.last_press.replace((now, pos, dialog)).is_some_and(|(at, place, then)| {
                    then != dialog
                        && now - at < DOUBLE_CLICK_SECONDS
                        && place.distance(pos) < DOUBLE_CLICK_POINTS
                });
            !is_opening && !is_stray
        });
    }

    pub fn needs_frame(&self) -> bool {
        !self.waiting.is_empty() || self.dialog.1 > 0 || self.clock.is_timing()
    }
}
