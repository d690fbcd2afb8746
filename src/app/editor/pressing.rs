//! Clicking switches and holding buttons.

use super::gripping;
use super::live_world::LiveWorld;
use super::work::Work;
use crate::Result;
use crate::cpu::components::components;
use crate::materials::Id;
use crate::world::{Edit, Mask, Over, Point, Rect, shapes};

/// The cells of `id` that are joined to `at`. It reads more of the world only if they go on.
async fn patch(world: &LiveWorld, at: Point, id: Id) -> Result<Mask> {
    let mut reach = 32;
    loop {
        let region = world.read_rect(Rect::spanning(at, at).grown(reach)).await?;
        let (area, mut mask) = (region.area, Mask::new(region.area, world.size()));
        let is_alike: Vec<_> = region.cells.iter().map(|cell| cell.id() == id).collect();
        let start = (at.0 - area.left, at.1 - area.top);
        let mut patches = components(area.size(), &is_alike).into_iter();
        let patch = patches.find(|it| it.contains(&start)).unwrap_or_default();
        if patch.iter().all(|&(x, y)| (x - start.0).abs().max((y - start.1).abs()) < reach) {
            patch.into_iter().for_each(|(x, y)| mask.insert((x + area.left, y + area.top)));
            return Ok(mask);
        }
        reach *= 4;
    }
}

/// Works the switch or the button at `at`, and says whether there is one.
pub async fn press(work: &mut Work, at: Point) -> Result<bool> {
    let (view, materials, size) = (work.world.view(), work.world.materials(), work.world.size());
    if !view.grid.slots.may_contain(|it| it.electric.is_control()) {
        return Ok(false);
    }
    let cell = work.world.read_rect(Rect::spanning(at, at)).await?.get(at);
    let is_control = |&id: &Id| materials.get(id).electric.is_control();
    let Some(id) = cell.map(|cell| cell.id()).filter(is_control) else { return Ok(false) };
    let mask = patch(&work.world, at, id).await?;
    let down = materials.get(id).electric.pressed.unwrap_or(id);
    work.checkpoint().await?;
    work.edit(Edit::Paint { mask: mask.clone(), material: down, over: Over::Only(id) })?;
    work.world.controls.is_pressing = true;
    // A button on a body may be anywhere by then.
    let mask = if view.grid.slots.has_falls { shapes::rectangle(size.rect(), size) } else { mask };
    work.world.controls.release_later(&view, down, mask);
    Ok(true)
}

/// The pointer has gone up.
pub fn let_go(work: &mut Work) -> Result<()> {
    (work.world.held, work.world.controls.is_pressing) = (None, false);
    gripping::release(work)?;
    release_buttons(work)
}

pub(super) fn release_buttons(work: &mut Work) -> Result<()> {
    let (tick, materials) = (work.world.tick(), work.world.materials());
    let due = work.world.controls.take_due(tick);
    due.into_iter().try_for_each(|release| work.edit(release.edit(&materials)?))
}
