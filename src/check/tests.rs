//! That the check can fail, in each of its ways. tests/program has it pass.

use pollster::FutureExt;

use super::*;
use crate::testing::{gpu, picture};

const SAME: &str = "s./..";

fn places_of(system: &str) -> Vec<usize> {
    systems::named().find(|(name, _)| *name == system).unwrap().1
}

/// The CPU has one grain at the top left, and each form of the GPU's kernels has its own picture.
fn compared(on_gpu: [&str; 2], system: &str) -> Option<String> {
    let load =
        |(&form, rows): (&Form, _)| (form, form.load(&gpu(), &picture(rows)).block_on().unwrap());
    let engines = Vec::from_iter(Form::BOTH.iter().zip(on_gpu).map(load));
    assert!(engines.iter().map(|(_, it)| it.world.context.tuning.lists_tiles).eq([false, true]));
    compare((engines, picture(SAME)), 3, &places_of(system)).block_on().unwrap()
}

#[test]
fn a_difference_in_either_form_fails_with_its_tick_and_cell() {
    assert_eq!(compared([SAME; 2], "sweeps"), None);
    for (on_gpu, form) in [([".s/..", SAME], "small"), ([SAME, ".s/.."], "large")] {
        let failure = compared(on_gpu, "sweeps").unwrap();
        let parts = [form, "differ at tick 3", "cell 0,1"];
        assert!(parts.iter().all(|part| failure.contains(part)), "{failure}");
    }
}

#[test]
fn a_system_fails_if_only_others_did_anything() {
    for (system, _) in systems::named().filter(|(name, _)| *name != "sweeps") {
        assert!(compared([SAME; 2], system).unwrap().contains("did nothing"), "{system}");
    }
}

#[test]
fn a_system_without_a_trial_fails_and_only_the_tests_own_has_none() {
    let names: Vec<_> = systems::named().map(|(name, _)| name).collect();
    assert!(TRIALS.iter().all(|trial| names.contains(&trial.system)));
    let untried = names.iter().filter(|&&name| TRIALS.iter().all(|trial| trial.system != name));
    assert_eq!(Vec::from_iter(untried), [&"dye"], "add a trial to src/check/trials.rs");
    let outcome = judge(&gpu(), (1, Form::BOTH), "dye", &places_of("dye")).block_on().unwrap();
    assert!(outcome.failure.unwrap().contains("no trial"));
}

#[test]
fn every_system_acts_in_its_trials_whatever_the_seed() {
    for (trial, seed) in TRIALS.iter().flat_map(|trial| (1..=5).map(move |seed| (trial, seed))) {
        let (world, places) = (trial.world(seed).unwrap(), places_of(trial.system));
        let (slots, mut engine) = (Slots::of_world(&world), CpuEngine::new(world));
        let acts_next = |_| {
            let has_acted = acts(engine.world(), &slots, &places).unwrap();
            engine.step(1).map(|()| has_acted).unwrap()
        };
        // The other half of the ticks shows what came of it.
        assert!((0..trial.ticks / 2).any(acts_next), "{} in {trial}, seed {seed}", trial.system);
    }
}
