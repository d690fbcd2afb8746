//! A counter with a seven-segment display.
//!
//! Its logic is a matrix. Each column carries a signal, and each row is dead only while all the
//! columns that it reads are as it wants them. Then it powers a column. That takes two ticks, so a
//! pulse of two ticks moves the one live digit on by one.

use super::Easel;
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::world::{Point, Rect};

/// The columns. `LATE` is the one before it, a tick later.
const RESET: i32 = 0;
const INPUT: i32 = 1;
const LATE_INPUT: i32 = 2;
const EDGE: i32 = 3;
const LATE_EDGE: i32 = 4;
const PULSE: i32 = 5;
const ZERO: i32 = 6;
const COLUMNS: i32 = ZERO + 10;
const ROWS: i32 = 31;

pub const RUN_SWITCH: Point = (36, 22);
pub const STEP_BUTTON: Point = (36, 62);
pub const RESET_BUTTON: Point = (36, 102);

/// The row that feeds each, its middle, and the digits that light it.
pub const SEGMENTS: [(i32, Point, &[i32]); 7] = [
    (0, (238, 46), &[0, 1, 2, 3, 4, 7, 8, 9]),
    (3, (214, 22), &[0, 2, 3, 5, 6, 7, 8, 9]),
    (9, (190, 46), &[0, 4, 5, 6, 8, 9]),
    (15, (214, 70), &[2, 3, 4, 5, 6, 8, 9]),
    (21, (190, 94), &[0, 2, 6, 8]),
    (27, (214, 118), &[0, 2, 3, 5, 6, 8, 9]),
    (30, (238, 94), &[0, 1, 3, 4, 5, 6, 7, 8, 9]),
];

fn junction(column: i32, row: i32) -> Point {
    (70 + 6 * column, 10 + 4 * row)
}

/// An input, a gate and a wire, in three cells.
fn tap(easel: &mut Easel, gate: &str, (x, y): Point, offsets: [Point; 3]) {
    for (material, (dx, dy)) in ["gate_input", gate, "wire"].into_iter().zip(offsets) {
        easel.world.put((x + dx, y + dy), easel.id(material));
    }
}

fn read_column(easel: &mut Easel, gate: &str, column: i32, row: i32) {
    tap(easel, gate, junction(column, row), [(1, -2), (2, -2), (2, -1)]);
}

/// For each row: the columns that must be live, those that must be dead, and the one that it then
/// powers.
fn terms() -> Vec<(Vec<i32>, Vec<i32>, i32)> {
    let mut terms = vec![
        (vec![INPUT], vec![LATE_INPUT, RESET], EDGE),
        (vec![EDGE], vec![], PULSE),
        (vec![LATE_EDGE], vec![], PULSE),
        (vec![RESET], vec![], ZERO),
    ];
    for digit in 0..10 {
        terms.push((vec![ZERO + (digit + 9) % 10, PULSE], vec![RESET], ZERO + digit));
        terms.push((vec![ZERO + digit], vec![PULSE, RESET], ZERO + digit));
    }
    terms
}

fn logic(easel: &mut Easel) {
    for row in 0..ROWS {
        let (left, y) = junction(0, row);
        easel.wire(&[(left, y), (junction(COLUMNS - 1, row).0 + 2, y)]);
    }
    for column in 0..COLUMNS {
        let (x, bottom) = junction(column, ROWS);
        easel.wire(&[(x, 5), (x, bottom)]);
        (0..ROWS).for_each(|row| easel.world.put(junction(column, row), easel.id("crossing")));
        if column >= ZERO {
            easel.part("green_lamp", (x - 1, bottom + 1), (x + 1, bottom + 3));
        }
    }
    for column in [INPUT, EDGE] {
        let x = junction(column, 0).0;
        tap(easel, "diode", (x, 5), [(1, 0), (2, 0), (3, 0)]);
        easel.wire(&[(x + 3, 5), (x + 6, 5)]);
    }
    let rows = (0..ROWS).filter(|row| SEGMENTS.iter().all(|it| it.0 != *row));
    for (row, (live, dead, powered)) in rows.zip(terms()) {
        live.into_iter().for_each(|column| read_column(easel, "inverter", column, row));
        dead.into_iter().for_each(|column| read_column(easel, "diode", column, row));
        tap(easel, "inverter", junction(powered, row), [(-2, 1), (-2, 2), (-1, 2)]);
    }
}

fn display(easel: &mut Easel) {
    for (row, middle @ (x, y), digits) in SEGMENTS {
        digits.iter().for_each(|digit| read_column(easel, "diode", ZERO + digit, row));
        let (left, level) = junction(COLUMNS - 1, row);
        let turn = if level == y { x } else { x + 10 };
        easel.wire(&[(left + 1, level), (turn, level), (turn, y), middle]);
        easel.fill_where("red_lamp", Rect::spanning(middle, middle).grown(22), |at| {
            let (dx, dy) = ((at.0 - x).abs(), (at.1 - y).abs());
            dx + dy <= 22 && if x == 214 { dy <= 4 } else { dx <= 4 }
        });
    }
}

fn draw(easel: &mut Easel) {
    logic(easel);
    display(easel);
    let [input, reset] = [INPUT, RESET].map(|column| junction(column, 0).0);
    easel.wire(&[(12, STEP_BUTTON.1), (60, STEP_BUTTON.1), (60, 2), (input, 2), (input, 5)]);
    easel.wire(&[(12, RUN_SWITCH.1), (60, RUN_SWITCH.1)]);
    let between_rows = RESET_BUTTON.1 + 2;
    easel.wire(&[
        (12, RESET_BUTTON.1),
        (60, RESET_BUTTON.1),
        (60, between_rows),
        (reset, between_rows),
    ]);
    let controls = [
        ("clock", "switch", "RUN", RUN_SWITCH),
        ("battery", "button", "STEP", STEP_BUTTON),
        ("battery", "held_button", "RESET", RESET_BUTTON),
    ];
    for (source, control, name, at) in controls {
        easel.part(source, (8, at.1 - 3), (14, at.1 + 3));
        easel.control(control, name, at);
    }
    // Holding the reset down gives every gate the state that it has at zero.
    let mut engine = CpuEngine::new(easel.world.clone());
    easel.world = engine.step(16).and_then(|()| engine.read()).expect("a board is small");
    easel.control("closed_switch", "RUN", RUN_SWITCH);
    easel.control("button", "RESET", RESET_BUTTON);
}

pub fn counter(easel: &mut Easel) {
    easel.on_board(draw);
    easel.world.speed = 240;
}
