//! The `.sand` format, which docs/files.md specifies.

mod instruments;
#[cfg(feature = "app")]
pub mod packed;
mod read;
mod write;

pub use read::read;
#[cfg(feature = "app")]
pub use read::read_note;
pub use write::write;

const MAGIC: &[u8; 8] = b"SANDSWP\n";
const VERSION: u32 = 2;

/// Names a section. One that starts with a capital letter cannot be skipped.
type Tag = [u8; 4];

const HEAD: Tag = *b"HEAD";
const TABLE: Tag = *b"TABL";
const CELLS: Tag = *b"CELL";
const SKY: Tag = *b"SKY ";
const BALLS: Tag = *b"BALL";
const BODIES: Tag = *b"BODY";
const JOINTS: Tag = *b"JOIN";
/// It has no contents, and says that the edges are open.
const OPEN_EDGES: Tag = *b"OPEN";
const LEGEND: Tag = *b"lgnd";
const INSTRUMENTS: Tag = *b"inst";
/// What the program that wrote the save wants to remember about it. It comes first.
const NOTE: Tag = *b"note";

fn is_known(tag: Tag) -> bool {
    [HEAD, TABLE, CELLS, SKY, BALLS, BODIES, JOINTS, OPEN_EDGES, LEGEND, INSTRUMENTS, NOTE]
        .contains(&tag)
        || crate::world::Field::all().any(|field| field.tag == tag)
}

pub fn has_magic(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}
