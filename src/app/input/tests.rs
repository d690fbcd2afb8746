use egui::{TouchPhase, pos2};

use super::*;
use crate::app::touch::Fingers;

const PLACE: Pos2 = pos2(20.0, 20.0);
/// In seconds. It is longer than a long press.
const STALL: f64 = 1.5;

fn button(pressed: bool) -> Event {
    let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
    Event::PointerButton { pos: PLACE, button, pressed, modifiers }
}

fn touch(finger: u64, phase: TouchPhase) -> Event {
    let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(finger));
    Event::Touch { device_id, id, phase, pos: PLACE, force: None }
}

fn finger_down() -> Vec<Event> {
    vec![button(true), touch(0, TouchPhase::Start)]
}

fn finger_up() -> Vec<Event> {
    vec![button(false), Event::PointerGone, touch(0, TouchPhase::End)]
}

fn raw(time: f64, events: Vec<Event>) -> RawInput {
    RawInput { time: Some(time), events, ..Default::default() }
}

/// Each frame has its events (`k` is a key, `c` a click) and its state (`d` has a dialog, `w`
/// awaits one). Gives the keys and presses that each frame gets.
fn passed(seconds_apart: f64, frames: &[(&str, char)]) -> String {
    let mut queue = InputQueue::default();
    let key = Event::Key {
        key: egui::Key::K,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    let frame = |(number, &(given, state)): (u32, &(&str, char))| {
        let events =
            |it| if it == 'k' { vec![key.clone()] } else { vec![button(true), button(false)] };
        let mut raw =
            raw(f64::from(number) * seconds_apart, given.chars().flat_map(events).collect());
        queue.filter(&mut raw, (state == 'd').then(LayerId::debug), state == 'w');
        let letter =
            |event: &Event| if *event == key { Some('k') } else { is_press(event).then_some('c') };
        raw.events.iter().filter_map(letter).collect::<String>()
    };
    (0..).zip(frames).map(frame).collect::<Vec<_>>().join("|")
}

#[test]
fn keys_and_clicks_keep_their_order() {
    assert_eq!(passed(0.016, &[("kkcck", ' '), ("", ' '), ("", ' '), ("", ' ')]), "kk|c|c|k");
}

#[test]
fn no_click_passes_through_a_dialog_that_is_opening() {
    assert_eq!(passed(0.5, &[("kc", ' '), ("", 'd'), ("c", 'd'), ("c", 'd')]), "k|||c");
    assert_eq!(passed(0.5, &[("k", ' '), ("c", 'w'), ("k", 'w'), ("c", ' ')]), "k||k|c");
}

#[test]
fn a_double_click_neither_closes_what_it_opened_nor_paints_behind_what_it_closed() {
    let frames = [("c", ' '), ("", 'd'), ("", 'd'), ("c", 'd'), ("c", 'd'), ("c", ' ')];
    for seconds_apart in [0.05, STALL] {
        assert_eq!(passed(seconds_apart, &frames), "c||||c|");
    }
}

#[test]
fn two_clicks_half_a_second_apart_both_count() {
    for (before, after) in [(' ', 'd'), ('d', ' ')] {
        let mut frames = vec![("", before), ("", before), ("c", before)];
        frames.extend([("", after); 9]);
        frames.push(("c", after));
        assert_eq!(passed(0.05, &frames).replace('|', ""), "cc");
    }
}

/// A button under [`PLACE`], with no window.
#[derive(Default)]
struct Button {
    queue: InputQueue,
    context: egui::Context,
    real_time: f64,
    clicks: u32,
    /// The real times at which it was asked for its menu.
    long_presses: Vec<f64>,
}

impl Button {
    fn shown() -> Self {
        let mut button = Self::default();
        button.frame_after(0.0, vec![]);
        button
    }

    fn frame_after(&mut self, seconds: f64, events: Vec<Event>) {
        self.real_time += seconds;
        let mut raw = raw(self.real_time, events);
        self.queue.filter(&mut raw, None, false);
        let mut output = self.context.run_ui(raw, |ui| {
            let button = ui.add_sized([100.0, 100.0], egui::Button::new(""));
            self.clicks += u32::from(button.clicked());
            self.long_presses.extend(button.long_touched().then_some(self.real_time));
        });
        output.textures_delta.clear();
    }

    /// Gives the real time at which no more frames are asked for.
    fn run_to_rest(&mut self) -> f64 {
        while self.queue.needs_frame() {
            self.frame_after(1.0 / 60.0, vec![]);
            assert!(self.real_time < 10.0, "it never rests");
        }
        self.real_time
    }
}

#[test]
fn a_stall_between_press_and_release_loses_no_click_and_no_tap() {
    for (down, up) in [(vec![button(true)], vec![button(false)]), (finger_down(), finger_up())] {
        // The release comes with the late frame, or just after it.
        for frames in [[up.clone(), vec![]], [vec![], up]] {
            let (mut button, [late, next]) = (Button::shown(), frames);
            button.frame_after(0.0, down.clone());
            button.frame_after(STALL, late);
            button.frame_after(0.01, next);
            assert_eq!((button.clicks, button.long_presses.len()), (1, 0));
            assert!(button.run_to_rest() < STALL + 0.5);
        }
    }
}

#[test]
fn a_finger_that_stays_is_still_a_long_press() {
    let mut button = Button::shown();
    button.frame_after(0.0, finger_down());
    let rested = button.run_to_rest();
    assert!((0.8..0.85).contains(&rested), "{rested}");
    button.frame_after(5.0, finger_up());
    assert_eq!((button.clicks, button.long_presses), (0, vec![rested]));
}

#[test]
fn a_stall_between_the_fingers_of_a_pinch_paints_nothing() {
    let (mut queue, mut fingers) = (InputQueue::default(), Fingers::default());
    let second = vec![touch(1, TouchPhase::Start)];
    for (time, events) in [(0.0, finger_down()), (STALL, vec![]), (STALL + 0.01, second)] {
        let mut raw = raw(time, events);
        queue.filter(&mut raw, None, false);
        assert!(!fingers.filter(raw.events, raw.time.unwrap()).iter().any(is_press));
    }
}

#[test]
fn time_passes_in_full_while_no_press_is_timed() {
    let mut button = Button::shown();
    button.frame_after(1.0, [finger_down(), finger_up()].concat());
    button.run_to_rest();
    button.frame_after(60.0, vec![]);
    assert_eq!((button.clicks, button.context.time()), (1, button.real_time));
}
