//! Flood fill.

use std::sync::atomic::{AtomicBool, Ordering};

use super::history::Checkpoint;
use super::{Editor, Paint};
use crate::app::system;
use crate::world::{Cell, Mask, Point};
use crate::{Result, World};

/// No material has this id.
const VISITED: Cell = Cell(u16::MAX);

const CELLS_PER_TURN: i32 = 1 << 19;

/// The cells of one material that share edges with `start`, unless it is cancelled.
async fn region(mut world: World, start: Point, cancelled: &AtomicBool) -> Option<Mask> {
    let (size, id) = (world.size, world.get(start)?.id());
    let (mut mask, mut seeds) = (Mask::new(size.rect(), size), vec![start]);
    let mut until_turn = CELLS_PER_TURN;
    while let Some((x, y)) = seeds.pop() {
        if until_turn < 0 {
            system::take_turns().await;
            until_turn = CELLS_PER_TURN;
        }
        if cancelled.load(Ordering::Relaxed) {
            return None;
        }
        let belongs = |world: &World, at| world.get(at).is_some_and(|cell| cell.id() == id);
        let Some(left) = (0..=x).rev().take_while(|&x| belongs(&world, (x, y))).last() else {
            continue;
        };
        let right = (x..).take_while(|&x| belongs(&world, (x, y))).last().unwrap_or(x);
        until_turn -= 1 + right - left;
        for x in left..=right {
            let index = world.index_of((x, y));
            world.cells[index] = VISITED;
            mask.insert((x, y));
        }
        for y in [y - 1, y + 1] {
            let starts_run =
                |&x: &i32| belongs(&world, (x, y)) && (x == left || !belongs(&world, (x - 1, y)));
            seeds.extend((left..=right).filter(starts_run).map(|x| (x, y)));
        }
    }
    Some(mask)
}

impl Editor {
    /// A cancelled fill changes nothing.
    pub async fn fill(
        &mut self,
        start: Point,
        paint: &Paint,
        cancelled: &AtomicBool,
    ) -> Result<()> {
        let before: Checkpoint = self.current().await?;
        let Some(mask) = region(before.snapshot.world()?, start, cancelled).await else {
            return Ok(());
        };
        self.history.record(before);
        self.paint(mask, paint)
    }
}
