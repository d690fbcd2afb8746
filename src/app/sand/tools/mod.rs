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

pub use brush::ERASER;
pub use hand::MAX_RADIUS;
pub use tool::{Tool, ToolContext};
pub use toolbox::Toolbox;

use crate::app::theme::{Icon, icons};

/// In the order of the buttons, which are in rows of seven: drawing, acting, and the rest.
pub const TOOLS: &[(&Tool, Icon)] = &[
    (brush::BRUSH, icons::Paintbrush),
    (brush::SPRAY, icons::SprayCan),
    (brush::ERASER, icons::Eraser),
    (line::LINE, icons::Slash),
    (figures::RECTANGLE, icons::Square),
    (figures::ELLIPSE, icons::Circle),
    (fill::FILL, icons::PaintBucket),
    (grab::GRAB, icons::HandGrab),
    (throw::THROW, icons::BowArrow),
    (wind::WIND, icons::Wind),
    (warm::WARM, icons::Flame),
    (warm::COOL, icons::Snowflake),
    (star::STAR, icons::Orbit),
    (pan::PAN, icons::Move),
    (select::SELECT, icons::SquareDashed),
    (eyedropper::EYEDROPPER, icons::Pipette),
    (label::LABEL, icons::Type),
    (ruler::RULER, icons::Ruler),
    (probe::PROBE, icons::Gauge),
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
