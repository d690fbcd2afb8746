//! The engine records into the caller's encoder, and neither submits nor waits.

use sandsweep::wgpu_30::{Context, GpuWorld, Readback, Renderer, WorldView};
use sandsweep::{Edits, Error, Materials, Shape, World};

use crate::host::{HOST, Lockstep, assert_same, encoder, on_gpu, record, run, take};
use crate::worlds::{CLASSIC, count, picture, random_world};

#[test]
fn edits_ticks_and_questions_keep_their_order_within_one_encoder_and_across_several() {
    let world = random_world([150, 100], &Materials::default(), CLASSIC, 9);
    let [sand, water] = ["sand", "water"].map(|name| world.materials().handle(name).unwrap());
    let Lockstep { mut gpu, mut cpu } = Lockstep::new(&world);
    let (mut encoders, mut questions) = ([encoder(), encoder()], Vec::new());
    for round in 0..12 {
        let (encoder, ticks) = (&mut encoders[round as usize / 6], [1, 0, 70][round as usize % 3]);
        let mut edits = Edits::new();
        edits.paint(Shape::circle((12 * round, 30), 9), if round < 8 { sand } else { water });
        edits.launch([75.0, 5.0], [f64::from(round - 6), -1.0], sand);
        gpu.edit(encoder, &edits).and(gpu.step(encoder, ticks)).unwrap();
        cpu.edit(&edits).and(cpu.step(ticks.into())).unwrap();
        questions.push((
            gpu.read(encoder).unwrap(),
            [gpu.counts(encoder).unwrap(), gpu.in_flight(encoder).unwrap()],
            cpu.read().unwrap(),
        ));
    }
    // Nothing has run yet, however often the device is polled or the queue flushed.
    run(encoder());
    assert!(questions.iter_mut().all(|(world, ..)| world.try_take().unwrap().is_none()));
    encoders.into_iter().for_each(run);
    for (world, counts, reference) in &mut questions {
        assert_same(&take(world), reference);
        assert_eq!(counts.each_mut().map(take), [reference.counts(), reference.in_flight()]);
        assert!(matches!(world.try_take(), Err(Error::Invalid(_))));
    }
    assert!(count(&questions[11].2, "water") > 0 && questions[1].2.in_flight()["sand"] > 0);
}

#[test]
fn a_question_or_a_world_may_be_dropped_before_its_encoder_is_submitted() {
    let (world, mut encoder) = (on_gpu(&picture("s.")), encoder());
    drop(world.read(&mut encoder).unwrap());
    let mut kept = world.read(&mut encoder).unwrap();
    drop(world);
    run(encoder);
    assert_eq!(take(&mut kept).to_text(), "s.\n");
}

#[test]
fn launches_stop_at_the_limit_of_balls() {
    let world = World::new(64, 64).unwrap();
    let (mut lockstep, mut edits) = (Lockstep::new(&world), Edits::new());
    let sand = world.materials().handle("sand").unwrap();
    (0..600_000).for_each(|n| _ = edits.launch([f64::from(n % 64), 9.0], [0.0; 2], sand));
    (0..2).for_each(|_| lockstep.edit(&edits));
    assert_eq!(lockstep.leap(1).ball_count(), 1 << 20);
}

#[test]
fn a_device_or_a_world_that_will_not_do_is_an_error() {
    let too_large = GpuWorld::new(&HOST.context, &World::new(32768, 16384).unwrap());
    assert!(matches!(too_large, Err(Error::TooLarge(_))));
    let required_limits = wgpu::Limits::downlevel_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(HOST.adapter.request_device(&descriptor)).unwrap();
    let refusal = Context::new(&device, &queue).unwrap_err().to_string();
    assert!(refusal.contains("max_storage_buffers_per_shader_stage"), "{refusal}");
}

/// A game engine may keep these wherever it keeps its resources.
const _: fn() = || {
    fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}
    is_shareable::<(Context, GpuWorld, WorldView, Renderer, Readback<World>)>();
};

#[test]
fn preparing_for_edits_makes_none_of_them() {
    let world = random_world([70, 70], &Materials::default(), CLASSIC, 2);
    let (mut lockstep, mut edits) = (Lockstep::new(&world), Edits::new());
    let water = world.materials().handle("water").unwrap();
    edits.paint(Shape::circle((30, 30), 9), water).launch([5.0; 2], [1.0; 2], water);
    record(|encoder| lockstep.gpu.prepare(encoder, &edits));
    assert_eq!(count(&lockstep.check(5), "water"), 0);
    lockstep.edit(&edits);
    assert!(count(&lockstep.check(5), "water") > 250);
}
