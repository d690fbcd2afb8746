//! The lesson on the classic rule.

use super::bench::Bench;
use crate::scenes::Easel;
use crate::world::Size;

pub const SIZE: Size = Size { width: 48, height: 28 };

pub fn sweep_order(easel: &mut Easel) {
    let mut bench = Bench::sized(easel, SIZE, 27, 10);
    bench.read_every(1);
    for (x, sand, name) in [(15, "sand", "Bottom row first"), (28, "striped_sand", "Top row first")]
    {
        bench.block("wall", [x - 1, 8, 7, 19]);
        bench.block("empty", [x, 8, 5, 19]);
        // Its lowest row is an even one, or the striped sand would wait a tick for its blocks.
        bench.block(sand, [x, 9, 5, 6]);
        bench.probe(name, &format!("y:{sand}"), [x, 8, 5, 19]);
    }
    bench.label(
        "Each grain in turn falls if the cell below is empty.\nPress Step to see one tick at a time.\nWhy does one order leave gaps?",
        (24, 5),
    );
    bench.label("Bottom\nrow first", (8, 12));
    bench.label("Top\nrow first", (40, 12));
}
