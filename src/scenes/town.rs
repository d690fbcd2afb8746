//! A town that is wired for demolition. Blasts have a size of their own, so its rooms are measured
//! in cells.

use rand::RngExt;

use super::Easel;
use crate::world::{Point, Rect};

const BAY: i32 = 26;
const STOREY: i32 = 20;
const WALL: i32 = 3;
/// A thinner one may go out.
const FUSE: i32 = 3;
/// Wide enough that a blast leaves the next building standing.
const STREET: i32 = 64;

/// From a bottom left corner.
fn block(easel: &mut Easel, material: &str, (left, bottom): Point, (width, height): Point) {
    let area = Rect { left, top: bottom - height, right: left + width, bottom };
    easel.fill(material, area);
}

/// It stands on the ground and is not joined to that, so it topples once a leg is gone.
fn building(easel: &mut Easel, (left, ground): Point, (bays, storeys): Point, material: &str) {
    let (width, base) = (bays * BAY + WALL, ground - 1);
    block(easel, material, (left, base), (width, storeys * STOREY));
    for floor in (0..storeys).map(|storey| base - storey * STOREY) {
        for bay in (0..bays).map(|bay| left + bay * BAY + WALL) {
            block(easel, "empty", (bay, floor), (BAY - WALL, STOREY - WALL));
            if floor != base {
                block(easel, material, (bay, floor), (BAY - WALL, 4));
                block(easel, "glass", (bay + (BAY - WALL) / 2, floor - 4), (1, STOREY - WALL - 4));
            }
        }
    }
    let roof = base - storeys * STOREY;
    if material == "brick" {
        for row in 0..width / 4 + 1 {
            block(easel, "stone", (left - 2 + 2 * row, roof - row), (width + 4 - 4 * row, 1));
        }
    } else {
        block(easel, "steel", (left + width / 2, roof), (1, STOREY));
    }
}

fn water_tower(easel: &mut Easel, (left, ground): Point, height: i32) {
    let (width, base) = (BAY + WALL, ground - 1);
    for leg in [left, left + BAY] {
        block(easel, "brick", (leg, base), (WALL, height));
    }
    for up in (STOREY..height).step_by(STOREY as usize) {
        block(easel, "steel", (left, base - up), (width, 2));
    }
    block(easel, "glass", (left - 6, base - height), (width + 12, 34));
    block(easel, "water", (left - 4, base - height - 2), (width + 8, 26));
}

pub fn demolition(easel: &mut Easel) {
    easel.use_todays_materials();
    easel.world.settings.collapse = true;
    easel.world.settings.open_edges = true;
    easel.block("rock", (0.0, 0.92), (1.0, 1.0));
    let ground = easel.point((0.0, 0.92)).1;
    let most_storeys = (ground * 3 / 5 / STOREY).clamp(2, 9);
    // The first needs room to fall into, and each later one falls on the ruins.
    let first = (most_storeys * STOREY * 3 / 4).min(easel.width() / 3);
    let mut left = first;
    for n in 0.. {
        let bays = [1, 1, 1, 1, 2, 1][n % 6];
        if left + bays * BAY + STREET / 4 > easel.width() {
            break;
        }
        let tall = easel.random.random_range(most_storeys * 3 / 4..=most_storeys).max(2);
        match n % 6 {
            2 | 4 => building(easel, (left, ground), (bays, tall), "brick"),
            0 => water_tower(easel, (left, ground), (tall - 1) * STOREY),
            _ => building(easel, (left, ground), (bays, tall), "concrete"),
        }
        // A charge beside each leg but the last.
        for leg in (0..bays).map(|bay| left + bay * BAY) {
            block(easel, "tnt", (leg - 5, ground), (3, 12));
        }
        left += bays * BAY + WALL + STREET;
    }
    block(easel, "fuse", (first - STREET / 2, ground + FUSE), (left - first - STREET / 2, FUSE));
    block(easel, "spark", (first - STREET / 2, ground + FUSE), (FUSE, FUSE));
}
