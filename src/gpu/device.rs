//! The adapter and its device. Failures of any kind end up as errors from [`Gpu::wait`].

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use wgpu::{Buffer, BufferUsages, CommandEncoder};

use super::kernel::Kernel;
use crate::{Error, Result};

/// The most bytes that cross between host and GPU at once, so that staging does not grow.
pub const TRANSFER_BYTES: u64 = 8 << 20;

/// Long enough for a software driver to compile its largest shader.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub info: wgpu::AdapterInfo,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// By the hash of source and entry point.
    pub(super) kernels: Mutex<HashMap<u128, Arc<Kernel>>>,
    fault: Arc<OnceLock<String>>,
    submitting: Mutex<()>,
    staging: Mutex<Buffer>,
}

pub fn instance() -> &'static wgpu::Instance {
    static INSTANCE: OnceLock<wgpu::Instance> = OnceLock::new();
    INSTANCE.get_or_init(|| {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // Our own shaders write every indirect call, and checking each would cost a pass.
        descriptor.flags = wgpu::InstanceFlags::empty();
        wgpu::Instance::new(descriptor.with_env())
    })
}

/// A panic elsewhere cannot leave what these locks guard half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gpu {
    /// The device on the best adapter whose name contains `name`. Each is opened once a process,
    /// because some drivers crash when threads open several.
    pub fn shared(name: Option<&str>) -> Result<Arc<Self>> {
        static OPEN: Mutex<Vec<(String, Arc<Gpu>)>> = Mutex::new(Vec::new());
        let wanted = name.unwrap_or("").to_lowercase();
        let mut open = lock(&OPEN);
        open.retain(|(_, gpu)| gpu.check().is_ok());
        if let Some((_, gpu)) = open.iter().find(|(name, _)| *name == wanted) {
            return Ok(gpu.clone());
        }
        let gpu = Arc::new(Self::open(name)?);
        open.push((wanted, gpu.clone()));
        Ok(gpu)
    }

    /// A device of its own.
    pub fn open(name: Option<&str>) -> Result<Self> {
        let adapter = pick_adapter(name)?;
        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::default().using_resolution(offered)
        };
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Error::Gpu(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error
                .get_or_init(|| error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
        }));
        device.set_device_lost_callback(move |_, reason| {
            on_loss.get_or_init(|| format!("the device was lost {reason}").trim().to_owned());
        });
        let staging = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("staging"),
            size: TRANSFER_BYTES,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Ok(Self {
            info: adapter.get_info(),
            adapter,
            device,
            queue,
            kernels: Mutex::default(),
            fault,
            submitting: Mutex::default(),
            staging: Mutex::new(staging),
        })
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(Error::Gpu(fault.clone())))
    }

    pub fn largest_buffer(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    /// A zeroed storage buffer that can also be copied and used for indirect calls.
    pub fn storage(&self, label: &str, bytes: u64) -> Result<Buffer> {
        let too_large = |reason: String| {
            Error::TooLarge(format!("the world is too large for {}: {reason}", self.info.name))
        };
        let (needed, offered) = (bytes.div_ceil(1 << 20), self.largest_buffer() >> 20);
        if bytes > self.largest_buffer() {
            return Err(too_large(format!(
                "it needs a buffer of {needed} MiB, and the limit is {offered}"
            )));
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.max(16),
            usage: BufferUsages::STORAGE
                | BufferUsages::COPY_SRC
                | BufferUsages::COPY_DST
                | BufferUsages::INDIRECT,
            mapped_at_creation: false,
        });
        match pollster::block_on(scope.pop()) {
            Some(_) => Err(too_large(format!("there is no memory left for {needed} MiB"))),
            None => Ok(buffer),
        }
    }

    pub fn storage_with<T: bytemuck::Pod>(&self, label: &str, contents: &[T]) -> Result<Buffer> {
        let buffer = self.storage(label, size_of_val(contents) as u64)?;
        self.write(&buffer, 0, contents)?;
        Ok(buffer)
    }

    pub fn uniform<T: bytemuck::Pod>(&self, label: &str, contents: &[T]) -> Buffer {
        // A buffer that is mapped at its creation would panic on a lost device.
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size_of_val(contents).next_multiple_of(16) as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
        buffer
    }

    pub fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: CommandEncoder) -> wgpu::SubmissionIndex {
        self.without_submissions(|| self.queue.submit([encoder.finish()]))
    }

    /// Holds other threads' submissions back, as configuring a surface requires.
    pub fn without_submissions<T>(&self, action: impl FnOnce() -> T) -> T {
        let _turn = lock(&self.submitting);
        action()
    }

    pub fn wait(&self, submission: wgpu::SubmissionIndex) -> Result<()> {
        let wait =
            wgpu::PollType::Wait { submission_index: Some(submission), timeout: Some(PATIENCE) };
        self.check()?;
        // wgpu panics when it finds the device lost here.
        let polled = std::panic::catch_unwind(AssertUnwindSafe(|| self.device.poll(wait)));
        match polled {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => _ = self.fault.set(error.to_string()),
            Err(_) => _ = self.fault.set("the device was lost".into()),
        }
        self.check()
    }

    /// Submits and waits.
    pub fn run(&self, encoder: CommandEncoder) -> Result<()> {
        self.wait(self.submit(encoder))
    }

    pub fn write<T: bytemuck::Pod>(&self, buffer: &Buffer, offset: u64, data: &[T]) -> Result<()> {
        let pieces = bytemuck::cast_slice::<T, u8>(data).chunks(TRANSFER_BYTES as usize);
        for (start, piece) in (offset..).step_by(TRANSFER_BYTES as usize).zip(pieces) {
            self.queue.write_buffer(buffer, start, piece);
            // A write holds a copy of its data until it has been submitted and done.
            if piece.len() >= 1 << 20 {
                self.run(self.encoder())?;
            }
        }
        Ok(())
    }

    /// Hands `bytes` of a buffer to `take`, in pieces of [`TRANSFER_BYTES`].
    pub fn read_pieces(
        &self,
        buffer: &Buffer,
        offset: u64,
        bytes: u64,
        mut take: impl FnMut(&[u8]),
    ) -> Result<()> {
        let staging = lock(&self.staging);
        for start in (0..bytes).step_by(TRANSFER_BYTES as usize) {
            let length = TRANSFER_BYTES.min(bytes - start);
            let mut encoder = self.encoder();
            encoder.copy_buffer_to_buffer(buffer, offset + start, &staging, 0, length);
            let (sender, mapped) = std::sync::mpsc::channel();
            encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, ..length, move |result| {
                _ = sender.send(result);
            });
            self.run(encoder)?;
            // Another thread may have seen the submission end before the mapping was asked for.
            self.run(self.encoder())?;
            let failed = |reason: &dyn ToString| Error::Gpu(reason.to_string());
            mapped.recv_timeout(PATIENCE).map_err(|e| failed(&e))?.map_err(|e| failed(&e))?;
            take(&staging.get_mapped_range(..length).map_err(|e| failed(&e))?);
            staging.unmap();
        }
        Ok(())
    }

    pub fn read<T: bytemuck::Pod>(
        &self,
        buffer: &Buffer,
        offset: u64,
        count: usize,
    ) -> Result<Vec<T>> {
        let mut items: Vec<T> = crate::memory::zeroed(count)?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut items);
        let mut done = 0;
        self.read_pieces(buffer, offset, bytes.len() as u64, |piece| {
            bytes[done..done + piece.len()].copy_from_slice(piece);
            done += piece.len();
        })?;
        Ok(items)
    }
}

fn pick_adapter(name: Option<&str>) -> Result<wgpu::Adapter> {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
    let mut adapters = pollster::block_on(instance().enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DiscreteGpu => 0,
        IntegratedGpu => 1,
        Cpu => 3,
        _ => 2,
    });
    let names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    let wanted = name.unwrap_or("");
    match names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None if adapters.is_empty() => Err(Error::NoAdapter),
        None => Err(Error::Invalid(format!(
            "no adapter is named `{wanted}`; this machine has: {}",
            names.join("; ")
        ))),
    }
}
