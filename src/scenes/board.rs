//! Circuits are drawn cell by cell on a small board, which is then enlarged. Thick parts work like
//! thin ones.

use super::Easel;
use crate::world::{Point, Rect, Size, World};

const BOARD: Size = Size { width: 256, height: 144 };

impl Easel {
    /// Draws a board, and puts it in the middle at the largest whole scale that fits.
    pub fn on_board(&mut self, draw: fn(&mut Self)) {
        self.use_todays_materials();
        let blank = World::empty(BOARD, &self.world.materials).expect("a board is small");
        let mut board = Self::new(blank);
        draw(&mut board);
        let scale = (self.width() / board.width()).min(self.height() / board.height()).max(1);
        let left = (self.width() - scale * board.width()) / 2;
        let top = (self.height() - scale * board.height()) / 2;
        for at @ (x, y) in self.world.size.rect().points() {
            let from = ((x - left).div_euclid(scale), (y - top).div_euclid(scale));
            if let Some(cell) = board.world.get(from) {
                self.world.put(at, cell.id());
                self.world.set_temperature(at, board.world.temperature(from));
            }
        }
    }

    /// Both corners are part of it.
    pub fn part(&mut self, material: &str, from: Point, to: Point) {
        self.fill(material, Rect::spanning(from, to));
    }

    /// Along rows and columns, through `corners`.
    pub fn wire(&mut self, corners: &[Point]) {
        corners.windows(2).for_each(|pair| self.part("wire", pair[0], pair[1]));
    }

    /// Something to click, with its name under it.
    pub fn control(&mut self, material: &str, name: &str, (x, y): Point) {
        self.part(material, (x - 4, y - 4), (x + 4, y + 4));
        self.write("rock", name, (x + 1 - 3 * name.len() as i32, y + 8), 1);
    }
}
