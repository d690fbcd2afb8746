//! A world as liquids with weight see it. A cell of such a liquid is *wet*.

use crate::systems::pressure::numbers::{
    PIPE_WIDTH, SLIT_BANK, STREAM_HEIGHT, TALL_FACE, WIDEST_STREAM,
};
use crate::world::{Point, World};

/// For each cell, whether it is in a lake.
pub struct Confined(pub Vec<bool>);

pub struct Liquids<'a> {
    pub world: &'a World,
    confined: &'a [bool],
}

impl Confined {
    /// A lake is made of rows that are closed at both ends, so a stream or a wave is no part of
    /// one. Otherwise a stream would join its tank to the pool below, and empty it in an instant.
    pub fn find(world: &World) -> Self {
        let (liquids, width) = (Liquids { world, confined: &[] }, world.size.width as i32);
        let mut confined =
            Vec::from_iter(world.size.rect().points().map(|at| liquids.is_valve(at)));
        for y in world.size.rect().rows() {
            let mut left = 0;
            while left < width {
                let right = (left..width).find(|&x| !liquids.is_wet((x, y))).unwrap_or(width);
                // A leak reaches along the row as far as a pipe.
                let outside = |x: &i32| !liquids.in_pipe((*x, y));
                let leaks = |x, side| {
                    let is_outlet = |side| liquids.is_outlet((x, y), side);
                    left < right && world.is_free((x + side, y)) && !is_outlet(-1) && !is_outlet(1)
                };
                let [leaks_left, leaks_right] = [leaks(left, -1), leaks(right - 1, 1)];
                let from_left = (left..right).take_while(|x| leaks_left && outside(x)).count();
                let from_right =
                    (left..right).rev().take_while(|x| leaks_right && outside(x)).count();
                for x in left + from_left as i32..right - from_right as i32 {
                    confined[(y * width + x) as usize] = !liquids.is_border((x, y));
                }
                left = right + 1;
            }
        }
        Self(confined)
    }
}

impl<'a> Liquids<'a> {
    pub fn new(world: &'a World, confined: &'a Confined) -> Self {
        Self { world, confined: &confined.0 }
    }

    pub fn is_wet(&self, at: Point) -> bool {
        self.world.get(at).is_some() && self.world.material(at).pressure.is_some()
    }

    pub fn is_confined(&self, (x, y): Point) -> bool {
        self.world.size.index(x, y).is_some_and(|index| self.confined[index])
    }

    /// Whether it is wet, in a row that is not closed.
    pub fn is_leaking(&self, at: Point) -> bool {
        self.is_wet(at) && !self.is_confined(at) && !self.is_border(at)
    }

    /// Where two liquids meet, one cell is left out, so that a lake has one density.
    fn is_border(&self, at @ (x, y): Point) -> bool {
        [(x - 1, y), (x, y - 1)].into_iter().any(|next| self.is_wet(next) && !self.same(next, at))
    }

    /// An open valve is part of the lakes that it touches.
    fn is_valve(&self, at: Point) -> bool {
        self.world.material(at).passes_pressure(None)
    }

    /// Whether both are wet, and neither would sink through the other.
    pub(super) fn same(&self, at: Point, other: Point) -> bool {
        self.is_wet(at)
            && self.is_wet(other)
            && self.world.material(at).is_one_with(self.world.material(other))
    }

    /// A row counts as closed at an *outlet*: a face of liquid that stands under a lintel, where no
    /// wave can get at it. A stream from a ceiling is none. The wall of a slit is one too, or a
    /// single sinking grain could set a whole sea in motion.
    fn is_outlet(&self, (x, y): Point, side: i32) -> bool {
        let world = self.world;
        let is_face = |y| self.is_wet((x, y)) && world.is_free((x + side, y));
        if !is_face(y) {
            return false;
        }
        let past_face = |step: i32| (1..).map(|n| y + step * n).find(|&y| !is_face(y)).unwrap_or(y);
        let (above, below) = (past_face(-1), past_face(1));
        let is_capped = match world.is_free((x, above)) {
            true => world.is_fixed((x, above - 1)),
            false => !self.is_wet((x, above)),
        };
        let behind = (1..=WIDEST_STREAM).map(|n| (x - side * n, y)).find(|&at| !self.is_wet(at));
        let is_stream = below - above > TALL_FACE && behind.is_some_and(|at| world.is_free(at));
        let has_lintel = is_capped || world.is_fixed((x + side, above));
        let is_bank = |n: &i32| (y - 1..=y).all(|y| !world.is_free((x + n * side, y)));
        let is_slit = y - above > 1
            && self.is_wet((x + SLIT_BANK * side, y))
            && [2, SLIT_BANK].iter().all(is_bank);
        (has_lintel || is_slit) && !world.is_free((x, below)) && !is_stream
    }

    /// Whether a wet cell has a grain on it that will sink.
    pub(super) fn is_burdened(&self, (x, y): Point) -> bool {
        let sinks = || self.world.material((x, y - 1)).sinks_through(self.world.material((x, y)));
        y > 0 && !self.is_wet((x, y - 1)) && sinks()
    }

    /// Whether it lies between a floor and a roof that are close.
    pub(super) fn in_pipe(&self, (x, y): Point) -> bool {
        let wall = |side: i32| (1..=PIPE_WIDTH).find(|n| self.world.is_fixed((x, y + side * n)));
        wall(-1).zip(wall(1)).is_some_and(|(above, below)| above + below - 1 <= PIPE_WIDTH)
    }

    /// The highest cell of the same liquid that stands on `at` with no gap.
    pub(super) fn top_of(&self, at: Point) -> Point {
        (at.0, (0..at.1).rfind(|&y| !self.same((at.0, y), at)).map_or(0, |y| y + 1))
    }

    /// Whether a column's top is the surface of a lake, and not the top of a stream.
    pub(super) fn is_surface(&self, (x, y): Point) -> bool {
        (0..STREAM_HEIGHT).any(|n| self.is_confined((x, y + n)))
    }
}
