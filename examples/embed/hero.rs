//! The character. It is no part of the sand world: it collides with a copy of the cells around it.

use sandsweep::Region;

/// In cells.
pub const SIZE: [i32; 2] = [6, 12];
/// The highest ledge that it walks up.
const STEP: i32 = 3;
/// In cells and frames.
const GRAVITY: f64 = 0.12;
const WALK: f64 = 1.0;
const JUMP: f64 = 2.2;
const FASTEST_FALL: f64 = 3.0;
const BUOYANCY: f64 = 0.17;
const STROKE: f64 = 0.14;
const WATER_DRAG: f64 = 0.88;

#[derive(Clone, Copy)]
pub struct Hero {
    /// Its top left cell.
    pub at: (i32, i32),
    pub is_standing: bool,
    pub is_swimming: bool,
    /// Downward.
    speed: f64,
    /// The part of a cell that it has moved beyond `at`, across and down.
    carry: [f64; 2],
}

fn cells((left, top): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    (top..top + SIZE[1]).flat_map(move |y| (left..left + SIZE[0]).map(move |x| (x, y)))
}

/// What was not read counts as a wall. That covers the world's edge, and an answer that is late.
fn fits(at: (i32, i32), nearby: &Region) -> bool {
    let is_known = |(x, y)| nearby.columns().contains(&x) && nearby.rows().contains(&y);
    cells(at).all(|cell| is_known(cell) && !nearby.is_solid(cell))
}

impl Hero {
    pub fn new(at: (i32, i32)) -> Self {
        Self { at, is_standing: false, is_swimming: false, speed: 0.0, carry: [0.0; 2] }
    }

    pub fn centre(&self) -> (i32, i32) {
        (self.at.0 + SIZE[0] / 2, self.at.1 + SIZE[1] / 2)
    }

    /// The whole cells of a move along an axis, as steps of one.
    fn steps(&mut self, axis: usize, distance: f64) -> impl Iterator<Item = i32> + use<> {
        let whole = (self.carry[axis] + distance) as i32;
        self.carry[axis] += distance - f64::from(whole);
        std::iter::repeat_n(whole.signum(), whole.unsigned_abs() as usize)
    }

    /// One frame. `push` is -1, 0 or 1, to the right and downward.
    pub fn update(&mut self, push: [i32; 2], nearby: &Region) {
        let wet = cells(self.at).filter(|&cell| nearby.is_liquid(cell)).count();
        let submerged = wet as f64 / f64::from(SIZE[0] * SIZE[1]);
        self.is_swimming = submerged > 0.3;
        self.speed += GRAVITY - BUOYANCY * submerged;
        if self.is_swimming {
            self.speed = (self.speed + STROKE * f64::from(push[1])) * WATER_DRAG;
        } else if self.is_standing && push[1] < 0 {
            self.speed = -JUMP;
        }
        self.speed = self.speed.min(FASTEST_FALL);

        // It climbs out of sand that has run in round its feet, and out of a pool.
        let (pace, climb) = if self.is_swimming { (0.6, SIZE[1]) } else { (1.0, STEP) };
        for step in self.steps(0, WALK * pace * f64::from(push[0])).chain([0]) {
            let mut places = (0..=climb).map(|up| (self.at.0 + step, self.at.1 - up));
            self.at = places.find(|&at| fits(at, nearby)).unwrap_or(self.at);
        }
        for step in self.steps(1, self.speed) {
            if !fits((self.at.0, self.at.1 + step), nearby) {
                self.speed = 0.0;
                break;
            }
            self.at.1 += step;
        }
        self.is_standing = !fits((self.at.0, self.at.1 + 1), nearby);
    }
}
