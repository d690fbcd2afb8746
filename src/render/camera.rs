//! Which part of a world a viewport shows.

/// Maps cells to the pixels of a viewport. Cell (0,0) covers the coordinates from 0 to 1 each way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The cell coordinates at the viewport's top left.
    pub corner: [f64; 2],
    /// The zoom. Below 1, cells are averaged.
    pub pixels_per_cell: f64,
}

impl Camera {
    /// From its two members.
    pub fn new(corner: [f64; 2], pixels_per_cell: f64) -> Self {
        Self { corner, pixels_per_cell }
    }

    /// Has `centre` in the middle of a viewport of that width and height, to the nearest pixel, so
    /// that cells stay crisp.
    pub fn centred(centre: [f64; 2], pixels_per_cell: f64, viewport: [u32; 2]) -> Self {
        let corner = |axis: usize| centre[axis] * pixels_per_cell - f64::from(viewport[axis]) / 2.0;
        Self::new([0, 1].map(|axis| corner(axis).round() / pixels_per_cell), pixels_per_cell)
    }

    /// Shows all of a world of that width and height.
    pub fn fitting(world: [u32; 2], viewport: [u32; 2]) -> Self {
        let scale = |axis: usize| f64::from(viewport[axis].max(1)) / f64::from(world[axis]);
        Self::centred(world.map(|side| f64::from(side) / 2.0), scale(0).min(scale(1)), viewport)
    }

    /// The cell coordinates at a pixel of the viewport.
    pub fn cell_at(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + pixel[axis] / self.pixels_per_cell)
    }

    /// The reverse of [`Self::cell_at`].
    pub fn pixel_at(&self, cell: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (cell[axis] - self.corner[axis]) * self.pixels_per_cell)
    }
}
