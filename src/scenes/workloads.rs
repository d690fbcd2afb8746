//! The scenes of the benchmark.

use glam::IVec2;
use rand::RngExt;

use super::Easel;
use crate::Materials;
use crate::systems::air::{AIR, Node};
use crate::temperature::{self, Temperature};
use crate::world::{MAX_BALLS, Rect};

fn scatter(easel: &mut Easel, percentages: &[(&str, usize)]) {
    let shares = percentages.iter().flat_map(|&(name, percent)| vec![easel.id(name); percent]);
    let hundred: Vec<_> = shares.collect();
    easel.paint(easel.world.size.rect(), |_, random| {
        hundred.get(random.random_range(0..100u32) as usize).copied()
    });
}

pub fn rain(easel: &mut Easel) {
    scatter(easel, &[("sand", 30)]);
}

pub fn mix(easel: &mut Easel) {
    scatter(easel, &[("sand", 25), ("bubble", 10), ("rock", 5)]);
}

/// Every tile conducts and moves on every tick, and some of the sand turns to glass.
pub fn furnace(easel: &mut Easel) {
    easel.use_todays_materials();
    scatter(easel, &[("sand", 30), ("heater", 1), ("cooler", 1)]);
    for at in easel.world.size.rect().points() {
        if !easel.world.material(at).thermal.keeps_temperature {
            let steps = easel.random.random_range(0..temperature::steps(1480.0));
            easel.world.set_temperature(at, Temperature::ROOM.plus(steps));
        }
    }
}

/// The wind goes round in eddies of 128 cells, at up to two cells a tick.
pub fn gale(easel: &mut Easel) {
    easel.use_todays_materials();
    scatter(easel, &[("smoke", 5)]);
    // Each link has the difference of this between its two sides, so no air heaps up anywhere.
    let stream = |corner: IVec2| {
        let wave =
            |along: i32| (along % 32) * (32 - along % 32) * if along & 32 == 0 { 1 } else { -1 };
        wave(corner.x) * wave(corner.y)
    };
    for node in AIR.nodes(easel.world.size).rect().points().map(IVec2::from) {
        let [right, below, both] = [IVec2::X, IVec2::Y, IVec2::ONE].map(|it| stream(node + it));
        let wind = IVec2::new(both - right, below - both);
        easel.world.set_air_node(node, Node { wind, pressure: 0 });
    }
}

/// A body in every square of 28 cells, down to an eighth of the height above the floor. That leaves
/// the benchmark's ticks for all to fall in. They are blocks, frames, discs and crosses, of 9 to 23
/// cells a side.
pub fn rubble(easel: &mut Easel) {
    const PITCH: i32 = 28;
    easel.use_todays_materials();
    easel.world.settings.collapse = true;
    let materials = ["stone", "brick", "concrete", "steel", "wood"];
    for top in (0..easel.height() * 7 / 8 - PITCH).step_by(PITCH as usize) {
        for left in (0..easel.width()).step_by(PITCH as usize) {
            let mut draw = |range| easel.random.random_range::<i32, _>(range);
            let [wide, high] = [(); 2].map(|()| draw(4..12));
            let (x, y) = (
                left + wide + draw(0..PITCH - 2 * wide - 1),
                top + high + draw(0..PITCH - 2 * high - 1),
            );
            let (shape, material) = (draw(0..4), materials[draw(0..5) as usize]);
            let area = Rect::spanning((x - wide, y - high), (x + wide, y + high));
            easel.fill_where(material, area, |at| {
                let (dx, dy) = ((at.0 - x).abs(), (at.1 - y).abs());
                match shape {
                    0 => true,
                    1 => dx > wide - 3 || dy > high - 3,
                    2 => (dx * high).pow(2) + (dy * wide).pow(2) <= (wide * high).pow(2),
                    _ => dx < 3 || dy < 3,
                }
            });
        }
    }
}

/// Rings of nine inverters, one in every 126 cells. Each row of rings is shifted, so that they lie
/// in all ways against the tiles.
pub fn circuits(easel: &mut Easel) {
    const PITCH: i32 = 14;
    const GATES: i32 = 9;
    easel.use_todays_materials();
    for top in (1..easel.height() - 5).step_by(9) {
        let lefts =
            (top * 5 % 31..=easel.width() - GATES * PITCH).step_by((GATES * PITCH) as usize);
        for left in lefts {
            let right = left + GATES * PITCH - 3;
            easel.wire(&[
                (left, top),
                (right, top),
                (right, top + 5),
                (left, top + 5),
                (left, top),
            ]);
            for x in (0..GATES).map(|gate| left + 4 + gate * PITCH) {
                easel.world.put((x, top), easel.id("gate_input"));
                easel.world.put((x + 1, top), easel.id("inverter"));
            }
        }
    }
}

pub fn slab(easel: &mut Easel) {
    easel.block("sand", (0.0, 0.0), (1.0, 0.5));
}

pub fn piles(easel: &mut Easel) {
    easel.fill_where("sand", easel.area((0.0, 0.5), (1.0, 1.0)), |(x, _)| x % 256 < 128);
}

/// Each square has two arms that a thin pipe joins, and the left one is full.
pub fn vessels(easel: &mut Easel) {
    let [wall, water] = ["wall", "water"].map(|name| easel.id(name));
    easel.paint(easel.world.size.rect(), |(x, y), _| match (x % 256, y % 256) {
        (0..4, _) | (_, 252..) | (122..138, ..251) => Some(wall),
        (..122, 16..) | (_, 251) => Some(water),
        _ => None,
    });
}

pub fn settled(easel: &mut Easel) {
    easel.block("water", (0.0, 0.5), (1.0, 0.75));
    easel.block("sand", (0.0, 0.75), (1.0, 1.0));
}

pub fn trickle(easel: &mut Easel) {
    settled(easel);
    let x = easel.width() / 2;
    let stream = Rect { left: x, top: 0, right: x + 1, bottom: easel.height() / 2 };
    easel.fill_where("sand", stream, |(_, y)| y % 4 == 0);
    easel.world.put((x, 0), easel.id("clone:sand"));
}

/// Squares of 48 cells, half of them empty and the others of one material each. They are those of
/// the first release as it defined them, and there is no air, so that the scene's speed can be
/// compared between releases.
pub fn sandbox(easel: &mut Easel) {
    const SIDE: i32 = 48;
    easel.world.settings.air = false;
    // A user's file that needs today's built-in materials keeps them.
    if let Ok(frozen) = Materials::of_first_release(easel.world.materials.source(), "") {
        easel.world.materials = frozen;
    }
    let materials: Vec<_> = easel.world.materials.originals().collect();
    for top in (0..easel.height()).step_by(SIDE as usize) {
        for left in (0..easel.width()).step_by(SIDE as usize) {
            let material = materials
                .get(easel.random.random_range(0..2 * materials.len() as u32) as usize)
                .copied();
            easel
                .paint(Rect { left, top, right: left + SIDE, bottom: top + SIDE }, |_, _| material);
        }
    }
}

pub fn balls(easel: &mut Easel) {
    easel.ring(MAX_BALLS);
}
