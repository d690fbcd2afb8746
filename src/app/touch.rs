//! Telling one finger, which uses the tool, from two, which move the camera.
//!
//! The first finger also acts as a mouse. The second seldom lands in the same instant, so that
//! mouse's events are held back for a moment, and dropped if it does.

use egui::{Event, Pos2, TouchPhase};

/// A finger is alone once it has been for this long, or has moved this far.
const SECONDS: f64 = 0.12;
const POINTS: f32 = 24.0;

#[derive(Default)]
enum State {
    /// A mouse, or a finger that is known to be alone.
    #[default]
    Passing,
    Unsure {
        since: f64,
        origin: Pos2,
        held: Vec<Event>,
    },
    Gesture,
}

#[derive(Default)]
pub struct Fingers {
    down: usize,
    state: State,
}

impl Fingers {
    /// The events that tools are to act on. A gesture that cuts a stroke short is a loss of focus.
    pub fn filter(&mut self, events: Vec<Event>, now: f64) -> Vec<Event> {
        let (mut passed, mut mouse) = (Vec::new(), Vec::new());
        // A finger's own event follows those of its mouse.
        for event in events {
            let Event::Touch { phase, pos, .. } = event else {
                mouse.push(event);
                continue;
            };
            match phase {
                TouchPhase::Start if self.down == 0 => {
                    self.state = State::Unsure { since: now, origin: pos, held: Vec::new() }
                }
                TouchPhase::Start => {
                    self.state = State::Gesture;
                    passed.push(Event::WindowFocused(false));
                }
                _ => {}
            }
            self.route(std::mem::take(&mut mouse), &mut passed);
            match (phase, &self.state) {
                (TouchPhase::Start, _) => self.down += 1,
                (TouchPhase::Move, State::Unsure { origin, .. })
                    if origin.distance(pos) > POINTS =>
                {
                    self.release(&mut passed)
                }
                (TouchPhase::Move, _) => {}
                (TouchPhase::End | TouchPhase::Cancel, _) => {
                    self.down = self.down.saturating_sub(1)
                }
            }
            if phase == TouchPhase::Cancel {
                self.state = State::Gesture;
                passed.push(Event::WindowFocused(false));
            }
            if self.down == 0 {
                self.release(&mut passed);
            }
        }
        self.route(mouse, &mut passed);
        if matches!(self.state, State::Unsure { since, .. } if now - since >= SECONDS) {
            self.release(&mut passed);
        }
        passed
    }

    /// Then it needs another frame, whether or not anything happens.
    pub fn is_unsure(&self) -> bool {
        matches!(self.state, State::Unsure { .. })
    }

    fn route(&mut self, events: Vec<Event>, passed: &mut Vec<Event>) {
        match &mut self.state {
            State::Passing => passed.extend(events),
            State::Unsure { held, .. } => held.extend(events),
            State::Gesture => {}
        }
    }

    fn release(&mut self, passed: &mut Vec<Event>) {
        if let State::Unsure { held, .. } = std::mem::take(&mut self.state) {
            passed.extend(held);
        }
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{End, Move, Start};

    use super::*;

    /// How many of its mouse's events each frame lets through. A frame is a tenth of a second.
    fn passed(frames: &[&[(TouchPhase, f32)]]) -> Vec<usize> {
        let mut fingers = Fingers::default();
        let events = |&(phase, x): &(TouchPhase, f32)| {
            let (device_id, id, pos) =
                (egui::TouchDeviceId(0), egui::TouchId(0), egui::pos2(x, 0.0));
            [Event::PointerMoved(pos), Event::Touch { device_id, id, phase, pos, force: None }]
        };
        let frame = |(number, touches): (u8, &&[_])| {
            let passed =
                fingers.filter(touches.iter().flat_map(events).collect(), f64::from(number) / 10.0);
            passed.iter().filter(|it| matches!(it, Event::PointerMoved(_))).count()
        };
        (0..).zip(frames).map(frame).collect()
    }

    #[test]
    fn a_finger_paints_once_it_lifts_moves_or_stays() {
        assert_eq!(passed(&[&[(Start, 0.0), (End, 0.0)]]), [2]);
        assert_eq!(passed(&[&[(Start, 0.0)], &[(Move, 5.0), (Move, 50.0)]]), [0, 3]);
        assert_eq!(passed(&[&[(Start, 0.0)], &[], &[], &[(Move, 1.0)]]), [0, 0, 1, 1]);
    }

    #[test]
    fn two_fingers_paint_nothing_until_both_have_gone() {
        let frames: [&[_]; 5] = [
            &[(Start, 0.0)],
            &[(Start, 90.0), (Move, 200.0)],
            &[(End, 200.0), (Move, 60.0)],
            &[(End, 60.0)],
            &[(Start, 0.0), (End, 0.0)],
        ];
        assert_eq!(passed(&frames), [0, 0, 0, 0, 2]);
    }
}
