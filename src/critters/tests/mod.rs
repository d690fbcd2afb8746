mod rules;
mod scripts;
mod species;
mod watching;

use pollster::FutureExt;

use super::{Arena, GpuArena};
use crate::testing::gpu;

/// A game on both back ends, which must agree after every turn.
struct Both {
    gpu: GpuArena,
    cpu: Arena,
}

impl Both {
    fn new(arena: Arena) -> Self {
        Self {
            gpu: GpuArena::new(&gpu(), &arena).block_on().unwrap(),
            cpu: arena.on_cpu().unwrap(),
        }
    }

    fn leap(&mut self, turns: u64) -> &Arena {
        self.gpu.step(turns).block_on().unwrap();
        self.cpu.step(turns);
        let read = self.gpu.read().block_on().unwrap();
        assert_eq!(read.difference(&self.cpu), None);
        assert_eq!(read.hash(), self.cpu.hash());
        &self.cpu
    }

    fn play(&mut self, turns: u64) -> &Arena {
        (0..turns).for_each(|_| _ = self.leap(1));
        &self.cpu
    }
}
