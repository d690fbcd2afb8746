//! Which events a frame gets, so that none acts on a window that the user had not seen yet.
//!
//! A frame acts on keys before clicks, and a dialog takes two frames to show. So what follows a key or a click
//! waits for the next frame, and a press is dropped while a dialog is opening.

use std::time::Duration;

use egui::{Event, LayerId, Pos2};
use web_time::Instant;

/// A dialog's first frame only measures it, and what is clicked during the second was clicked unseen.
const FRAMES_TO_OPEN: u32 = 2;
/// Two presses this close in time, and in points, are a double click.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(400), 6.0);

#[derive(Default)]
pub struct InputQueue {
    waiting: Vec<Event>,
    /// The top dialog, and how many more frames it needs.
    dialog: (Option<LayerId>, u32),
    /// When and where the last press was, and the dialog at that time.
    last_press: Option<(Instant, Pos2, Option<LayerId>)>,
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
    /// Leaves in `events` those for the coming frame. `dialog` is the one that the last frame had on top.
    pub fn filter(
        &mut self,
        events: &mut Vec<Event>,
        dialog: Option<LayerId>,
        awaits_dialog: bool,
        now: Instant,
    ) {
        events.splice(..0, self.waiting.drain(..));
        self.waiting = events.split_off(frame_length(events));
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
                        && now - at < DOUBLE_CLICK.0
                        && place.distance(pos) < DOUBLE_CLICK.1
                });
            !is_opening && !is_stray
        });
    }

    pub fn needs_frame(&self) -> bool {
        !self.waiting.is_empty() || self.dialog.1 > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame has its events (`k` is a key, `c` a click) and its state (`d` has a dialog, `w` awaits
    /// one). Gives the keys and presses that each frame gets.
    fn passed(milliseconds_apart: u32, frames: &[(&str, char)]) -> String {
        let (mut queue, start, modifiers) =
            (InputQueue::default(), Instant::now(), Default::default());
        let (pos, button) = (Pos2::ZERO, egui::PointerButton::Primary);
        let click =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        let key = Event::Key {
            key: egui::Key::K,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let frame = |(number, &(given, state)): (u32, &(&str, char))| {
            let events = given
                .chars()
                .flat_map(|it| if it == 'k' { vec![key.clone()] } else { click.to_vec() });
            let (mut events, dialog) = (events.collect(), (state == 'd').then(LayerId::debug));
            let now = start + number * milliseconds_apart * Duration::from_millis(1);
            queue.filter(&mut events, dialog, state == 'w', now);
            let letter = |event: &Event| {
                if *event == key { Some('k') } else { is_press(event).then_some('c') }
            };
            events.iter().filter_map(letter).collect::<String>()
        };
        (0..).zip(frames).map(frame).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn keys_and_clicks_keep_their_order() {
        assert_eq!(passed(16, &[("kkcck", ' '), ("", ' '), ("", ' '), ("", ' ')]), "kk|c|c|k");
    }

    #[test]
    fn no_click_passes_through_a_dialog_that_is_opening() {
        assert_eq!(passed(500, &[("kc", ' '), ("", 'd'), ("c", 'd'), ("c", 'd')]), "k|||c");
        assert_eq!(passed(500, &[("k", ' '), ("c", 'w'), ("k", 'w'), ("c", ' ')]), "k||k|c");
    }

    #[test]
    fn a_double_click_neither_closes_what_it_opened_nor_paints_behind_what_it_closed() {
        let frames = [("c", ' '), ("", 'd'), ("", 'd'), ("c", 'd'), ("c", 'd'), ("c", ' ')];
        assert_eq!([50, 500].map(|apart| passed(apart, &frames)), ["c||||c|", "c|||c|c|c"]);
    }
}
