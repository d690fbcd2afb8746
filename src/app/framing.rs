//! A camera as the user moves it. Lengths on screen are physical pixels.

use crate::render::Camera;
use crate::world::Size;

const MAX_PIXELS_PER_CELL: f64 = 128.0;

#[derive(Clone, Copy)]
pub struct Framing {
    world: [u32; 2],
    viewport: [u32; 2],
    /// The cell coordinates in the middle of the viewport.
    centre: [f64; 2],
    pixels_per_cell: f64,
    /// It keeps showing the whole world when the viewport changes.
    fitted: bool,
}

impl Framing {
    pub fn fitting(world: [u32; 2], viewport: [u32; 2]) -> Self {
        let centre = world.map(|side| f64::from(side) / 2.0);
        let pixels_per_cell = Camera::fitting(world, viewport).pixels_per_cell;
        Self { world, viewport, centre, pixels_per_cell, fitted: true }
    }

    pub fn camera(&self) -> Camera {
        Camera::centred(self.centre, self.pixels_per_cell, self.viewport)
    }

    pub fn fit(&mut self) {
        *self = Self::fitting(self.world, self.viewport);
    }

    /// Follows a change of viewport, and starts afresh for a world of another size.
    pub fn follow(&mut self, world: Size, viewport: [u32; 2]) {
        self.viewport = viewport;
        if self.fitted || self.world != world.sides() {
            *self = Self::fitting(world.sides(), viewport);
        }
    }

    /// The cell coordinates of the viewport's top left and bottom right.
    pub fn sight(&self) -> [[f64; 2]; 2] {
        [[0.0; 2], self.viewport.map(f64::from)].map(|pixel| self.camera().cell_at(pixel))
    }

    pub fn shows_everything(&self) -> bool {
        let ([from, to], slack) = (self.sight(), 2.0 / self.pixels_per_cell);
        (0..2).all(|axis| from[axis] <= slack && to[axis] >= f64::from(self.world[axis]) - slack)
    }

    /// Keeps what is under `pixel` where it is.
    pub fn zoom_at(&mut self, pixel: [f64; 2], factor: f64) {
        let before = self.pixels_per_cell;
        let fitting = Camera::fitting(self.world, self.viewport).pixels_per_cell;
        let after = (before * factor).clamp(fitting / 2.0, MAX_PIXELS_PER_CELL.max(fitting));
        self.pixels_per_cell = after;
        let from_middle = [0, 1].map(|axis| pixel[axis] - f64::from(self.viewport[axis]) / 2.0);
        self.look_at(
            [0, 1].map(|axis| self.centre[axis] + from_middle[axis] * (1.0 / before - 1.0 / after)),
        );
    }

    /// Drags the world along.
    pub fn pan(&mut self, pixels: [f64; 2]) {
        self.look_at([0, 1].map(|axis| self.centre[axis] - pixels[axis] / self.pixels_per_cell));
    }

    /// The middle of the viewport stays on the world, so that the world cannot be lost.
    pub fn look_at(&mut self, cell: [f64; 2]) {
        self.centre = [0, 1].map(|axis| cell[axis].clamp(0.0, self.world[axis].into()));
        self.fitted = false;
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_cursor_and_fitting_shows_everything() {
    let mut framing = Framing::fitting([1000, 500], [800, 600]);
    let before = framing.camera().cell_at([250.0, 200.0]);
    framing.zoom_at([250.0, 200.0], 7.0);
    let after = framing.camera().cell_at([250.0, 200.0]);
    assert!((0..2).all(|axis| (after[axis] - before[axis]).abs() < 0.2));
    framing.follow(Size { width: 1000, height: 500 }, [400, 300]);
    assert!(!framing.shows_everything());
    framing.fit();
    assert!(framing.shows_everything() && framing.camera().pixels_per_cell == 0.4);
}
