//! One step of shallow water. A *face* lies between two linked columns, or at an end.
//!
//! A wave or a current can cross several columns in a tick. That is stable because a face looks at
//! the place that its liquid comes from, and feels the slope of several columns around that.

use std::collections::BTreeMap;

use super::columns::Column;
use super::links::Link;
use super::{Columns, SIDES, Word, index_of};
use crate::dice::{Dice, purpose};
use crate::systems::waves::field::Wave;
use crate::systems::waves::numbers::*;

pub struct Flow {
    pub wave: Wave,
    /// The cells that cross the column's left and right face, to the right.
    pub cells: [i32; 2],
}

pub type Flows = BTreeMap<Word, Flow>;

pub fn step(columns: &Columns, dice: Dice) -> Flows {
    columns.iter().map(|(&word, column)| (word, flow_of(columns, column, dice))).collect()
}

fn flow_of(columns: &Columns, column: &Column, dice: Dice) -> Flow {
    let [left, right] = SIDES.map(|side| match column.links[index_of(side)] {
        Link::Wall | Link::Resting(_) => Face::default(),
        _ if side < 0 => face(columns, [beside(columns, column, side), *column], dice),
        _ => face(columns, [*column, beside(columns, column, side)], dice),
    });
    let is_lively = left.amount.abs().max(right.amount.abs()) > LIVELY_FLOW;
    let wave = Wave {
        speed: (left.speed + right.speed + (dice.key % 2) as i32) >> 1,
        owed: [left.owed, right.owed],
        life: if is_lively { WAVE_LIFE } else { column.wave.life },
        ..column.wave
    };
    Flow { wave, cells: [left.cells, right.cells] }
}

/// The next column, or a stand-in for it. A wall is level, and so is dry ground, which has no depth.
fn beside(columns: &Columns, own: &Column, side: i32) -> Column {
    let link = own.links[index_of(side)];
    let stand_in = Column { links: [Link::Wall; 2], ..*own };
    match (link.target(own.x, side), link) {
        (Some(next), _) => columns[&next],
        (_, Link::End { fall, .. }) => {
            // Only the thinnest edge holds together, or a drop could owe half of itself to each side.
            let y = own.wave.y + fall + i32::from(fall > 1);
            let owed = [own.wave.owed[index_of(side)]; 2];
            Column { wave: Wave { y, owed, ..own.wave }, depth: 0, ..stand_in }
        }
        _ => Column { wave: Wave { speed: 0, ..own.wave }, ..stand_in },
    }
}

/// Upward, in parts of a cell. What is owed counts, or whole cells would make a comb that never
/// rests. A thick stream presses on its foot. Dry ground counts as a cell higher than it is, so that a thin puddle holds together.
fn level(&Column { wave: Wave { y, owed, .. }, depth, room, thickness, .. }: &Column) -> i32 {
    let burden = if room == 0 && depth > 0 { thickness / STREAM_BURDEN } else { 0 };
    owed[0] - owed[1] - (y - burden - i32::from(depth == 0)) * WHOLE_CELL
}

#[derive(Default)]
struct Face {
    speed: i32,
    /// What crosses it, in parts of a cell. With what it owed, that makes whole cells and a rest.
    amount: i32,
    cells: i32,
    owed: i32,
}

/// What a face finds at the place that its liquid comes from.
struct Upstream {
    speed: i32,
    /// Both are down to the right, in parts of a cell a column. The slope is the smoother.
    slope: i32,
    step: i32,
    /// In deeper liquid than this, gravity is weaker.
    shallow: i32,
}

/// Rounded to the nearest, since rounding toward zero would soon still a low wave.
fn divided(amount: i32, by: i32) -> i32 {
    (amount + amount.signum() * ((by - 1) / 2)) / by
}

/// The higher of two floors.
fn sill_of(one: &Column, other: &Column) -> i32 {
    one.floor().min(other.floor())
}

/// The rows through which liquid can pass from one to the other.
fn rows_over_sill(one: &Column, other: &Column) -> i32 {
    (sill_of(one, other) - one.wave.y.min(other.wave.y)).clamp(1, HEAVIEST_COLUMN)
}

fn upstream(columns: &Columns, pair: [Column; 2]) -> Upstream {
    // Columns count by their depth, or a film would hold back a flood.
    let weight = |it: &Column| it.depth.clamp(1, HEAVIEST_COLUMN);
    let own_momentum = pair.iter().map(|it| weight(it) * it.wave.speed).sum();
    let own_speed = divided(own_momentum, pair.iter().map(weight).sum());
    let place = -own_speed / (CELL_A_TICK / PLACES);
    // A weight that falls off evenly, to nothing at so many columns from that place.
    let tent = |at: i32, columns: i32| (columns * PLACES - (at - place).abs()).max(0);
    let (mut momentum, mut mass, mut slope, mut step, mut open) = (0, 0, 0, 0, 0);
    let mut add_step = |at, down: i32, rows: i32| {
        let limited = |cells: i32| down.clamp(-cells * WHOLE_CELL, cells * WHOLE_CELL);
        slope += tent(at, SLOPE_REACH) * limited(STEEPEST_SLOPE) * rows;
        open += tent(at, SLOPE_REACH) * rows;
        step += tent(at, 1) * limited(HIGHEST_STEP);
    };
    let own_rows = rows_over_sill(&pair[0], &pair[1]);
    add_step(0, level(&pair[0]) - level(&pair[1]), own_rows);
    for (mut column, side) in pair.into_iter().zip(SIDES) {
        // Only the rows above a sill feel what lies past it, or a lake would heap up at its rim.
        let mut rows = own_rows;
        for n in 1..=SLOPE_REACH + 2 {
            let share = tent(side * (n * PLACES - PLACES / 2), 2) * weight(&column);
            (momentum, mass) = (momentum + share * column.wave.speed, mass + share);
            let next = beside(columns, &column, side);
            rows = rows.min(rows_over_sill(&column, &next));
            add_step(side * n * PLACES, side * (level(&column) - level(&next)), rows);
            column = next;
        }
    }
    // A face between sills feels few steps but its own, and at full strength would overshoot.
    let sixteenths = open / (PLACES * own_rows);
    // Where a current runs into slower liquid, the two share their momentum.
    let collides = pair[0].wave.speed > pair[1].wave.speed;
    Upstream {
        speed: if collides { own_speed } else { divided(momentum, mass) },
        slope: divided(slope, SLOPE_REACH * SLOPE_REACH * PLACES * own_rows),
        step: step / PLACES,
        shallow: SHALLOW_DEPTH * sixteenths * sixteenths / 256,
    }
}

fn face(columns: &Columns, pair @ [left, right]: [Column; 2], dice: Dice) -> Face {
    let Upstream { speed, slope, step, shallow } = upstream(columns, pair);
    let depth = left.depth.max(right.depth);
    // A thick liquid gives way where it is steep, so that it builds a dome and no tower.
    let gives_way = (slope.abs() - WHOLE_CELL / 2).clamp(0, WHOLE_CELL) * GIVING_WAY / WHOLE_CELL;
    let thickness = (left.thickness.max(right.thickness) - gives_way).max(0);
    let runniness = THICKEST + 1 - thickness;
    let gravity = WAVE_GRAVITY * runniness.min(8) / 8;
    let push = gravity * slope * shallow / depth.max(shallow);
    let drag = WHOLE_CELL * speed / WAVE_DECAY
        + speed / (CELL_A_TICK / WHOLE_CELL) * speed.abs() / (SMOOTH_BED * depth)
        + speed * thickness * thickness / 32;
    // Rounding at random lets even the least slope or drag have its effect.
    let rounding = dice.draw(0, (left.wave.y + right.wave.y) as u32, purpose::SWELL) % 256;
    let change = (push - drag + rounding as i32).div_euclid(WHOLE_CELL);
    let speed = (speed + change).clamp(-TOP_CURRENT, TOP_CURRENT);

    // A step also slumps at once, which rounds a breaking wave.
    let amount = swept(columns, pair, speed) + step * runniness / (SLUMP * (THICKEST + 1));
    let due = amount + (left.wave.owed[1] + right.wave.owed[0]) / 2;
    let cells = divided(due, WHOLE_CELL);
    let owed = (due - cells * WHOLE_CELL).clamp(1 - WHOLE_CELL / 2, WHOLE_CELL / 2 - 1);
    Face { speed, amount, cells, owed }
}

/// What a current takes across a face: all that is near enough, and above the higher floor.
fn swept(columns: &Columns, pair: [Column; 2], speed: i32) -> i32 {
    let (sill, way) = (sill_of(&pair[0], &pair[1]), if speed > 0 { 1 } else { -1 });
    let (mut column, mut sum) = (pair[index_of(-way)], 0);
    for n in 0..WAVE_REACH {
        let share = (speed.abs() - n * CELL_A_TICK).clamp(0, CELL_A_TICK);
        sum += share * (sill - column.wave.y).clamp(0, column.depth);
        column = beside(columns, &column, -way);
    }
    way * divided(sum, CELL_A_TICK / WHOLE_CELL)
}
