//! Painting: solid, scattered, or poured a little every tick.

use rand::RngExt;

use super::paint::{Held, Paint, Reach};
use super::work::Work;
use crate::Result;
use crate::gpu::Submission;
use crate::materials::{EMPTY, Id};
use crate::world::shapes::{self, Tip};
use crate::world::{Edit, Mask, Over, Point, Rect};

/// Each fuel takes a copy of the mask. The copies of one batch cover at most so many cells.
const CELLS_PER_BATCH: usize = 1 << 26;

/// The columns of one stream of liquid.
const WIDEST_POUR: i32 = 12;

/// A brush that fills only empty cells still lights what its material would light.
fn light(work: &mut Work, mask: &Mask, flame: Id) -> Result<()> {
    let view = work.world.view();
    let fuels = view.materials().lit_by(flame, view.grid.slots.ids.iter().skip(1).copied());
    let edit = |&(fuel, material): &_| Edit::Paint {
        mask: mask.clone(),
        material,
        over: Over::Only(fuel),
    };
    let batch = CELLS_PER_BATCH / mask.bounds().size().cells().max(1);
    fuels.chunks(batch.max(1)).try_for_each(|fuels| work.edit_all(fuels.iter().map(edit).collect()))
}

pub fn paint(work: &mut Work, mask: Mask, paint: &Paint) -> Result<()> {
    let materials = work.world.materials();
    let material = paint.material.as_ref().map_or(Ok(EMPTY), |name| materials.id(name))?;
    if paint.reach == Reach::Empty {
        light(work, &mask, material)?;
    }
    work.edit(Edit::Paint { mask, material, over: paint.reach.over(&materials)? })
}

pub fn stroke(work: &mut Work, (from, to): (Point, Point), tip: Tip, with: &Paint) -> Result<()> {
    paint(work, shapes::stroke(from, to, tip, work.world.size()), with)
}

/// Empties `area`, as a step of undo.
pub async fn erase(work: &mut Work, area: Rect) -> Result<()> {
    work.checkpoint().await?;
    let mask = shapes::rectangle(area, work.world.size());
    paint(work, mask, &Paint { material: None, reach: Reach::Anything })
}

/// So many random cells of a stroke.
pub fn scattered(work: &mut Work, (from, to): (Point, Point), tip: Tip, grains: f64) -> Mask {
    let mut mask = Mask::new(Rect::spanning(from, to).grown(tip.radius), work.world.size());
    let mut left = grains.min(1e6) as u32 + u32::from(work.random.random_bool(grains.fract()));
    while left > 0 {
        let [dx, dy] = [(); 2].map(|()| work.random.random_range(-tip.radius..=tip.radius));
        if dy.abs() <= tip.reach(dx) {
            let along: f64 = work.random.random();
            let between = |a: i32, b: i32| a + (f64::from(b - a) * along).round() as i32;
            mask.insert((between(from.0, to.0) + dx, between(from.1, to.1) + dy));
            left -= 1;
        }
    }
    mask
}

/// Where a liquid pours from: so many columns, which it fills as fast as they fall. They are parted
/// into streams that are narrow enough for [waves](crate::systems::waves) to take in at the foot.
fn streams(work: &Work, (x, y): Point, tip: Tip, columns: f64) -> Mask {
    let count = (columns / f64::from(WIDEST_POUR)).ceil() as i32;
    let width = (columns / f64::from(count)).round() as i32;
    let mut mask = Mask::new(Rect::spanning((x, y), (x, y)).grown(tip.radius), work.world.size());
    for middle in (0..count).map(|n| (2 * n + 1 - count) * tip.radius / count) {
        let reach = tip.reach(tip.radius.min(middle.abs() + width / 2));
        let stream =
            Rect::sized((x + middle - width / 2, y - reach), (width as u32, 2 * reach as u32 + 1));
        stream.points().for_each(|at| mask.insert(at));
    }
    mask
}

/// Submits ticks, during which a brush that is held down goes on painting.
pub(super) async fn start_ticks(work: &mut Work, ticks: u64) -> Result<Submission> {
    let Some(Held { at, tip, paint }) = work.world.held.clone() else {
        return work.world.engine.start(ticks, &[]).await;
    };
    let materials = work.world.materials();
    let Some(material) = paint.material.as_ref().and_then(|name| materials.find(name, "")) else {
        let submission = work.world.engine.start(ticks, &[]).await?;
        // An eraser takes what has run into it.
        if paint.material.is_none() {
            stroke(work, (at, at), tip, &paint)?;
        }
        return Ok(submission);
    };
    let grains = materials.get(material).poured_per_tick(tip.radius);
    let over = paint.reach.over(&materials)?;
    if paint.reach == Reach::Empty {
        let sparks = scattered(work, (at, at), tip, grains);
        light(work, &sparks, material)?;
    }
    let streams = materials.get(material).is_liquid().then(|| streams(work, at, tip, grains));
    let mut mask = || streams.clone().unwrap_or_else(|| scattered(work, (at, at), tip, grains));
    let pour = |_| Edit::Paint { mask: mask(), material, over };
    let edits = (0..ticks).map(pour).collect();
    work.start_editing(edits).await
}
