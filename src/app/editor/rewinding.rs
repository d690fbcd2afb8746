//! Stepping back, by running again from a keyframe of the [timeline](super::timeline).

use std::sync::Arc;

use super::Editor;
use super::timeline::Keyframe;
use crate::Result;
use crate::engine::Engine;
use crate::gpu::GpuEngine;

/// So few ticks are run again without a keyframe on the way.
const SHORT_REPLAY: u64 = 12;

impl Editor {
    /// Takes `engine`, for which there have been so many `edits`, to the last moment of tick `goal`.
    async fn replay(&self, engine: &mut GpuEngine, edits: usize, goal: u64) -> Result<usize> {
        let run_until = async |engine: &mut GpuEngine, tick: u64| {
            let ticks = tick - engine.world.view().tick();
            if ticks > 0 {
                engine.prepare()?;
                self.gpu.finish_compiling().await;
                engine.step_editing(ticks, &[]).await?;
            }
            Result::<()>::Ok(())
        };
        let end = self.timeline.edits_until(goal);
        for (tick, edit) in (edits..end).map(|number| self.timeline.edit(number)) {
            run_until(engine, *tick).await?;
            engine.edit(edit)?;
        }
        run_until(engine, goal).await.map(|()| end)
    }

    /// Goes back as far as it can, up to `ticks`. Edits since then go too, and undo brings them back.
    pub async fn step_back(&mut self, ticks: u64) -> Result<()> {
        self.finish_captures().await?;
        let earliest = self.timeline.earliest_tick().unwrap_or(self.tick());
        let goal = self.tick().saturating_sub(ticks).max(earliest);
        let Some(mut last) = self.timeline.keyframe_for(goal).filter(|_| goal < self.tick()) else {
            self.notices.say("No earlier tick is kept");
            return Ok(());
        };
        let (mut engine, mut keyframes) =
            (GpuEngine::restore(&self.gpu, &last.snapshot).await?, Vec::new());
        // Keyframes that close in on the goal make the next steps back quick.
        while goal - last.tick() > SHORT_REPLAY {
            let edits =
                self.replay(&mut engine, last.edits, goal - (goal - last.tick()) / 4).await?;
            last =
                Keyframe { snapshot: Arc::new(engine.snapshot(Some(last.snapshot)).await?), edits };
            keyframes.push(last.clone());
        }
        let edits = self.replay(&mut engine, last.edits, goal).await?;

        if edits < self.timeline.edit_count() {
            // Steps back that follow each other are one change.
            if self.rewound != Some(self.revision) {
                let before = self.current().await?;
                self.history.record(before);
                self.notices.say("Stepped back past an edit, which undo brings back");
            }
            self.document.touch();
            self.rewound = Some(self.revision);
        }
        let is_undoable = self.rewound == Some(self.revision);
        self.timeline.truncate(goal, edits);
        keyframes.into_iter().for_each(|keyframe| self.timeline.keep(keyframe));
        self.swap_engine(engine).await?;
        self.rewound = is_undoable.then_some(self.revision);
        self.update_close_up().await
    }
}
