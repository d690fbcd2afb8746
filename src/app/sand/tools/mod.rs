//! The tools: presses, drags and releases in, jobs for the editor out.
//!
//! A tool is a [`Tool`], which declares its name and key, and a [`Behaviour`](tool::Behaviour),
//! which does the work and keeps any state of its own.

mod brush;
mod eyedropper;
mod figures;
mod fill;
mod grab;
mod hand;
mod label;
mod line;
mod options;
mod outlines;
mod pan;
mod paste;
mod probe;
mod ruler;
mod select;
mod sky;
mod star;
mod throw;
mod tool;
mod toolbox;
mod warm;
mod wind;

pub use hand::MAX_RADIUS;
pub use tool::{Tool, ToolContext};
pub use toolbox::Toolbox;

/// In the order of the list of keys. The number is the tool's place among the buttons, where the
/// longest labels share a column.
pub const TOOLS: &[(&Tool, usize)] = &[
    (brush::BRUSH, 0),
    (brush::SPRAY, 1),
    (brush::ERASER, 2),
    (line::LINE, 4),
    (figures::RECTANGLE, 6),
    (figures::ELLIPSE, 5),
    (fill::FILL, 3),
    (eyedropper::EYEDROPPER, 8),
    (select::SELECT, 7),
    (throw::THROW, 10),
    (grab::GRAB, 14),
    (star::STAR, 11),
    (pan::PAN, 9),
    (warm::WARM, 12),
    (warm::COOL, 13),
    (wind::WIND, 15),
    (label::LABEL, 16),
    (probe::PROBE, 17),
    (ruler::RULER, 18),
];

#[cfg(test)]
pub mod for_tests {
    pub use super::brush::{BRUSH, ERASER, SPRAY};
    pub use super::eyedropper::EYEDROPPER;
    pub use super::figures::{ELLIPSE, MAX_WALL, RECTANGLE};
    pub use super::fill::FILL;
    pub use super::grab::GRAB;
    pub use super::label::LABEL;
    pub use super::line::LINE;
    pub use super::pan::PAN;
    pub use super::paste::PASTE;
    pub use super::probe::{PROBE, Probes};
    pub use super::ruler::RULER;
    pub use super::select::SELECT;
    pub use super::star::{STAR, Stars};
    pub use super::throw::{THROW, Throw, Volley, predicted_arc};
    pub use super::warm::{COOL, WARM};
    pub use super::wind::WIND;
    pub use super::{Tool, ToolContext, Toolbox};
}
