//! Blasts. Each tile picks one of its blasting cells at random as its epicentre, and the loose
//! cells in reach of an epicentre become balls.

use std::collections::HashMap;

use crate::dice::{purpose, scramble, succeeds};
use crate::materials::Blast;
use crate::world::{BLOCK_WIDTH, MAX_BALLS, Point, TILE_HEIGHT, World};

const WIDTH: i32 = BLOCK_WIDTH as i32;
const HEIGHT: i32 = TILE_HEIGHT as i32;

pub fn throw_debris(world: &mut World) {
    let (size, dice) = (world.size, world.dice());
    let strips = size.width.div_ceil(BLOCK_WIDTH) as i32;
    let tiles =
        (0..size.bands() as i32).flat_map(|band| (0..strips).map(move |strip| (strip, band)));
    let points = |(strip, band): Point| {
        let column = move |x| (0..HEIGHT).map(move |y| (strip * WIDTH + x, band * HEIGHT + y));
        (0..WIDTH).flat_map(column).filter(move |&(x, y)| size.index(x, y).is_some())
    };
    let draw = |(x, y): Point, purpose| dice.draw(x as u32, y as u32, purpose);

    let epicentre = |tile| {
        let blasts = points(tile).filter_map(|at| Some((at, world.material(at).blast?)));
        Some((tile, blasts.min_by_key(|&(at, _)| draw(at, purpose::EPICENTRE))?))
    };
    let epicentres: HashMap<Point, (Point, Blast)> = tiles.clone().filter_map(epicentre).collect();

    for (strip, band) in tiles {
        let around = (0..9).map(|n| (strip + n % 3 - 1, band + n / 3 - 1));
        let near: Vec<_> = around.filter_map(|tile| epicentres.get(&tile)).collect();
        for at in points((strip, band)) {
            let reach = near.iter().find(|&&&((x, y), blast)| {
                (at.0 - x).pow(2) + (at.1 - y).pow(2) <= blast.radius.pow(2) as i32
            });
            let Some(&&(centre, blast)) = reach else { continue };
            let draw = draw(at, purpose::THROW);
            let thrown = world.material(at).throwable && succeeds(draw, blast.chance);
            if thrown && world.balls.len() < MAX_BALLS {
                let velocity = velocity((at.0 - centre.0, at.1 - centre.1), blast, scramble(draw));
                world.throw(at, velocity);
            }
        }
    }
}

/// Away from a point below the epicentre, so that debris goes up, at half to full speed.
fn velocity((dx, dy): Point, blast: Blast, draw: u32) -> [i32; 2] {
    let jitter = |bits: u32| (bits % 16) as i32 * 2 - 15;
    let aim = [32 * dx + jitter(draw), 32 * dy - 44 * blast.radius as i32 + jitter(draw >> 4)];
    let [across, up] = aim.map(i32::unsigned_abs);
    let length = across.max(up) + across.min(up) * 3 / 8;
    let speed = blast.speed * (128 + (draw >> 8) % 129);
    aim.map(|along| along.signum() * (speed * 256 / length * along.unsigned_abs()) as i32)
}
