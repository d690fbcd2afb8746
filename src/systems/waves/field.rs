//! What a moving surface remembers from tick to tick.

use super::numbers::{CELL_A_TICK, TOP_CURRENT, WAVE_LIFE, WHOLE_CELL};
use crate::systems::pressure;
use crate::world::{Field, Nodes, Parts, Placement, Point, TILE_HEIGHT, World};

pub const BAND: i32 = TILE_HEIGHT as i32;

/// A node is one column of one band. Its parts are a [`Wave`]'s speed, the bytes of what it owes,
/// its row within the band, and its life.
pub static WAVES: Field = Field {
    name: "waves",
    placement: Placement::Coarse(Nodes { sides: [1, TILE_HEIGHT], parts: 4, resample }),
    bits: 16,
    blank: 0,
    fresh: |_| 0,
    is_needed: pressure::is_needed,
    tag: *b"WAVE",
    hashed_as: "waves",
    setting: None,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Wave {
    /// The row of the surface.
    pub y: i32,
    /// To the right.
    pub speed: i32,
    /// The part of a cell that has yet to cross the column's left and right face, to the right.
    pub owed: [i32; 2],
    /// The ticks until it comes to rest, unless it is disturbed again.
    pub life: i32,
}

impl Wave {
    fn parts(self) -> Parts {
        let owed = u16::from_le_bytes(self.owed.map(|it| it as u8));
        [self.speed as u16, owed, (self.y % BAND) as u16, self.life as u16]
    }
}

impl World {
    /// There is none where all is at rest. A save may have any numbers.
    pub(crate) fn wave(&self, x: i32, band: i32) -> Option<Wave> {
        const { assert!(WHOLE_CELL == 256, "what is owed fits a byte") };
        WAVES.nodes(self.size).index(x, band)?;
        let [speed, owed, row, life] = self.node(&WAVES, (x, band));
        (life > 0).then(|| Wave {
            y: band * BAND + i32::from(row) % BAND,
            speed: i32::from(speed as i16).clamp(-TOP_CURRENT, TOP_CURRENT),
            owed: owed.to_le_bytes().map(|it| i32::from(it as i8)),
            life: i32::from(life).min(WAVE_LIFE),
        })
    }

    /// Sets a column moving to the right, in cells a tick. `top` is its highest cell.
    pub(crate) fn set_current(&mut self, (x, y): Point, speed: f64) {
        let speed = (speed * f64::from(CELL_A_TICK)) as i32;
        self.set_wave(x, Wave { y, speed, life: WAVE_LIFE, ..Wave::default() });
    }

    pub(super) fn set_wave(&mut self, x: i32, wave: Wave) {
        self.set_node(&WAVES, (x, wave.y / BAND), &wave.parts());
    }
}

/// A wave stays with its cell, and turns round in a mirror. It does not survive being set on end.
fn resample(old: &World, source: &dyn Fn(Point) -> Point, (x, band): Point) -> Parts {
    let way = source((x + 1, 0)).0 - source((x, 0)).0;
    let moved = |y| {
        let from = source((x, y));
        let wave = old.wave(from.0, from.1.div_euclid(BAND)).filter(|it| it.y == from.1)?;
        let owed = if way > 0 { wave.owed } else { [0; 2] };
        Some(Wave { y, speed: way * wave.speed, owed, ..wave }.parts())
    };
    (band * BAND..(band + 1) * BAND).find_map(moved).unwrap_or_default()
}
