//! Flood fill.

use std::sync::atomic::{AtomicBool, Ordering};

use super::history::Checkpoint;
use super::{Editor, Paint};
use crate::world::{Cell, Mask, Point};
use crate::{Result, World};

/// No material has this id.
const VISITED: Cell = Cell(u16::MAX);

/// The cells of one material that share edges with `start`, unless it is cancelled.
fn region(mut world: World, start: Point, cancelled: &AtomicBool) -> Option<Mask> {
    let (size, id) = (world.size, world.get(start)?.id());
    let (mut mask, mut seeds) = (Mask::new(size.rect(), size), vec![start]);
    while let Some((x, y)) = seeds.pop() {
        if cancelled.load(Ordering::Relaxed) {
            return None;
        }
        let belongs = |world: &World, at| world.get(at).is_some_and(|cell| cell.id() == id);
        let Some(left) = (0..=x).rev().take_while(|&x| belongs(&world, (x, y))).last() else {
            continue;
        };
        let right = (x..).take_while(|&x| belongs(&world, (x, y))).last().unwrap_or(x);
        for x in left..=right {
            world[(x, y)] = VISITED;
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
    pub fn fill(&mut self, start: Point, paint: &Paint, cancelled: &AtomicBool) -> Result<()> {
        let before: Checkpoint = self.current()?;
        let Some(mask) = region(before.snapshot.world()?, start, cancelled) else { return Ok(()) };
        self.history.record(before);
        self.paint(mask, paint)
    }
}
