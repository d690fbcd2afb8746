mod keeping;
mod momentum;
mod streams;

use crate::World;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::{drawn, gpu, is_asleep, is_conserved, surface, unevenness};

/// A pool of 300 by 40, with a ball of 50 across just above its middle.
fn ball_over_pool(material: &'static str) -> World {
    drawn([300, 150], |x, y| match y {
        110.. => "water",
        _ if (x - 150).pow(2) + (y - 80).pow(2) < 25 * 25 => material,
        _ => "empty",
    })
}

/// The world after every so many ticks, on the GPU.
fn frames(world: &World, ticks: u64) -> impl Iterator<Item = World> + use<> {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    std::iter::repeat_with(move || engine.step(ticks).and_then(|()| engine.read()).unwrap())
}

/// It sleeps within 3,000 ticks, with nothing lost and the water in `columns` level.
fn assert_settles(world: &World, columns: std::ops::Range<usize>) {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    engine.step(3000).unwrap();
    assert!(is_asleep(&engine));
    let end = engine.read().unwrap();
    assert!(end.balls.is_empty() && is_conserved(world, &end));
    assert!(unevenness(surface(&end, "water")[columns].to_vec()) <= 1);
}
