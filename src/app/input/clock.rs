//! The interface's clock, by which a stall does not make a press longer.
//!
//! Events carry no time, so egui dates each by the frame that gets it. A frame can come a second
//! late, as when shaders compile. That would turn a tap into a long press, a pinch into a stroke,
//! and a double click into two clicks. So while a press is being timed, frames keep coming and each
//! counts for little.

use egui::Event;

/// Two presses this many seconds apart, or fewer, can be a double click.
pub const DOUBLE_CLICK_SECONDS: f64 = 0.4;
/// The most seconds that a frame counts for. It is less than a finger waits for a second one.
const LONGEST_FRAME: f64 = 0.1;

/// Times are in seconds.
#[derive(Default)]
pub struct PressClock {
    now: f64,
    /// How far it is behind the real time.
    lag: f64,
    /// When the last press can no longer be a click, or the first half of a double click.
    deadline: Option<f64>,
}

impl PressClock {
    /// Gives the time of a frame that comes at `real_time`.
    pub fn advance(&mut self, real_time: f64) -> f64 {
        if self.is_timing() {
            self.lag = self.lag.max(real_time - self.now - LONGEST_FRAME);
        }
        self.now = real_time - self.lag;
        self.now
    }

    /// Takes note of the events that this frame gets.
    pub fn follow(&mut self, events: &[Event]) {
        let long_press = egui::InputOptions::default().max_click_duration;
        for event in events {
            if let Event::PointerButton { pressed, .. } = *event {
                let wait = if pressed { long_press } else { DOUBLE_CLICK_SECONDS };
                self.deadline = Some(self.now + wait);
            }
        }
    }

    /// Then it needs another frame, since an idle spell would pass for a stall.
    pub fn is_timing(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.now <= deadline)
    }
}
