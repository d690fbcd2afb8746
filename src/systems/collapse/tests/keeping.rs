//! Bodies in saves, snapshots and resized worlds.

use pollster::FutureExt;

use super::*;
use crate::gpu::GpuEngine;
use crate::systems::collapse::body::State;
use crate::systems::collapse::buffers::{DISPLACED_BYTES, PAIR_BYTES, SLOTS_START, Slot};
use crate::systems::collapse::{HOLDS, Handling};
use crate::testing::{after, gpu, members, module_of, offsets};
use crate::world::Size;

/// A plank that flies and spins, and has just been pushed again.
fn in_mid_flight() -> Lockstep {
    let world = scene([150, 120], |x, y| {
        if (20..50).contains(&x) && (20..25).contains(&y) { "wood" } else { "empty" }
    });
    let mut lockstep = Lockstep::new(&world);
    lockstep.leap(1);
    shove(&mut lockstep, (22, 20), [1.0, -0.4]);
    let top = cells_of(&lockstep.leap(25), "wood")[0];
    shove(&mut lockstep, top, [0.1, 0.0]);
    lockstep
}

#[test]
fn a_flight_goes_on_after_a_save_an_undo_and_a_resize() {
    let mut lockstep = in_mid_flight();
    let midway = lockstep.leap(0);
    let snapshot = lockstep.gpu.snapshot(None).block_on().unwrap();
    let restored = GpuEngine::restore(&gpu(), &snapshot).block_on().unwrap().read().unwrap();
    let saved = World::from_bytes(&midway.to_bytes().unwrap()).unwrap();
    let end = lockstep.leap(30);
    assert!(body_of(&end, "wood").centre[0] > 85.0 && body_of(&end, "wood").spin > 0.02);
    for copy in [restored, snapshot.world().unwrap(), saved] {
        assert_eq!(copy.hash(), midway.hash());
        assert_eq!(Lockstep::new(&copy).leap(30).hash(), end.hash());
    }
    let wider = midway.resized(Size { width: 190, height: 130 }).unwrap();
    let moved = Vec::from_iter(cells_of(&end, "wood").into_iter().map(|(x, y)| (x + 20, y + 10)));
    assert_eq!(cells_of(&Lockstep::new(&wider).leap(30), "wood"), moved);

    let cropped = midway.resized(Size { width: 34, height: 120 }).unwrap();
    assert!(cropped.counts()["wood"] < 150);
    assert_eq!(Lockstep::new(&cropped).check(40).counts(), cropped.counts());
}

#[test]
fn switching_collapse_off_ends_a_flight() {
    let mut lockstep = in_mid_flight();
    let midway = lockstep.leap(0);
    lockstep.edit(&Edit::Switch(crate::world::Setting::Collapse, false)).unwrap();
    assert!(lockstep.leap(10).cells == midway.cells);
    lockstep.edit(&Edit::Switch(crate::world::Setting::Collapse, true)).unwrap();
    assert_eq!(body_of(&lockstep.check(10), "wood").velocity[0], 0.0);
}

#[test]
fn no_hand_holds_a_body_that_was_saved_in_one() {
    let mut world = in_mid_flight().leap(0);
    Handling::Grab(cells_of(&world, "wood")[0]).apply(&mut world);
    let saved = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert!(body_of(&after(&world, 150), "wood").centre[1] < 60.0);
    assert!(body_of(&after(&saved, 150), "wood").centre[1] > 100.0);
}

#[test]
fn a_save_that_counted_its_falls_opens_whole_and_goes_on_falling() {
    let mut world =
        scene([64, 60], |x, y| if x % 4 < 3 && (5..9).contains(&y) { "wood" } else { "empty" });
    cells_of(&world, "wood")
        .into_iter()
        .for_each(|at| world.set_value(&HOLDS, at, at.0 as u16 / 4));
    let saved = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_eq!(saved.hash(), world.hash());
    let end = Lockstep::new(&saved).check(70);
    assert!(end.bodies.len() == 16 && extent(&end, "wood")[1] == (56..=59));
}

#[test]
fn the_host_has_the_layouts_of_the_shaders() {
    let module = module_of("find_contacts");
    let state = offsets!(State: size pivot at centre position rest_position velocity mass
        placed_angle angle rest_angle spin gyration calm surroundings impact grip hand);
    assert_eq!(members(&module, "Body").0, state);
    assert_eq!(members(&module, "Record").0[1..3], offsets!(State: kick flags));
    let slot = offsets!(Slot: records work body_of_block last_displaced);
    assert_eq!(members(&module, "Slot"), (slot, size_of::<Slot>()));
    assert_eq!(members(&module, "Bodies").0.last().unwrap().1, SLOTS_START);
    assert_eq!(members(&module, "Pair").1 as u64, PAIR_BYTES);
    assert_eq!(members(&module_of("seek_room"), "Displaced").1 as u64, DISPLACED_BYTES);
}
