//! A device of our own. Failures of any kind end up as errors from [`Gpu::wait`].

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::task::Waker;

use web_time::Instant;
use wgpu::CommandEncoder;

use super::adapter;
use crate::gpu::arrival::Arrival;
use crate::gpu::readback::Readback;
use crate::gpu::tuning::Tuning;
use crate::gpu::{Context, lock};
use crate::{Error, Result, names};

pub struct Gpu {
    context: Context,
    #[cfg(feature = "app")]
    pub adapter: wgpu::Adapter,
    pub(super) fault: Arc<Arrival<String>>,
    submitting: Mutex<()>,
    /// A window draws with this device.
    pub presents: AtomicBool,
    #[cfg(not(target_family = "wasm"))]
    pub(super) compiler: Arc<super::compiler::Compiler>,
    #[cfg(all(feature = "app", not(target_family = "wasm")))]
    pub(super) spare_devices: Arc<super::rehearsal::SpareDevices>,
    /// It is woken when someone begins or ceases to wait for the compiler.
    pub on_compiling: Mutex<Option<Waker>>,
}

pub struct Submission {
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser cannot be polled"))]
    pub(super) index: wgpu::SubmissionIndex,
    /// When the word came that it has ended.
    pub(super) end: Arc<Arrival<Instant>>,
}

impl std::ops::Deref for Gpu {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Gpu {
    /// The device on the best adapter whose name contains `name`. Each is opened once a process,
    /// because some drivers crash when threads open several.
    pub fn shared(name: Option<&str>) -> Result<Arc<Self>> {
        if cfg!(target_family = "wasm") {
            return Err(Error::Invalid("a browser cannot wait for the GPU: use `GpuWorld`".into()));
        }
        static OPEN: Mutex<Vec<(String, Arc<Gpu>)>> = Mutex::new(Vec::new());
        let wanted = name.unwrap_or("").to_lowercase();
        let mut open = lock(&OPEN);
        open.retain(|(_, gpu)| gpu.check().is_ok());
        if let Some((_, gpu)) = open.iter().find(|(name, _)| *name == wanted) {
            return Ok(gpu.clone());
        }
        let gpu = Arc::new(pollster::block_on(Self::open(name, None))?);
        open.push((wanted, gpu.clone()));
        Ok(gpu)
    }

    /// A device of its own, on an adapter that can present to `surface`.
    pub async fn open(name: Option<&str>, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        Self::on(adapter::pick(name, surface).await?).await
    }

    pub(super) async fn on(adapter: wgpu::Adapter) -> Result<Self> {
        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::default().using_resolution(offered)
        };
        let required_features =
            adapter.features() & (Tuning::FEATURES | wgpu::Features::PIPELINE_CACHE);
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| Error::Gpu(error.to_string()))?;

        let fault = Arc::new(Arrival::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.set(match error {
                wgpu::Error::OutOfMemory { .. } => "it ran out of memory".into(),
                error => names::one_line(&error.to_string()),
            });
        }));
        device.set_device_lost_callback(move |_, reason| {
            on_loss
                .set(format!("the device was lost: {reason}").trim_end_matches([':', ' ']).into());
        });
        Ok(Self {
            context: Context::new(&device, &queue)?,
            #[cfg(all(feature = "app", not(target_family = "wasm")))]
            spare_devices: Arc::new(super::rehearsal::SpareDevices::new(&adapter)),
            #[cfg(feature = "app")]
            adapter,
            fault,
            submitting: Mutex::default(),
            presents: AtomicBool::new(false),
            #[cfg(not(target_family = "wasm"))]
            compiler: Arc::default(),
            on_compiling: Mutex::default(),
        })
    }

    /// The same device, as if it had compiled nothing.
    #[cfg(all(test, feature = "app"))]
    pub fn with_no_kernels(&self) -> Self {
        Self {
            context: Context { kernels: Arc::default(), ..self.context.clone() },
            spare_devices: self.spare_devices.clone(),
            adapter: self.adapter.clone(),
            fault: self.fault.clone(),
            submitting: Mutex::default(),
            presents: AtomicBool::new(false),
            compiler: Arc::default(),
            on_compiling: Mutex::default(),
        }
    }

    #[cfg(feature = "app")]
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(Error::Gpu(fault.clone())))
    }

    /// A browser's compiler is stricter than ours, and its objection must not count as a fault.
    #[cfg(feature = "app")]
    pub async fn try_shader(&self, wgsl: &str) -> Result<()> {
        if !cfg!(target_family = "wasm") {
            return Ok(());
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        _ = self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let Some(error) = scope.pop().await else { return Ok(()) };
        // Its line is one of the whole shader, which would mislead.
        let error = error.to_string();
        let cause = error.split_once("error: ").map_or(&*error, |(_, cause)| cause);
        let cause = cause.lines().next().unwrap_or_default();
        Err(Error::Invalid(format!("this browser's compiler refuses it: {cause}")))
    }

    /// Waits for the kernels that have been asked for.
    pub async fn finish_compiling(&self) -> Result<()> {
        if self.compiling().is_none() {
            return Ok(());
        }
        let tell = || lock(&self.on_compiling).iter().for_each(Waker::wake_by_ref);
        tell();
        while self.compiling().is_some() {
            self.compile_some().await?;
        }
        tell();
        Ok(())
    }

    pub fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: CommandEncoder) -> Submission {
        let end = Arc::new(Arrival::new());
        let flag = end.clone();
        encoder.on_submitted_work_done(move || flag.set(Instant::now()));
        #[cfg(all(test, feature = "app"))]
        super::tally::SUBMISSIONS.with(|count| count.update(|it| it + 1));
        let index = self.without_submissions(|| self.queue.submit([encoder.finish()]));
        Submission { index, end }
    }

    /// Holds other threads' submissions back, as configuring a surface requires.
    pub fn without_submissions<T>(&self, action: impl FnOnce() -> T) -> T {
        let _turn = lock(&self.submitting);
        action()
    }

    /// Submits and waits.
    #[cfg(feature = "app")]
    pub async fn run(&self, encoder: CommandEncoder) -> Result<()> {
        self.wait(self.submit(encoder)).await
    }

    /// An empty submission, which ends after all that has been submitted or written.
    pub fn mark(&self) -> Submission {
        self.submit(self.encoder())
    }

    /// Waits for all that has been submitted or written.
    pub async fn flush(&self) -> Result<()> {
        self.wait(self.mark()).await
    }

    /// Submits what `record` records, even if it fails part way: the host has counted on that part.
    pub fn record<T>(
        &self,
        record: impl FnOnce(&mut CommandEncoder) -> Result<T>,
    ) -> Result<(T, Submission)> {
        self.check()?;
        let mut encoder = self.encoder();
        let outcome = record(&mut encoder);
        let submission = self.submit(encoder);
        self.check().and(outcome).map(|outcome| (outcome, submission))
    }

    /// Puts a question and waits for the answer.
    pub async fn ask<T>(
        &self,
        question: impl FnOnce(&mut CommandEncoder) -> Result<Readback<T>>,
    ) -> Result<T> {
        let (readback, submission) = self.record(question)?;
        self.wait(submission).await?;
        self.answer(readback).await
    }
}
