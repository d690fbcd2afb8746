use pollster::FutureExt;

use crate::gpu::GpuEngine;
use crate::testing::{Lockstep, gpu};
use crate::{Materials, World};

#[test]
fn a_restored_snapshot_goes_on_exactly() {
    let world = World::scene("volcano", 400, 1400, 1, &Materials::default()).unwrap();
    let mut lockstep = Lockstep::new(&world);
    let middle =
        std::iter::repeat_with(|| lockstep.leap(20)).take(40).find(|it| !it.balls.is_empty());
    let snapshot = lockstep.gpu.snapshot(None).block_on().unwrap();
    assert_eq!(snapshot.world().unwrap().hash(), middle.unwrap().hash());
    lockstep.gpu = GpuEngine::restore(&gpu(), &snapshot).block_on().unwrap();
    lockstep.check(10);
}
