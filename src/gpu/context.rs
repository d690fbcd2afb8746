//! The device that the engine has been given, and making buffers on it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use wgpu::{Buffer, BufferUsages};

use super::cache::KernelCache;
use super::tuning::Tuning;
use super::uploads::Uploads;
use crate::{Error, Result};

/// Your device and queue, with the shaders that have been compiled for them.
///
/// Make one for each device, and share it between worlds and renderers. Clones are cheap.
#[derive(Clone)]
pub struct Context {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) info: Arc<wgpu::AdapterInfo>,
    pub(crate) tuning: Tuning,
    pub(super) kernels: Arc<Mutex<KernelCache>>,
    pub(super) uploads: Arc<Mutex<Uploads>>,
}

/// A panic elsewhere cannot leave what these locks guard half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Context {
    /// The device needs no features, and wgpu's default limits for compute shaders and storage
    /// buffers. Those hold a world of 16384 cells a side.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let (offered, usual) = (device.limits(), wgpu::Limits::default());
        macro_rules! require {
            ($($limit:ident)*) => {$(
                if offered.$limit < usual.$limit {
                    return Err(Error::Invalid(format!(
                        "the device's {} is {}, and {} is needed: ask for wgpu::Limits::default()",
                        stringify!($limit), offered.$limit, usual.$limit,
                    )));
                }
            )*};
        }
        require! {
            max_storage_buffers_per_shader_stage max_compute_invocations_per_workgroup
            max_compute_workgroup_size_x max_compute_workgroups_per_dimension
        }
        let info = Arc::new(device.adapter_info());
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            tuning: Tuning::of(device),
            info,
            kernels: Arc::default(),
            uploads: Arc::default(),
        })
    }

    pub(crate) fn largest_buffer(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    pub(super) fn too_large(&self, reason: String) -> Error {
        Error::TooLarge(format!("the world is too large for {}: {reason}", self.info.name))
    }

    pub(crate) fn check_buffer_fits(&self, bytes: u64) -> Result<()> {
        let (needed, offered) = (bytes.div_ceil(1 << 20), self.largest_buffer() >> 20);
        if bytes <= self.largest_buffer() {
            return Ok(());
        }
        Err(self
            .too_large(format!("it needs a buffer of {needed} MiB, and the limit is {offered}")))
    }

    /// A zeroed buffer. None is mapped at its creation, which would panic on a lost device.
    pub(super) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> Result<Buffer> {
        self.check_buffer_fits(size)?;
        self.allocating(size, || {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size.max(16),
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        })
    }

    /// Turns a shortage of memory for something of `size` bytes into an error.
    pub(super) fn allocating<T>(&self, size: u64, create: impl FnOnce() -> T) -> Result<T> {
        // A browser answers later. The error is left to a caller that can wait, or to the device's
        // handler.
        if cfg!(target_family = "wasm") {
            return Ok(create());
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let created = create();
        // A native backend has the answer at once, so asking once is no wait.
        match std::pin::pin!(scope.pop()).poll(&mut std::task::Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(_)) => {
                let needed = size.div_ceil(1 << 20);
                Err(self.too_large(format!("there is no memory left for {needed} MiB")))
            }
            _ => Ok(created),
        }
    }

    /// A storage buffer that can also be copied and used for indirect calls.
    pub(crate) fn storage(&self, label: &str, bytes: u64) -> Result<Buffer> {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::INDIRECT;
        self.buffer(label, bytes, usage)
    }

    pub(crate) fn storage_with<T: bytemuck::Pod>(&self, label: &str, data: &[T]) -> Result<Buffer> {
        let buffer = self.storage(label, size_of_val(data) as u64)?;
        self.initialize(&buffer, 0, data);
        Ok(buffer)
    }

    /// Room for a `T`.
    pub(crate) fn uniform<T>(&self, label: &str) -> Result<Buffer> {
        self.buffer(label, size_of::<T>().next_multiple_of(16) as u64, BufferUsages::UNIFORM)
    }

    pub(super) fn uniform_with(&self, label: &str, words: &[u32]) -> Result<Buffer> {
        let bytes = size_of_val(words).next_multiple_of(16) as u64;
        let buffer = self.buffer(label, bytes, BufferUsages::UNIFORM)?;
        self.initialize(&buffer, 0, words);
        Ok(buffer)
    }

    /// Writes to a buffer that no recorded command uses yet, since this overtakes them all.
    pub(crate) fn initialize<T: bytemuck::Pod>(&self, buffer: &Buffer, offset: u64, data: &[T]) {
        self.queue.write_buffer(buffer, offset, bytemuck::cast_slice(data));
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Context({})", self.info.name)
    }
}
