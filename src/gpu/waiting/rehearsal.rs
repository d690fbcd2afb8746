//! Getting lavapipe to compile a kernel, and on more than one core.
//!
//! It does most of that at the kernel's first dispatch, on the one thread of its device, which
//! draws nothing meanwhile. So kernels are *rehearsed* one at a time, with room for frames between
//! them. But it also keeps what it has compiled on disk. If that cache proves cold, other threads
//! rehearse kernels on *spare devices*, and ours then finds them there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use pollster::FutureExt;

use super::Gpu;
use crate::Result;
use crate::gpu::kernel::Program;
use crate::gpu::pipeline::Pipeline;
use crate::gpu::{Tuning, lock};

/// A kernel that comes from the disk takes far less.
const SLOW: Duration = Duration::from_millis(150);

/// None while another thread rehearses it.
fn take_turn(kernel: &Pipeline) -> Option<MutexGuard<'_, bool>> {
    match kernel.rehearsal.try_lock() {
        Ok(turn) => Some(turn),
        Err(TryLockError::Poisoned(turn)) => Some(turn.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

pub struct SpareDevices {
    adapter: wgpu::Adapter,
    idle: Mutex<Vec<Gpu>>,
    /// The driver's cache has proved cold.
    are_wanted: AtomicBool,
}

impl SpareDevices {
    pub fn new(adapter: &wgpu::Adapter) -> Self {
        Self {
            adapter: adapter.clone(),
            idle: Mutex::default(),
            are_wanted: AtomicBool::new(false),
        }
    }

    /// Puts `kernel` into the driver's cache, unless that is of no use.
    pub fn rehearse(&self, kernel: &Pipeline, (program, tuning): (Program, Tuning)) -> Result<()> {
        let Some(mut is_on_disk) = take_turn(kernel) else { return Ok(()) };
        if *is_on_disk || kernel.is_ready() || !self.are_wanted.load(Ordering::Relaxed) {
            return Ok(());
        }
        *is_on_disk = true;
        let open = || Gpu::on(self.adapter.clone()).block_on();
        let spare = lock(&self.idle).pop().map_or_else(open, Ok)?;
        let twin = spare.tuned(tuning).program(program)?;
        let outcome = spare.dispatch_nothing(&twin);
        lock(&self.idle).push(spare);
        outcome
    }
}

impl Gpu {
    fn dispatch_nothing(&self, kernel: &Arc<Pipeline>) -> Result<()> {
        self.wait(self.record(|encoder| kernel.rehearse(self, encoder))?.1).block_on()
    }

    /// Gives false if another thread is at that kernel. `others` are waited for too.
    pub(super) fn rehearse(
        &self,
        kernel: &Arc<Pipeline>,
        others: &[Arc<Pipeline>],
    ) -> Result<bool> {
        if self.info.driver != "llvmpipe" {
            return Ok(true);
        }
        let Some(_turn) = take_turn(kernel) else { return Ok(false) };
        let started = Instant::now();
        self.dispatch_nothing(kernel)?;
        // Within the turn, or a spare device could still be at it when the process ends.
        kernel.set_ready();
        let has_cache = std::env::var_os("MESA_SHADER_CACHE_DISABLE").is_none();
        if started.elapsed() > SLOW && has_cache {
            self.spare_devices.are_wanted.store(true, Ordering::Relaxed);
            // They start at the other end.
            self.compile_first(others.iter().rev().filter_map(|kernel| {
                let key = self.key_of(kernel)?;
                let (kernel, spares) = (kernel.clone(), self.spare_devices.clone());
                Some(move || _ = spares.rehearse(&kernel, key))
            }));
        }
        Ok(true)
    }
}
