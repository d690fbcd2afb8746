//! A device of our own. Failures of any kind end up as errors from [`Gpu::wait`].

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use wgpu::CommandEncoder;

use super::adapter;
use crate::gpu::readback::{self, Readback};
use crate::gpu::tuning::Tuning;
use crate::gpu::{Context, lock};
use crate::{Error, Result, names};

/// Long enough for a software driver to compile its largest shader.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Gpu {
    context: Context,
    #[cfg(feature = "app")]
    pub adapter: wgpu::Adapter,
    fault: Arc<OnceLock<String>>,
    submitting: Mutex<()>,
    /// A window draws with this device.
    pub presents: AtomicBool,
}

pub struct Submission {
    index: wgpu::SubmissionIndex,
    is_done: Arc<AtomicBool>,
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
        static OPEN: Mutex<Vec<(String, Arc<Gpu>)>> = Mutex::new(Vec::new());
        let wanted = name.unwrap_or("").to_lowercase();
        let mut open = lock(&OPEN);
        open.retain(|(_, gpu)| gpu.check().is_ok());
        if let Some((_, gpu)) = open.iter().find(|(name, _)| *name == wanted) {
            return Ok(gpu.clone());
        }
        let gpu = Arc::new(Self::open(name, None)?);
        open.push((wanted, gpu.clone()));
        Ok(gpu)
    }

    /// A device of its own, on an adapter that can present to `surface`.
    pub fn open(name: Option<&str>, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let adapter = adapter::pick(name, surface)?;
        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::default().using_resolution(offered)
        };
        let required_features = adapter.features() & Tuning::FEATURES;
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Error::Gpu(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| names::one_line(&error.to_string()));
        }));
        device.set_device_lost_callback(move |_, reason| {
            on_loss.get_or_init(|| format!("the device was lost {reason}").trim().to_owned());
        });
        Ok(Self {
            context: Context::new(&device, &queue)?,
            #[cfg(feature = "app")]
            adapter,
            fault,
            submitting: Mutex::default(),
            presents: AtomicBool::new(false),
        })
    }

    #[cfg(feature = "app")]
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(Error::Gpu(fault.clone())))
    }

    pub fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: CommandEncoder) -> Submission {
        let is_done = Arc::new(AtomicBool::new(false));
        let flag = is_done.clone();
        encoder.on_submitted_work_done(move || flag.store(true, Ordering::Release));
        let index = self.without_submissions(|| self.queue.submit([encoder.finish()]));
        Submission { index, is_done }
    }

    /// Holds other threads' submissions back, as configuring a surface requires.
    pub fn without_submissions<T>(&self, action: impl FnOnce() -> T) -> T {
        let _turn = lock(&self.submitting);
        action()
    }

    fn poll(&self, how: wgpu::PollType) -> Result<()> {
        self.check()?;
        if let Err(Error::Gpu(fault)) = readback::poll(&self.device, how) {
            _ = self.fault.set(fault);
        }
        self.check()
    }

    fn retry<T>(&self, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
        let started = Instant::now();
        loop {
            if let Some(outcome) = attempt()? {
                return Ok(outcome);
            }
            if started.elapsed() > PATIENCE {
                _ = self.fault.set("it did not answer".into());
            }
            let (shortest, longest) = (Duration::from_micros(50), Duration::from_millis(1));
            std::thread::sleep((started.elapsed() / 16).clamp(shortest, longest));
        }
    }

    pub fn wait(&self, Submission { index, is_done }: Submission) -> Result<()> {
        if !self.presents.load(Ordering::Relaxed) {
            let timeout = Some(PATIENCE);
            return self.poll(wgpu::PollType::Wait { submission_index: Some(index), timeout });
        }
        // A waiting poll holds a lock that presenting needs, so frames would wait for our batch.
        self.retry(|| {
            self.poll(wgpu::PollType::Poll)?;
            Ok(is_done.load(Ordering::Acquire).then_some(()))
        })
    }

    /// Submits and waits.
    pub fn run(&self, encoder: CommandEncoder) -> Result<()> {
        self.wait(self.submit(encoder))
    }

    /// Waits for all that has been submitted or written.
    pub fn flush(&self) -> Result<()> {
        self.run(self.encoder())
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
    pub fn ask<T>(
        &self,
        question: impl FnOnce(&mut CommandEncoder) -> Result<Readback<T>>,
    ) -> Result<T> {
        let (mut readback, submission) = self.record(question)?;
        self.wait(submission)?;
        // Another thread may be the one that runs the callbacks.
        self.retry(|| self.check().and_then(|()| readback.try_take()))
    }
}
