//! Which part of a world a viewport shows. Lengths on screen are physical pixels.

use crate::world::Size;

const MAX_PIXELS_PER_CELL: f64 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    world: [f64; 2],
    viewport: [f64; 2],
    /// The cell coordinates in the middle of the viewport.
    centre: [f64; 2],
    pub pixels_per_cell: f64,
    /// It keeps showing the whole world when the viewport changes.
    fitted: bool,
}

impl Camera {
    pub fn fitting(world: Size, viewport: [f64; 2]) -> Self {
        let world = [world.width, world.height].map(f64::from);
        Self { world, viewport, centre: [0.0; 2], pixels_per_cell: 1.0, fitted: true }.refitted()
    }

    fn fitting_scale(&self) -> f64 {
        (self.viewport[0].max(1.0) / self.world[0]).min(self.viewport[1].max(1.0) / self.world[1])
    }

    fn refitted(self) -> Self {
        let centre = self.world.map(|side| side / 2.0);
        Self { centre, pixels_per_cell: self.fitting_scale(), fitted: true, ..self }
    }

    pub fn fit(&mut self) {
        *self = self.refitted();
    }

    /// Follows a change of viewport, and starts afresh for a world of another size.
    pub fn frame(&mut self, world: Size, viewport: [f64; 2]) {
        self.viewport = viewport;
        if self.fitted || self.world != [world.width, world.height].map(f64::from) {
            *self = Self::fitting(world, viewport);
        }
    }

    /// The cell coordinates at the top left, on a whole pixel so that cells stay crisp.
    pub fn corner(&self) -> [f64; 2] {
        let scale = self.pixels_per_cell;
        [0, 1].map(|axis| (self.centre[axis] * scale - self.viewport[axis] / 2.0).round() / scale)
    }

    pub fn cell_at(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner()[axis] + pixel[axis] / self.pixels_per_cell)
    }

    pub fn pixel_at(&self, cell: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (cell[axis] - self.corner()[axis]) * self.pixels_per_cell)
    }

    /// The cell coordinates of the viewport's top left and bottom right.
    pub fn sight(&self) -> [[f64; 2]; 2] {
        [self.corner(), self.cell_at(self.viewport)]
    }

    pub fn shows_everything(&self) -> bool {
        let [from, to] = self.sight();
        let slack = 2.0 / self.pixels_per_cell;
        (0..2).all(|axis| from[axis] <= slack && to[axis] >= self.world[axis] - slack)
    }

    /// Keeps what is under `pixel` where it is.
    pub fn zoom_at(&mut self, pixel: [f64; 2], factor: f64) {
        let (before, fitting) = (self.pixels_per_cell, self.fitting_scale());
        let after = (before * factor).clamp(fitting / 2.0, MAX_PIXELS_PER_CELL.max(fitting));
        self.pixels_per_cell = after;
        let from_middle = [0, 1].map(|axis| pixel[axis] - self.viewport[axis] / 2.0);
        self.look_at(
            [0, 1].map(|axis| self.centre[axis] + from_middle[axis] * (1.0 / before - 1.0 / after)),
        );
    }

    /// The same sight in a viewport that is `factor` times as large.
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            viewport: self.viewport.map(|side| side * factor),
            pixels_per_cell: self.pixels_per_cell * factor,
            ..self
        }
    }

    /// Drags the world along.
    pub fn pan(&mut self, pixels: [f64; 2]) {
        self.look_at([0, 1].map(|axis| self.centre[axis] - pixels[axis] / self.pixels_per_cell));
    }

    /// The middle of the viewport stays on the world, so that the world cannot be lost.
    pub fn look_at(&mut self, cell: [f64; 2]) {
        self.centre = [0, 1].map(|axis| cell[axis].clamp(0.0, self.world[axis]));
        self.fitted = false;
    }
}
