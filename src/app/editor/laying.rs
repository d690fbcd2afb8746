//! The edits that lay a small world into the open one.

use super::live_world::LiveWorld;
use super::paint::Reach;
use crate::world::{Edit, Paste, Rect};
use crate::{Result, World};

/// The edits that lay the cells of `excerpt` that are not empty into `area`, with their fields.
pub async fn laying(
    world: &LiveWorld,
    excerpt: &World,
    area: Rect,
    reach: &Reach,
) -> Result<Vec<Edit>> {
    let (over, grid) = (reach.over(&world.materials())?, world.view().grid);
    let paste = Paste { excerpt, area, over, size: world.size(), slots: &grid.slots };
    let mut edits = paste.edits()?;
    let fields = paste.carried_fields(&edits);
    // Where no field has values, the area need not be read back.
    if !fields.is_empty() {
        let old = world.read_rect(area).await?;
        let corrections = fields.iter().flat_map(|it| paste.corrections(it, &edits, &old));
        edits.extend(corrections.collect::<Vec<_>>());
    }
    Ok(edits)
}
