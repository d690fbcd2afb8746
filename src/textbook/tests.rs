//! The benchmark's baseline.

use pollster::FutureExt;
use proptest::prelude::*;

use super::{CpuTextbook, GpuTextbook};
use crate::engine::Engine;
use crate::testing::{CLASSIC, cases, fill, gpu, random_world, rect};
use crate::{Materials, World};

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_textbook_rule_agrees(width in 1u32..150, height in 1u32..150, seed: u64) {
        let world = random_world([width, height], &Materials::default(), CLASSIC, seed);
        let mut on_gpu = GpuTextbook::new(&gpu(), &world).block_on().unwrap();
        let mut on_cpu = CpuTextbook(world.clone());
        for _ in 0..20 {
            on_gpu.step(1).and(on_cpu.step(1)).unwrap();
            prop_assert_eq!(on_gpu.read().unwrap().difference(&on_cpu.0), None);
        }
        prop_assert_eq!(on_cpu.0.counts(), world.counts());
        prop_assert!(width < 8 || height < 8 || on_cpu.0.cells != world.cells);
    }
}

#[test]
fn the_textbook_rule_makes_stripes_of_a_falling_slab() {
    let mut textbook = CpuTextbook(World::new(211, 180).unwrap());
    fill(&mut textbook.0, "sand", rect(5, 3, 200, 100));
    textbook.step(64).unwrap();
    let column: Vec<_> = (0..180).map(|y| textbook.0.material_at(100, y).is_some()).collect();
    assert!(column.chunk_by(|a, b| a == b).count() > 20);
}
