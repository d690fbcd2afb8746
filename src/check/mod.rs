//! Whether this GPU computes what the CPU reference does, system by system.
//!
//! Each system has [trials](trials), in which both engines run a scene. It passes if they agree in
//! all of them, and if the reference shows that its own phases changed something in each.

mod form;
mod report;
#[cfg(test)]
mod tests;
mod trials;

use std::sync::Arc;

pub use form::Form;
pub use report::Report;
use trials::{TRIALS, Trial};

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine};
use crate::systems::{self, TICK};
use crate::world::Slots;
use crate::{Result, World};

/// Each comparison waits for the GPU several times, which is slow in some browsers.
const TICKS_BETWEEN_COMPARISONS: u64 = 20;

#[derive(Clone)]
pub struct Outcome {
    pub system: &'static str,
    /// The worlds that were run.
    pub trials: String,
    pub failure: Option<String>,
}

pub fn system_count() -> usize {
    systems::named().count()
}

/// Whether one of the phases at these `places` changes anything in the world's next tick.
fn acts(world: &World, slots: &Slots, places: &[usize]) -> Result<bool> {
    let after = |phases: usize| -> Result<World> {
        let needed = TICK[..phases].iter().copied().filter(|phase| (phase.is_needed)(slots));
        let mut engine = CpuEngine::with_slots(slots.clone(), world.try_clone()?);
        engine.run(&Vec::from_iter(needed), 1).and_then(|()| engine.read())
    };
    for &place in places {
        if after(place)?.difference(&after(place + 1)?).is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Gives what is wrong, if anything. `places` are those of the phases that are on trial.
async fn compare(
    (mut on_gpu, world): (Vec<(Form, GpuEngine)>, World),
    ticks: u64,
    places: &[usize],
) -> Result<Option<String>> {
    let (slots, mut has_acted) = (Slots::of_world(&world), false);
    let mut on_cpu = CpuEngine::new(world);
    // So that the kernels of all forms are compiled together.
    on_gpu.iter_mut().try_for_each(|(_, engine)| engine.prepare())?;
    for done in (0..ticks).step_by(TICKS_BETWEEN_COMPARISONS as usize) {
        let count = TICKS_BETWEEN_COMPARISONS.min(ticks - done);
        for (_, engine) in &mut on_gpu {
            engine.start(count, &[]).await?;
        }
        for _ in 0..count {
            has_acted = has_acted || acts(on_cpu.world(), &slots, places)?;
            on_cpu.step(1)?;
            // A page draws its frames on this thread.
            #[cfg(target_family = "wasm")]
            crate::browser::pause(0.0).await;
        }
        for (form, engine) in &mut on_gpu {
            if let Some(difference) = engine.download().await?.difference(on_cpu.world()) {
                return Ok(Some(format!("with {form}, {difference}")));
            }
        }
    }
    Ok((!has_acted).then(|| "the system did nothing, so this shows nothing".into()))
}

async fn judge(
    gpu: &Arc<Gpu>,
    (seed, forms): (u64, &[Form]),
    system: &'static str,
    places: &[usize],
) -> Result<Outcome> {
    let trials: Vec<&Trial> = TRIALS.iter().filter(|trial| trial.system == system).collect();
    let mut failure = trials.is_empty().then(|| "src/check/trials.rs has no trial of it".into());
    for trial in &trials {
        let world = trial.world(seed)?;
        let mut engines = Vec::new();
        for &form in forms {
            engines.push((form, form.load(gpu, &world).await?));
        }
        if let Some(wrong) = compare((engines, world), trial.ticks, places).await? {
            failure = Some(format!("{trial}: {}", wrong.trim_end()));
            break;
        }
    }
    let trials = trials.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    Ok(Outcome { system, trials, failure })
}

/// Tries every system, in the order of a tick. `tell` hears of each, and may stop it with an error.
pub async fn run(
    gpu: &Arc<Gpu>,
    seed: u64,
    forms: &[Form],
    mut tell: impl FnMut(&Outcome) -> Result<()>,
) -> Result<Report> {
    let mut outcomes = Vec::new();
    for (system, places) in systems::named() {
        let outcome = judge(gpu, (seed, forms), system, &places).await?;
        tell(&outcome)?;
        outcomes.push(outcome);
    }
    Ok(Report { adapter: gpu.info.clone(), forms: forms.into(), outcomes })
}
