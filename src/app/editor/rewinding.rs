//! Stepping back, by running again from a keyframe of the [timeline](super::timeline).

use std::sync::Arc;

use super::gripping;
use super::timeline::Keyframe;
use super::work::Work;
use crate::Result;
use crate::engine::Engine;
use crate::gpu::GpuEngine;

/// So few ticks are run again without a keyframe on the way.
const SHORT_REPLAY: u64 = 12;

/// Takes `engine`, for which there have been so many `edits`, to the last moment of tick `goal`.
async fn replay(work: &Work, engine: &mut GpuEngine, edits: usize, goal: u64) -> Result<usize> {
    let run_until = async |engine: &mut GpuEngine, tick: u64| {
        engine.step_editing(tick - engine.world.view().tick(), &[]).await
    };
    let end = work.past.timeline.edits_until(goal);
    for (tick, edit) in (edits..end).map(|number| work.past.timeline.edit(number)) {
        run_until(engine, *tick).await?;
        engine.edit(edit)?;
    }
    run_until(engine, goal).await.map(|()| end)
}

/// Goes back as far as it can, up to `ticks`. Edits since then go too, and undo brings them back.
pub(super) async fn step_back(work: &mut Work, ticks: u64) -> Result<()> {
    work.finish_captures().await?;
    let earliest = work.past.timeline.earliest_tick().unwrap_or(work.world.tick());
    let goal = work.world.tick().saturating_sub(ticks).max(earliest);
    let Some(mut last) = work.past.timeline.keyframe_for(goal).filter(|_| goal < work.world.tick())
    else {
        work.notices.say("No earlier tick is kept");
        return Ok(());
    };
    let (mut engine, mut keyframes) =
        (GpuEngine::restore(work.world.gpu(), &last.snapshot).await?, Vec::new());
    // Keyframes that close in on the goal make the next steps back quick.
    while goal - last.tick() > SHORT_REPLAY {
        let edits = replay(work, &mut engine, last.edits, goal - (goal - last.tick()) / 4).await?;
        last = Keyframe { snapshot: Arc::new(engine.snapshot(Some(last.snapshot)).await?), edits };
        keyframes.push(last.clone());
    }
    let edits = replay(work, &mut engine, last.edits, goal).await?;

    if edits < work.past.timeline.edit_count() {
        // Steps back that follow each other are one change.
        if work.past.rewound != Some(work.world.revision) {
            let before = work.current().await?;
            work.past.history.record(before);
            work.notices.say("Stepped back past an edit, which undo brings back");
        }
        work.document.touch();
        work.past.rewound = Some(work.world.revision);
    }
    let is_undoable = work.past.rewound == Some(work.world.revision);
    work.past.timeline.truncate(goal, edits);
    keyframes.into_iter().for_each(|keyframe| work.past.timeline.keep(keyframe));
    work.swap_engine(engine).await?;
    work.document.curves.return_to(goal);
    // No pointer holds what was being dragged then.
    work.world.is_gripping = work.past.timeline.ends_gripping();
    gripping::release(work)?;
    work.past.rewound = is_undoable.then_some(work.world.revision);
    Ok(())
}
