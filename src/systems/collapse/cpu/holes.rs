//! A box with a solid inside that does not move with it. In the columns of that solid, the box's
//! floor and its lid are two runs, with a *hole* in the shift between them. Each has turned as its
//! own wheel, so one has taken a cell in and the other has let one out. Trading those two puts both
//! back on their sides.
//!
//! ```text
//! before   wheels   traded
//!  ~~~~~    ~~~~~    ~~~~~
//!  #####    ~~.~~    ~~~~~
//!  #...#    #####    #####
//!  #.R.#    #.R.#    #.R.#
//!  #...#    #...#    #...#
//!  #####    #.~.#    #...#
//!  ~~~~~    #####    #####
//! ```

use super::LONGEST_OUTLINES;
use super::shift::{Edge, Shift};
use crate::world::{Point, World};

const UP: Point = (0, -1);
const DOWN: Point = (0, 1);

/// A column with several holes passes its outside cell on from one to the next, against the
/// movement.
pub(super) fn keep_contents(world: &mut World, shift: &Shift) {
    for x in world.size.rect().columns() {
        let may_be_lid = |&y: &i32| {
            shift.has_moved((x, y)) && !shift.has_moved((x, y + 1)) && shift.is_covered((x, y + 1))
        };
        let mut lids: Vec<_> = world.size.rect().rows().filter(may_be_lid).collect();
        if shift.step > 0 {
            lids.reverse();
        }
        let mut steps_left = LONGEST_OUTLINES;
        for lid in lids {
            if let Some(floor) = floor_of_hole(shift, (x, lid), &mut steps_left) {
                world.swap(shift.far_end((x, lid)), shift.far_end((x, floor)));
            }
        }
    }
}

/// Walks the outline of what has moved, from the underside of `lid` and back. If that is the
/// outline of a hole, it gives the row of the nearest floor under the lid.
fn floor_of_hole(shift: &Shift, lid: Point, steps_left: &mut u32) -> Option<i32> {
    let (start, mut turns, mut floors) = (Edge { cell: lid, outward: DOWN }, 0, Vec::new());
    for (edge, turn) in shift.outline(start) {
        *steps_left = steps_left.checked_sub(1)?;
        turns += turn;
        if edge.outward == UP && edge.cell.0 == lid.0 && edge.cell.1 > lid.1 {
            floors.push(edge.cell.1);
        }
        if edge == start {
            break;
        }
    }
    // The outline of a hole has more inner corners than outer ones.
    floors.into_iter().min().filter(|_| turns < 0)
}
