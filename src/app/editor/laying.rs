//! The edits that lay a small world into the open one, with its temperatures.

use super::live_world::LiveWorld;
use super::paint::Reach;
use crate::temperature::Temperature;
use crate::world::{Cell, Edit, Mask, Over, Rect, Warming};
use crate::{Error, Result, World};

/// The edits that lay the cells of `excerpt` that are not empty into `area`.
pub async fn laying(
    world: &LiveWorld,
    excerpt: &World,
    area: Rect,
    reach: &Reach,
) -> Result<Vec<Edit>> {
    let (materials, over, size) =
        (world.materials(), reach.over(&world.materials())?, world.size());
    let mut masks: Vec<Option<Mask>> = vec![None; excerpt.materials.all().len()];
    for (y, row) in area.rows().zip(excerpt.rows()) {
        for (x, cell) in area.columns().zip(row).filter(|(_, cell)| !cell.is_empty()) {
            masks[usize::from(cell.id())]
                .get_or_insert_with(|| Mask::new(area, size))
                .insert((x, y));
        }
    }
    let edit = |(id, mask)| {
        let name = &excerpt.materials.get(id).name;
        let missing =
            || Error::Invalid(format!("cannot paste: this world does not have the same `{name}`"));
        Ok(Edit::Paint {
            mask,
            material: materials.counterpart(&excerpt.materials, id).ok_or_else(missing)?,
            over,
        })
    };
    let paints = (0..).zip(masks).filter_map(|(id, mask)| Some((id, mask?))).map(edit);
    let mut edits = paints.collect::<Result<Vec<_>>>()?;
    let starts_warm = |id| materials.get(id).thermal.fresh() != Temperature::ROOM;
    let lays_heat = excerpt.has_heat() || edits.iter().flat_map(Edit::materials).any(starts_warm);
    // Where all is at room temperature, the area need not be read back.
    if lays_heat || world.view().grid.slots.has_heat {
        edits.extend(warming(world, excerpt, area, over, &edits).await?);
    }
    Ok(edits)
}

/// The edits that give what `paints` lay the temperatures of `excerpt`. They go bit by bit, up from
/// absolute zero, so there are few however many temperatures there are.
async fn warming(
    world: &LiveWorld,
    excerpt: &World,
    area: Rect,
    over: Over,
    paints: &[Edit],
) -> Result<Vec<Edit>> {
    let (old, blank) = (world.read_rect(area).await?, Mask::new(area, world.size()));
    let (mut wrong, mut bits) = (blank.clone(), vec![blank; u16::BITS as usize]);
    for paint in paints {
        let Edit::Paint { mask, material, .. } = paint else { continue };
        for at @ (x, y) in mask.points() {
            let Some(id) = old.get(at).map(Cell::id).filter(|&id| over.allows(id)) else {
                continue;
            };
            let fresh = old.materials.get(*material).thermal.fresh();
            let wanted = excerpt.temperature((x - area.left, y - area.top));
            if wanted != fresh || id == *material && wanted != old.temperature(at) {
                wrong.insert(at);
                let set = (0..).zip(&mut bits).filter(|(bit, _)| wanted.steps() >> bit & 1 == 1);
                set.for_each(|(_, mask)| mask.insert(at));
            }
        }
    }
    let steps = (0..).zip(bits).map(|(bit, mask)| (mask, Warming::By(1 << bit)));
    let all = [(wrong, Warming::To(Temperature::MIN))].into_iter().chain(steps);
    let needed = all.filter(|(mask, _)| mask.words().next().is_some());
    Ok(needed.map(|(mask, warming)| Edit::Warm { mask, warming, over: Over::Anything }).collect())
}
