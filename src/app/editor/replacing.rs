//! Changes to the whole world at once: opening, undoing and resizing.

use super::document::Document;
use super::history::{Checkpoint, HistoryStep};
use super::note::Note;
use super::shelf::Shelf;
use super::work::Work;
use crate::app::theme;
use crate::gpu::{GpuEngine, Snapshot};
use crate::instruments::Instruments;
use crate::world::{Edit, Parameters, Size};
use crate::{Result, World};

/// An engine for a snapshot, under the table that its document has been given since, if that fits.
async fn revive(work: &Work, snapshot: &Snapshot, document: &Document) -> Result<GpuEngine> {
    let own = snapshot.materials();
    if let Some(table) = document.table.as_ref().filter(|it| it.source() != own.source()) {
        let mut world = snapshot.world()?;
        if world.remap(&table.over_base_of(own)).is_ok() {
            return GpuEngine::load(work.world.gpu(), &world).await;
        }
    }
    GpuEngine::restore(work.world.gpu(), snapshot).await
}

/// Another world is about to take the place of the one that `last` shows.
async fn leave(work: &mut Work, last: &Checkpoint) {
    if work.autosaver.is_behind(&work.document, work.world.revision) {
        work.autosaver.start(last.clone(), work.world.revision).await;
    }
}

/// The open world `is_discarded` if the user has been asked, and has given up its changes.
pub(super) async fn open(
    work: &mut Work,
    world: World,
    note: Note,
    is_discarded: bool,
) -> Result<()> {
    let mut engine = GpuEngine::load(work.world.gpu(), &world).await?;
    drop(world);
    let (before, beginning) =
        (work.current().await?, engine.snapshot(Some(work.past.latest.clone())).await?.into());
    if is_discarded && work.document.is_touched {
        let mut last = before.clone();
        last.document.is_discarded = true;
        work.autosaver.start(last, work.world.revision).await;
    } else {
        leave(work, &before).await;
    }
    work.past.history.record(before);
    work.install(engine).await?;
    work.autosaver.release_slots(|slot| !work.past.history.has_slot(slot));
    let note = work.autosaver.find_slot(note).await;
    (work.document, work.past.latest) = (Document::new(note, &beginning), beginning);
    work.past.timeline.return_to(&work.past.latest);
    work.generation += 1;
    Ok(())
}

/// Undoes and redoes, restores only where that ends, and tells the user how far it went. Gives
/// false if there was no step to take.
pub(super) async fn step_history(work: &mut Work, steps: &[HistoryStep]) -> Result<bool> {
    let (verb, done) = match steps.last() {
        Some(HistoryStep::Undo) => ("undo", "Undone"),
        _ => ("redo", "Redone"),
    };
    super::gripping::release(work)?;
    let (here, mut history) = (work.current().await?, work.past.history.clone());
    let Some(goal) = history.take_steps(steps, here.clone()) else {
        work.notices.say(format!("Nothing to {verb}"));
        return Ok(false);
    };
    let engine = revive(work, &goal.snapshot, &goal.document).await?;
    let (from, to) = (here.snapshot.parameters.tick, goal.snapshot.parameters.tick);
    let is_same_world = goal.document.is_same_as(&here.document);
    work.notices.say(match from.abs_diff(to) {
        _ if !is_same_world => format!("{done}: this is {} again", goal.document.title),
        0 => done.to_owned(),
        ticks => {
            let (plural, way) =
                (if ticks == 1 { "" } else { "s" }, if to < from { "back" } else { "forward" });
            format!("{done}: {} tick{plural} {way}", theme::count(ticks))
        }
    });
    if !is_same_world {
        leave(work, &here).await;
    }
    work.swap_engine(engine).await?;
    (work.past.history, work.past.latest, work.document) = (history, goal.snapshot, goal.document);
    work.document.curves.return_to(to);
    if work.past.latest.materials().source() == work.world.materials().source() {
        work.past.timeline.return_to(&work.past.latest);
    } else {
        work.past.timeline.clear();
    }
    Ok(true)
}

async fn replace_with(work: &mut Work, engine: GpuEngine) -> Result<()> {
    work.checkpoint().await?;
    work.install(engine).await
}

/// The instruments stay as they are now, so that an experiment can be run again. A world that has
/// been cleared of them gets its own back.
fn instruments_for_restart(now: &Parameters, start: &Parameters) -> Instruments {
    let kept = if now.instruments == Default::default() {
        Instruments::clone(&start.instruments)
    } else if now.size == start.size {
        Instruments::clone(&now.instruments)
    } else {
        now.instruments.moved(now.size.shift_into(start.size), start.size)
    };
    Instruments { stopwatch: start.instruments.stopwatch, ..kept }
}

pub async fn restart(work: &mut Work) -> Result<()> {
    let was = work.document.clone();
    let (mut engine, tick) =
        (revive(work, &was.beginning, &was).await?, was.beginning.parameters.tick);
    let instruments =
        instruments_for_restart(&work.world.view().parameters, &was.beginning.parameters);
    engine.edit_all(&[Edit::Instruments(instruments.into())])?;
    replace_with(work, engine).await?;
    if !was.is_touched {
        work.document = was;
    }
    work.document.curves.return_to(tick);
    Ok(())
}

/// Removes cells, balls, stars and instruments.
pub async fn clear(work: &mut Work) -> Result<()> {
    let parameters = work.world.view().parameters;
    let mut world = parameters.empty_world(&work.world.materials())?;
    world.sky.stars.clear();
    world.instruments = Default::default();
    let engine = GpuEngine::load(work.world.gpu(), &world).await?;
    // Whoever clears a restored world begins another, which must not take its autosave.
    if std::mem::take(&mut work.document.has_earlier_work) && work.document.is_unsaved {
        let last = work.current().await?;
        leave(work, &last).await;
        work.document.slot = Shelf::new_name();
    }
    replace_with(work, engine).await
}

pub async fn resize(work: &mut Work, size: Size) -> Result<()> {
    work.world.gpu().check_fits(size)?;
    let world = work.snapshot().await?.world()?.resized(size)?;
    replace_with(work, GpuEngine::load(work.world.gpu(), &world).await?).await
}
