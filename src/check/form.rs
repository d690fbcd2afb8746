//! The two forms that kernels come in.

use std::sync::Arc;

use crate::gpu::{Gpu, GpuEngine, Tuning};
use crate::world::Size;
use crate::{Result, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Small,
    Large,
}

impl Form {
    pub const BOTH: &[Self] = &[Self::Small, Self::Large];

    /// The one that a world of this size runs with.
    pub fn of(gpu: &Gpu, size: Size) -> Self {
        if gpu.tuning.for_world(size).lists_tiles { Self::Large } else { Self::Small }
    }

    /// An engine with this form, whatever the world's size.
    pub(super) async fn load(self, gpu: &Arc<Gpu>, world: &World) -> Result<GpuEngine> {
        let longest_small_side = if self == Self::Small { u32::MAX } else { 0 };
        let context = gpu.tuned(Tuning { longest_small_side, ..gpu.tuning });
        GpuEngine::in_context(gpu, &context, world).await
    }
}

impl std::fmt::Display for Form {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let worlds = if *self == Self::Small { "small" } else { "large" };
        write!(out, "the kernels for {worlds} worlds")
    }
}
