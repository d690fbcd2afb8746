//! What a tick costs in dispatches.

use pollster::FutureExt;

use crate::engine::Engine;
use crate::gpu::tuning::Tuning;
use crate::gpu::{GpuEngine, GpuWorld};
use crate::testing::{Lockstep, count, fill, gpu, paint, rect, tuned};
use crate::{Materials, World};

/// The air has ten of its own, and waves have four. Any other system that needs more must save as
/// many elsewhere. The demo has those, and bodies too.
#[test]
fn a_tick_at_the_size_of_a_window_keeps_within_its_budget() {
    for (scene, budget) in [("dam", [24, 4]), ("demo", [92, 10]), ("everything", [100, 15])] {
        let world = World::scene(scene, 512, 288, 1, &Materials::default()).unwrap();
        let [all, indirect] = GpuEngine::new(&gpu(), &world).unwrap().dispatches().unwrap();
        assert!(all > 0 && all <= budget[0], "{scene} has {all} dispatches");
        assert!(indirect <= budget[1], "{scene} has {indirect} indirect ones");
    }
}

#[test]
fn a_full_hd_world_is_small_for_a_graphics_card() {
    let size = crate::world::Size::new(1920, 1080).unwrap();
    assert!(!Tuning::HARDWARE.for_world(size).lists_tiles);
}

fn is_resting(lockstep: &mut Lockstep) -> bool {
    gpu().flush().block_on().unwrap();
    lockstep.gpu.world.is_resting().unwrap()
}

/// As a small world and as a large one, once the host knows that it rests.
fn at_rest(world: &World) -> [Lockstep; 2] {
    [u32::MAX, 0].map(|longest_small_side| {
        let mut lockstep = tuned(world, Tuning { longest_small_side, ..gpu().tuning });
        lockstep.leap(41);
        assert!(is_resting(&mut lockstep));
        lockstep
    })
}

#[test]
fn a_world_at_rest_records_nothing_until_it_is_edited() {
    let mut world = World::new(200, 100).unwrap();
    fill(&mut world, "water", rect(0, 80, 200, 20));
    for mut lockstep in at_rest(&world) {
        // Any tick that ran would mark the wet tiles, which are woken behind the world's back.
        let GpuWorld { grid, clock, .. } = &lockstep.gpu.world;
        let (activity, all) = (grid.activity.clone(), grid.size.rect());
        gpu().record(|encoder| grid.wake(&gpu(), encoder, all, clock.now)).unwrap();
        let marks = || gpu().read::<u32>(&activity, activity.size() as usize / 4).block_on();
        let before = marks().unwrap();
        assert_eq!(lockstep.leap(101).tick, 142);
        assert!(marks().unwrap() == before);

        paint(&mut lockstep, "water", rect(90, 0, 10, 10));
        assert!(!is_resting(&mut lockstep));
        lockstep.step(40).unwrap();
        assert!(!is_resting(&mut lockstep));
        let end = lockstep.check(60);
        assert!(count(&end, "water") > 4000 && end.material_at(95, 5).is_none());
    }
}

/// It keeps its own mark fresh, and the grain is painted in the next tile.
#[test]
fn an_idle_geyser_still_works_after_a_rest() {
    let mut world = World::new(200, 100).unwrap();
    fill(&mut world, "geyser", rect(60, 99, 1, 1));
    for mut lockstep in at_rest(&world) {
        lockstep.leap(7);
        paint(&mut lockstep, "sand", rect(67, 99, 1, 1));
        assert!(lockstep.check(20).material_at(67, 99).is_none());
    }
}
