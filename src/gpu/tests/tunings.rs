//! However the work is cut up, the cells are the same.

use pollster::FutureExt;

use crate::engine::Engine;
use crate::gpu::grid::{WORD_BYTES, word_count};
use crate::gpu::tuning::Tuning;
use crate::gpu::{GpuEngine, tally};
use crate::testing::{CLASSIC, count, fill, gpu, random_table, random_world, rect, tuned};
use crate::world::Size;
use crate::{Materials, World};

fn everything(sides: [u32; 2], seed: u64) -> World {
    let materials = Materials::default();
    random_world(sides, &materials, &materials.names().collect::<Vec<_>>(), seed)
}

/// That of the other kind of adapter, with its workgroups in another order.
fn other_tuning() -> Tuning {
    let other = if gpu().is_software() { Tuning::HARDWARE } else { Tuning::SOFTWARE };
    Tuning { shuffles_workgroups: true, ..other }
}

/// Runs any world as only a huge one runs otherwise: with lists, with a buffer for each layer, and
/// in dispatches so narrow that most have idle workgroups.
fn as_if_huge(tuning: Tuning) -> Tuning {
    Tuning { longest_small_side: 0, bundle_bytes: 0, dispatch_width: 2, ..tuning }
}

#[test]
fn a_workgroup_past_the_end_of_its_list_changes_nothing() {
    // At this width, the index of a word of no tile wraps round into the top band.
    let mut world = World::new(129, 64).unwrap();
    fill(&mut world, "glass", rect(0, 0, 20, 3));
    for x in [30, 70, 128] {
        fill(&mut world, "glass", rect(x, 49, 1, 3));
    }
    world.set_collapse(true);
    assert_eq!(count(&tuned(&world, as_if_huge(other_tuning())).check(70), "shards"), 60);

    let mut world = everything([129, 96], 6);
    world.set_collapse(true);
    assert!(tuned(&world, as_if_huge(other_tuning())).check(50).cells != world.cells);
}

#[test]
fn the_other_kind_of_adapter_agrees_with_its_workgroups_shuffled() {
    let tables = [random_table(9, false, 2), random_table(12, true, 4)];
    let built_in = Materials::default().names().count();
    for (seed, sides) in (0..).zip([[97, 65], [64, 64], [33, 129], [200, 31], [129, 96]]) {
        let own = tables.iter().map(|table| {
            random_world(sides, table, &table.names().skip(built_in).collect::<Vec<_>>(), seed)
        });
        let classic = random_world(sides, &Materials::default(), CLASSIC, seed);
        for world in own.chain([classic, everything(sides, seed)]) {
            for tuning in [other_tuning(), as_if_huge(other_tuning())] {
                assert!(tuned(&world, tuning).check(50).cells != world.cells);
            }
        }
    }
}

/// Particles cross from one stretch of the carry to the next, and a relay has long legs.
#[test]
fn tall_and_wide_worlds_agree_with_their_workgroups_shuffled() {
    for (seed, sides) in (0..).zip([[70, 1100], [1100, 70], [130, 513]]) {
        let world = everything(sides, seed);
        for tuning in [other_tuning(), as_if_huge(other_tuning())] {
            assert!(tuned(&world, tuning).check(20).cells != world.cells);
        }
    }
}

#[test]
fn wide_loads_and_copies_of_uniforms_change_no_cell() {
    let world = everything([200, 100], 5);
    let plain = Tuning { wide_loads: false, copies_uniforms: false, ..gpu().tuning };
    for tuning in [plain, Tuning { copies_uniforms: true, ..gpu().tuning }] {
        assert!(tuned(&world, tuning).check(30).cells != world.cells);
    }
}

#[test]
fn ticks_agree_when_they_are_split_over_submissions() {
    let classic = random_world([130, 70], &Materials::default(), CLASSIC, 1);
    // Three ticks at a time, and then each tick in parts.
    for (world, cells_per_submission) in
        [(&classic, 3 * 130 * 70), (&classic, 1), (&everything([130, 70], 2), 1)]
    {
        let mut lockstep = tuned(world, Tuning { cells_per_submission, ..gpu().tuning });
        assert!(lockstep.leap(20).cells != world.cells);
        assert_eq!(lockstep.leap(1).tick, world.tick + 21);
    }
}

#[test]
fn a_tick_that_is_over_budget_is_a_handful_of_submissions() {
    let world = World::scene("dam", 130, 70, 1, &Materials::default()).unwrap();
    // On the shared one, this thread might be the one to rehearse another test's kernels.
    let gpu = std::sync::Arc::new(gpu().with_no_kernels());
    let mut engine = GpuEngine::new(&gpu, &world).unwrap();
    engine.world.context.tuning.cells_per_submission = 1;
    engine.step(1).unwrap();
    let before = tally::SUBMISSIONS.get();
    engine.step(1).unwrap();
    let submissions = tally::SUBMISSIONS.get() - before;
    assert!((2..=6).contains(&submissions), "{submissions}");
    assert!(engine.world.calls().count() > 6);
}

#[test]
fn a_world_crosses_whole_in_several_pieces() {
    let world = everything([90, 230], 3);
    // One band a piece, and three with a short last piece.
    for transfer_bytes in [16, 3 * 90 * WORD_BYTES] {
        let mut lockstep = tuned(&world, Tuning { transfer_bytes, ..gpu().tuning });
        assert_eq!(lockstep.read().unwrap().hash(), world.hash());
        lockstep.leap(5);
    }
    let numbers: Vec<u32> = (0..gpu().tuning.transfer_bytes as u32 / 2 + 5).collect();
    let buffer = gpu().storage_filled("numbers", &numbers).block_on().unwrap();
    assert!(gpu().read::<u32>(&buffer, numbers.len()).block_on().unwrap() == numbers);
}

#[test]
fn the_largest_world_fits_the_default_limits() {
    let largest_buffer = word_count(Size::new(16384, 16384).unwrap()) * WORD_BYTES;
    assert!(largest_buffer <= wgpu::Limits::default().max_storage_buffer_binding_size);
}
