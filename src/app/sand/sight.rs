//! What those who draw over the world are given.

use egui::Painter;

use crate::app::editor::Report;
use crate::app::viewport::Viewport;
use crate::world::Point;

pub struct Sight<'a> {
    pub painter: &'a Painter,
    pub viewport: &'a Viewport,
    pub report: &'a Report,
    /// The cell under the pointer.
    pub pointed: Option<Point>,
}
