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
const STREET: i32 = 36;

/// From a bottom left corner.
fn block(easel: &mut Easel, material: &str, (left, bottom): Point, (width, height): Point) {
    let area = Rect { left, top: bottom - height, right: left + width, bottom };
    easel.fill_where(material, area, |_| true);
}

/// A charge against each of the columns on one floor, and a cord that sets them off together.
fn charges(easel: &mut Easel, (left, floor): Point, bays: i32) {
    block(easel, "tnt", (left, floor), (bays * BAY, 2));
    for bay in 0..=bays {
        block(easel, "tnt", (left + bay * BAY - 1, floor), (WALL + 2, 9));
    }
}

fn building(easel: &mut Easel, (left, ground): Point, (bays, storeys): Point, material: &str) {
    let width = bays * BAY + WALL;
    for floor in (0..storeys).map(|storey| ground - storey * STOREY) {
        block(easel, material, (left, floor), (width, STOREY));
        for bay in (0..bays).map(|bay| left + bay * BAY + WALL) {
            block(easel, "empty", (bay, floor), (BAY - WALL, STOREY - WALL));
            block(easel, material, (bay, floor), (BAY - WALL, 4));
            block(easel, "glass", (bay + (BAY - WALL) / 2, floor - 4), (1, STOREY - WALL - 4));
        }
    }
    let roof = ground - storeys * STOREY;
    if material == "brick" {
        for row in 0..width / 4 + 1 {
            block(easel, "stone", (left - 2 + 2 * row, roof - row), (width + 4 - 4 * row, 1));
        }
    } else {
        block(easel, "steel", (left + width / 2, roof), (1, STOREY));
    }
    let wired = (0..storeys).filter(|storey| storey % 2 == 0 || *storey == storeys - 1);
    for floor in wired.map(|storey| ground - storey * STOREY) {
        charges(easel, (left, floor), bays);
        block(easel, "fuse", (left + BAY / 2 - 3, ground), (FUSE, ground - floor + 1));
    }
}

fn water_tower(easel: &mut Easel, (left, ground): Point, height: i32) {
    let width = BAY + WALL;
    for leg in [left, left + BAY] {
        block(easel, "brick", (leg, ground), (WALL, height));
    }
    for floor in (0..height - STOREY).step_by(STOREY as usize).map(|up| ground - up) {
        block(easel, "tnt", (left, floor), (WALL, STOREY));
        block(easel, "tnt", (left + BAY, floor), (WALL, STOREY));
    }
    block(easel, "glass", (left - 6, ground - height), (width + 12, 34));
    block(easel, "water", (left - 4, ground - height - 2), (width + 8, 28));
}

pub fn demolition(easel: &mut Easel) {
    easel.use_todays_materials();
    easel.world.collapse = true;
    easel.block("rock", (0.0, 0.92), (1.0, 1.0));
    let ground = easel.point((0.0, 0.92)).1;
    let most_storeys = (ground * 3 / 4 / STOREY).clamp(2, 40);
    let mut left = STREET;
    for n in 0.. {
        let bays = [2, 3, 1, 2, 3, 2][n % 6];
        if left + bays * BAY + STREET / 2 > easel.width() {
            break;
        }
        let tall = easel.random.random_range(most_storeys * 2 / 3..=most_storeys);
        match n % 6 {
            0 | 3 => building(easel, (left, ground), (bays, (tall / 2).max(2)), "brick"),
            2 => water_tower(easel, (left, ground), (ground / 3).min(7 * STOREY)),
            _ => building(easel, (left, ground), (bays, tall.max(2)), "concrete"),
        }
        left += bays * BAY + WALL + STREET;
    }
    block(easel, "fuse", (STREET / 2, ground), (left - STREET - STREET / 2, FUSE));
    block(easel, "spark", (STREET / 2, ground), (FUSE, FUSE));
}
