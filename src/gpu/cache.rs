//! The kernels of a device, and which of them are wanted but not yet compiled.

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
    /// Those that have been bound since all were last ready, in that order.
    asked: Vec<Arc<Pipeline>>,
    /// How many of those a thread has taken to compile.
    taken: usize,
    /// The driver's, if the program keeps one between launches.
    pub(super) on_disk: Option<wgpu::PipelineCache>,
    /// How many of all programs have been rehearsed.
    #[cfg(feature = "wgpu-30")]
    rehearsed: HashMap<Tuning, usize>,
    /// By the hash of source and entry point.
    #[cfg(feature = "app")]
    others: HashMap<u128, Arc<Pipeline>>,
}

impl KernelCache {
    fn forget_asked_if_ready(&mut self) {
        if self.asked.iter().all(|kernel| kernel.is_ready()) {
            (self.asked, self.taken) = (Vec::new(), 0);
        }
    }
}

impl Context {
    /// Parsed, but perhaps not compiled.
    pub(super) fn program(&self, program: Program) -> Result<Arc<Pipeline>> {
        let key = (program, self.tuning);
        if let Some(kernel) = lock(&self.kernels).programs.get(&key) {
            return Ok(kernel.clone());
        }
        let source = program.source(self.tuning)?;
        let kernel = self.pipeline(&source, &program.entry_point(), self.pipeline_cache())?;
        // Another thread may have been quicker.
        Ok(lock(&self.kernels).programs.entry(key).or_insert(kernel).clone())
    }

    /// What a kernel was made from, if it is one of the systems'.
    #[cfg(feature = "app")]
    pub(super) fn key_of(&self, kernel: &Arc<Pipeline>) -> Option<(Program, Tuning)> {
        let cache = lock(&self.kernels);
        cache.programs.iter().find(|(_, other)| Arc::ptr_eq(other, kernel)).map(|(&key, _)| key)
    }

    pub(crate) fn pipeline_cache(&self) -> Option<wgpu::PipelineCache> {
        lock(&self.kernels).on_disk.clone()
    }

    pub(super) fn ask_for(&self, kernel: &Arc<Pipeline>) {
        if kernel.is_ready() {
            return;
        }
        let cache = &mut lock(&self.kernels);
        cache.forget_asked_if_ready();
        if !cache.asked.iter().any(|other| Arc::ptr_eq(other, kernel)) {
            cache.asked.push(kernel.clone());
        }
    }

    /// The kernels that have been asked for, unless all of them are ready.
    pub(super) fn asked(&self) -> Vec<Arc<Pipeline>> {
        let cache = &mut lock(&self.kernels);
        cache.forget_asked_if_ready();
        cache.asked.clone()
    }

    /// One that has been asked for, and that no other thread has taken.
    pub(super) fn take_asked(&self) -> Option<Arc<Pipeline>> {
        let cache = &mut lock(&self.kernels);
        cache.asked.get(cache.taken).cloned().inspect(|_| cache.taken += 1)
    }

    /// Whether no edit and no world can make this wait for the compiler any more.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn is_compiled(&self) -> bool {
        lock(&self.kernels).rehearsed.get(&self.tuning) == Some(&Program::all().len())
    }

    #[cfg(all(test, feature = "app"))]
    pub(super) fn kernel_count(&self) -> usize {
        let cache = lock(&self.kernels);
        cache.programs.len() + cache.others.len()
    }

    /// One step toward [`Self::is_compiled`].
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn compile_next(&self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        let done = lock(&self.kernels).rehearsed.get(&self.tuning).copied().unwrap_or(0);
        if let Some(&program) = Program::all().get(done) {
            self.program(program)?.rehearse(self, encoder)?;
            let cache = &mut lock(&self.kernels);
            let rehearsed = cache.rehearsed.entry(self.tuning).or_default();
            *rehearsed = (done + 1).max(*rehearsed);
        }
        Ok(())
    }

    /// Parses an entry point, unless it is known, and binds it to those of `buffers` it names.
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
        let kernel = known.map_or_else(|| self.pipeline(wgsl, entry_point, None), Ok)?;
        let mut kernels = lock(&self.kernels);
        let cache = &mut kernels.others;
        if cache.len() == CACHED_KERNELS {
            cache.clear();
        }
        cache.insert(key, kernel.clone());
        drop(kernels);
        Ok(kernel.call(self, buffers, &[], groups))
    }
}
