//! The `.sand` format, which docs/files.md specifies.

mod read;
mod write;

pub use read::read;
#[cfg(feature = "app")]
pub use read::read_note;
pub use write::write;
#[cfg(feature = "app")]
pub use write::write_at;

const MAGIC: &[u8; 8] = b"SANDSWP\n";
const VERSION: u32 = 2;

/// Names a section. One that starts with a capital letter cannot be skipped.
type Tag = [u8; 4];

const HEAD: Tag = *b"HEAD";
const TABLE: Tag = *b"TABL";
const CELLS: Tag = *b"CELL";
const SKY: Tag = *b"SKY ";
const BALLS: Tag = *b"BALL";
/// Only a world that is not all at room temperature has it.
const HEAT: Tag = *b"HEAT";
/// Only a world with collapse on has it.
const COLLAPSE: Tag = *b"FALL";
const LEGEND: Tag = *b"lgnd";
/// What the program that wrote the save wants to remember about it. It comes first.
const NOTE: Tag = *b"note";

const KNOWN: [Tag; 9] = [HEAD, TABLE, CELLS, SKY, BALLS, HEAT, COLLAPSE, LEGEND, NOTE];

pub fn has_magic(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}
