//! What those who draw over the world are given.

use egui::Painter;

use crate::app::editor::Report;
use crate::app::laboratory::marks::Marks;
use crate::app::viewport::Viewport;
use crate::world::Point;

pub struct Sight<'a> {
    pub painter: &'a Painter,
    pub viewport: &'a Viewport,
    pub report: &'a Report,
    /// The cell under the pointer.
    pub pointed: Option<Point>,
}

impl Sight<'_> {
    pub fn marks(&self) -> Marks<'_> {
        let parameters = &self.report.view.parameters;
        Marks::new(self.painter, parameters, self.viewport.on_screen(parameters.size.rect()))
    }
}
