//! Blasts. Each tile picks one of its blasting cells at random as its epicentre, from which a wave
//! spreads. That breaks the solids that stop it, warms what is near, and throws what is loose.

use std::collections::HashMap;

use super::keys::{AIM_STEPS, Blast, MAX_BLAST_SPEED, SPEED_STEPS};
use crate::dice::{purpose, scramble, succeeds};
use crate::systems::collapse::cpu::blast_bodies;
use crate::world::flight::THICK_GROUND;
use crate::world::{BLOCK_WIDTH, Cell, MAX_BALLS, Point, TILE_HEIGHT, World};

const WIDTH: i32 = BLOCK_WIDTH as i32;
const HEIGHT: i32 = TILE_HEIGHT as i32;
/// The furthest that a wave goes along either axis.
pub const EXTENT: i32 = HEIGHT - 1;
const SIDE: usize = 2 * EXTENT as usize + 1;
/// The reach of a blast with power, before its charge adds to it.
pub const LEAST_REACH: u32 = 4;

struct Wave {
    centre: Point,
    blast: Blast,
    /// For the square around the centre, whether the wave comes to each cell.
    arrives: [[bool; SIDE]; SIDE],
    force: u32,
    reach: u32,
}

impl Wave {
    /// It goes from cell to cell through their edges, and only ever away from its centre. So it
    /// passes no wall, however thin or diagonal, and a wall casts a shadow.
    fn from(world: &World, centre: Point, blast: Blast) -> Self {
        let arrives = [[false; SIDE]; SIDE];
        let mut wave = Self { centre, blast, arrives, force: 0, reach: blast.radius };
        let outward = || (0..=EXTENT).chain((-EXTENT..0).rev());
        let mut charge: u32 = 0;
        for (dx, dy) in outward().flat_map(|dx| outward().map(move |dy| (dx, dy))) {
            let at @ (x, y) = (centre.0 + dx, centre.1 + dy);
            let passes = |at| wave.hits(at, blast.radius) && !world.material(at).shields();
            let is_led_to =
                at == centre || passes((x - dx.signum(), y)) || passes((x, y - dy.signum()));
            wave.arrives[(dx + EXTENT) as usize][(dy + EXTENT) as usize] =
                is_led_to && world.get(at).is_some();
            charge += u32::from(
                wave.hits(at, blast.radius) && world.cell(at).id() == world.cell(centre).id(),
            );
        }
        if blast.power > 0 {
            let four_roots = (16 * charge).isqrt();
            wave.force = blast.power * four_roots / 4;
            wave.reach = blast.radius.min(LEAST_REACH + four_roots / 2);
        }
        wave
    }

    fn hits(&self, (x, y): Point, radius: u32) -> bool {
        let (dx, dy) = (x - self.centre.0, y - self.centre.1);
        dx.abs().max(dy.abs()) <= EXTENT
            && dx * dx + dy * dy <= radius.pow(2) as i32
            && self.arrives[(dx + EXTENT) as usize][(dy + EXTENT) as usize]
    }

    /// The force fades to nothing at the end of the reach.
    fn breaks(&self, at: Point, strength: u32) -> bool {
        self.force > strength && self.hits(at, self.reach * (self.force - strength) / self.force)
    }

    /// Away from a point below the centre, at half to full speed. What is driven into thick ground
    /// rebounds, or a crater would keep its debris.
    fn velocity(&self, world: &World, (x, y): Point, draw: u32) -> [i32; 2] {
        let jitter = |bits: u32| (bits % 16) as i32 * 2 - 15;
        let lift = (self.blast.lift * self.reach) as i32;
        let mut aim = [
            AIM_STEPS as i32 * (x - self.centre.0) + jitter(draw),
            AIM_STEPS as i32 * (y - self.centre.1) - lift + jitter(draw >> 4),
        ];
        if (1..=THICK_GROUND).all(|depth| !world.is_free((x, y + depth as i32))) {
            aim[1] = -aim[1].abs();
        }
        let [across, up] = aim.map(i32::unsigned_abs);
        let length = across.max(up) + across.min(up) * 3 / 8;
        let for_range = (world.sky.gravity.unsigned_abs() / SPEED_STEPS * self.blast.range).isqrt();
        let full_speed = for_range.clamp(self.blast.speed, MAX_BLAST_SPEED * SPEED_STEPS);
        let speed = full_speed * (128 + (draw >> 8) % 129);
        aim.map(|along| along.signum() * (speed * 256 / length * along.unsigned_abs()) as i32)
    }
}

pub fn spread_and_strike(world: &mut World) {
    let (size, dice) = (world.size, world.dice());
    let strips = size.width.div_ceil(BLOCK_WIDTH) as i32;
    let tiles =
        (0..size.bands() as i32).flat_map(|band| (0..strips).map(move |strip| (strip, band)));
    let points = |(strip, band): Point| {
        let column = move |x| (0..HEIGHT).map(move |y| (strip * WIDTH + x, band * HEIGHT + y));
        (0..WIDTH).flat_map(column).filter(move |&(x, y)| size.index(x, y).is_some())
    };

    let wave = |tile| {
        let blasts = points(tile).filter_map(|at| Some((at, world.material(at).blast?)));
        let (centre, blast) =
            blasts.min_by_key(|&((x, y), _)| dice.draw(x as u32, y as u32, purpose::EPICENTRE))?;
        Some((tile, Wave::from(world, centre, blast)))
    };
    let waves: HashMap<Point, Wave> = tiles.clone().filter_map(wave).collect();

    for wave in waves.values() {
        blast_bodies(world, wave.centre, wave.reach, |at| wave.hits(at, wave.reach));
    }
    for (strip, band) in tiles {
        let around = (0..9).map(|n| (strip + n % 3 - 1, band + n / 3 - 1));
        let near: Vec<_> = around.filter_map(|tile| waves.get(&tile)).collect();
        if !near.is_empty() {
            points((strip, band)).for_each(|at| strike(world, at, &near));
        }
    }
}

fn strike(world: &mut World, at @ (x, y): Point, waves: &[&Wave]) {
    let (dice, solidity) = (world.dice(), &world.material(at).solidity);
    if let Some(debris) = solidity.debris
        && waves.iter().any(|wave| wave.breaks(at, solidity.strength))
    {
        // The coin makes a crater round and ragged, where it would otherwise be a diamond.
        if !dice.coin(x as u32, y as u32, purpose::BREAK) {
            return;
        }
        world.set_cell(at, Cell::new(debris, world.cell(at).shade().into()));
    }

    let hot = waves.iter().filter(|wave| wave.hits(at, wave.reach / 2));
    if let Some(temperature) = hot.filter_map(|wave| wave.blast.temperature).max()
        && world.material(at).scorches
    {
        world.set_temperature(at, temperature.max(world.temperature(at)));
    }

    let Some(wave) = waves.iter().find(|wave| wave.hits(at, wave.reach)) else { return };
    let draw = dice.draw(x as u32, y as u32, purpose::THROW);
    let is_thrown = world.material(at).throwable && succeeds(draw, wave.blast.chance);
    if is_thrown && world.balls.len() < MAX_BALLS {
        world.throw(at, wave.velocity(world, at, scramble(draw)));
    }
}
