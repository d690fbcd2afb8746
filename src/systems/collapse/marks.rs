//! What the kernels note about each tile.

use crate::gpu::kit::Mark;

/// A body has lost cells in the tile.
pub static ERODED: Mark = Mark::new("ERODED");
/// The first tile has it if any solid that is not a body's has changed. The survey has no binding
/// left with which to tell the bodies that.
pub static GROUND_CHANGED: Mark = Mark::new("GROUND_CHANGED");
/// It has had liquid in it, or powder.
pub static SOAKED: Mark = Mark::new("SOAKED");
pub static DUSTED: Mark = Mark::new("DUSTED");
/// It has had powder in it, or a solid that is anchored or held.
pub static GROUNDED: Mark = Mark::new("GROUNDED");
/// Something breaks in it.
pub static LANDED: Mark = Mark::new("LANDED");
/// A body claims or moves cells in it.
pub static SHIFTED: Mark = Mark::new("SHIFTED");
/// It has had a solid that is not anchored in it, or a belt in or under it.
pub static BUILT: Mark = Mark::new("BUILT");
/// It has had a node of the lattice that was not blank.
pub static ROUTED: Mark = Mark::new("ROUTED");
/// Its holds or its lattice have changed, or a belt has something to move.
pub static STRAINED: Mark = Mark::waking("STRAINED");
/// Cells of a part wait in it.
pub static AWAITING: Mark = Mark::waking("AWAITING");
/// This word is no tick. That of the first tile has a bit for each kind of part that waits.
pub static AWAITED: Mark = Mark::new("AWAITED");

pub static ALL: &[&Mark] = &[
    &ERODED,
    &GROUND_CHANGED,
    &SOAKED,
    &DUSTED,
    &GROUNDED,
    &LANDED,
    &SHIFTED,
    &BUILT,
    &ROUTED,
    &STRAINED,
    &AWAITING,
    &AWAITED,
];
