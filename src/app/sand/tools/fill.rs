//! Flood fill.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Key, Ui};

use super::hand::Hand;
use super::options::Options;
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::World;
use crate::app::actions::{Command, key};
use crate::app::editor::{Reach, brush};
use crate::app::system;
use crate::world::{Cell, Mask, Point};

/// No material has this id.
const VISITED: Cell = Cell(u16::MAX);

const CELLS_PER_TURN: i32 = 1 << 19;

pub const FILL: &Tool = &Tool {
    hint: "Replaces a connected region",
    uses_material: true,
    ..Tool::new(Command::new("Fill", &[key(Key::G)]), || Box::<Fill>::default())
};

#[derive(Default)]
struct Fill {
    /// Stops the latest fill, which then changes nothing.
    cancelled: Arc<AtomicBool>,
}

impl Behaviour for Fill {
    fn press(&mut self, hand: &mut Hand, drag: Drag, _: &ToolContext) -> bool {
        let (start, mut paint) = (drag.to, hand.paint(drag.erases));
        // The region is of one material, and clicking it says that it is to go.
        if paint.reach == Reach::Empty {
            paint.reach = Reach::Anything;
        }
        self.cancelled = Arc::default();
        let cancelled = self.cancelled.clone();
        hand.run_slow("Filling… Esc cancels", async move |editor| {
            let found = async |world| region(world, start, &cancelled).await;
            let Some(mask) = editor.work.checkpoint_if(found).await? else { return Ok(()) };
            brush::paint(&mut editor.work, mask, &paint)
        });
        false
    }

    fn cancel(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        options.reach_row(ui);
    }
}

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
