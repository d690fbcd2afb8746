//! The kernels that have been compiled for a device, and compiling them all ahead of time.

use std::collections::HashMap;
use std::sync::Arc;

use super::context::{Context, lock};
use super::kernel::Program;
use super::pipeline::Pipeline;
#[cfg(feature = "app")]
use super::pipeline::{Call, Groups};
use super::tuning::Tuning;
use crate::Result;

/// Live-reloading species makes new kernels without end, so their cache starts afresh at this size.
#[cfg(feature = "app")]
const CACHED_KERNELS: usize = 256;

#[derive(Default)]
pub struct KernelCache {
    programs: HashMap<(Program, Tuning), Arc<Pipeline>>,
    /// How many of all programs have been rehearsed.
    #[cfg(feature = "wgpu-30")]
    rehearsed: usize,
    /// By the hash of source and entry point.
    #[cfg(feature = "app")]
    others: HashMap<u128, Arc<Pipeline>>,
}

impl Context {
    pub(super) fn program(&self, program: Program) -> Result<Arc<Pipeline>> {
        let key = (program, self.tuning);
        if let Some(kernel) = lock(&self.kernels).programs.get(&key) {
            return Ok(kernel.clone());
        }
        let kernel = self.pipeline(&program.source(self.tuning)?, &program.entry_point())?;
        lock(&self.kernels).programs.insert(key, kernel.clone());
        Ok(kernel)
    }

    /// Whether no edit and no world can make this wait for the compiler any more.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn is_compiled(&self) -> bool {
        lock(&self.kernels).rehearsed == Program::all().len()
    }

    #[cfg(all(test, feature = "app"))]
    pub(super) fn kernel_count(&self) -> usize {
        let cache = lock(&self.kernels);
        cache.programs.len() + cache.others.len()
    }

    /// One step toward [`Self::is_compiled`].
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn compile_next(&self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        let done = lock(&self.kernels).rehearsed;
        if let Some(&program) = Program::all().get(done) {
            self.program(program)?.rehearse(self, encoder)?;
            let rehearsed = &mut lock(&self.kernels).rehearsed;
            *rehearsed = (done + 1).max(*rehearsed);
        }
        Ok(())
    }

    /// Compiles an entry point, or finds it compiled, and binds it to those of `buffers` it names.
    #[cfg(feature = "app")]
    pub(crate) fn call(
        &self,
        wgsl: &str,
        entry_point: &str,
        buffers: &[(&str, &wgpu::Buffer)],
        groups: Groups,
    ) -> Result<Call> {
        let key = xxhash_rust::xxh3::xxh3_128(format!("{entry_point} {wgsl}").as_bytes());
        let known = lock(&self.kernels).others.get(&key).cloned();
        let kernel = known.map_or_else(|| self.pipeline(wgsl, entry_point), Ok)?;
        let cache = &mut lock(&self.kernels).others;
        if cache.len() == CACHED_KERNELS {
            cache.clear();
        }
        cache.insert(key, kernel.clone());
        Ok(kernel.call(self, buffers, &[], groups))
    }
}
