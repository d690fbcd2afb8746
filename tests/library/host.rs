//! What a game would own: a device with the default limits, and the waiting.

use std::sync::LazyLock;

use sandsweep::wgpu_30::{Context, GpuWorld, Readback};
use sandsweep::{Backend, Edits, Result, Simulation, World};
use wgpu::{CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::worlds::points;

pub struct Host {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub context: Context,
}

/// Any error that wgpu finds is a panic.
pub static HOST: LazyLock<Host> = LazyLock::new(|| {
    // Some drivers crash when threads open devices at once, so the library's own is opened here
    // too.
    let own = Simulation::new(World::new(1, 1).unwrap(), Backend::Gpu);
    own.unwrap_or_else(|error| panic!("{error}"));
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    let instance = wgpu::Instance::new(descriptor);
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&wanted)).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    Host { context: Context::new(&device, &queue).unwrap(), adapter, device, queue }
});

pub fn encoder() -> CommandEncoder {
    HOST.device.create_command_encoder(&Default::default())
}

/// Submits and waits.
pub fn run(encoder: CommandEncoder) {
    let submission_index = Some(HOST.queue.submit([encoder.finish()]));
    HOST.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).unwrap();
}

pub fn record<T>(commands: impl FnOnce(&mut CommandEncoder) -> Result<T>) -> T {
    let mut encoder = encoder();
    let outcome = commands(&mut encoder).unwrap();
    run(encoder);
    outcome
}

/// Another test's thread may be the one that delivers the answer.
pub fn take<T>(readback: &mut Readback<T>) -> T {
    let attempts = std::iter::repeat_with(|| {
        std::thread::yield_now();
        readback.try_take().unwrap()
    });
    attempts.flatten().next().unwrap()
}

pub fn ask<T>(question: impl FnOnce(&mut CommandEncoder) -> Result<Readback<T>>) -> T {
    take(&mut record(question))
}

pub fn on_gpu(world: &World) -> GpuWorld {
    GpuWorld::new(&HOST.context, world).unwrap()
}

pub fn texture([width, height]: [u32; 2], format: TextureFormat) -> TextureView {
    let texture = HOST.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("target"),
        size: wgpu::Extent3d { width, height, ..Default::default() },
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        format,
        dimension: wgpu::TextureDimension::D2,
        mip_level_count: 1,
        sample_count: 1,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// The texels in row order. A row must be a multiple of 256 bytes.
pub fn texels<T: bytemuck::Pod>(view: &TextureView) -> Vec<T> {
    let (texture, mut encoder) = (view.texture(), encoder());
    let row = texture.width() * size_of::<T>() as u32;
    let buffer = &HOST.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (row * texture.height()).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    run(encoder);
    let (done, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| done.send(result).unwrap());
    run(self::encoder());
    mapped.recv().unwrap().unwrap();
    bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap())
}

/// Fails with the first cell that differs and its surroundings.
pub fn assert_same(gpu: &World, cpu: &World) {
    if gpu.hash() == cpu.hash() {
        return;
    }
    let when = format!("GPU and CPU differ at tick {}", cpu.tick());
    let celsius = |(x, y): (i32, i32)| [gpu, cpu].map(|it| it.temperature_at(x as u32, y as u32));
    let names = |(x, y): (i32, i32)| [gpu, cpu].map(|it| it.material_at(x as u32, y as u32));
    let differs =
        |&at: &(i32, i32)| names(at)[0] != names(at)[1] || celsius(at)[0] != celsius(at)[1];
    let Some((x, y)) = points(cpu).find(differs) else {
        panic!(
            "{when}, in size, tick, shades or balls: {} and {}",
            gpu.ball_count(),
            cpu.ball_count()
        )
    };
    let around = |world: &World| {
        let name =
            |x: i32, y: i32| format!("{:12}", world.material_at(x as u32, y as u32).unwrap_or("."));
        (y - 2..=y + 2)
            .map(|y| (x - 2..=x + 2).map(|x| name(x, y)).collect::<String>() + "\n")
            .collect::<String>()
    };
    panic!(
        "{when}, cell {x},{y} at {:?} °C\nGPU:\n{}CPU:\n{}",
        celsius((x, y)),
        around(gpu),
        around(cpu)
    );
}

/// The GPU and the reference in step. They must agree whenever they are read.
pub struct Lockstep {
    pub gpu: GpuWorld,
    pub cpu: Simulation,
}

impl Lockstep {
    pub fn new(world: &World) -> Self {
        Self { gpu: on_gpu(world), cpu: Simulation::new(world.clone(), Backend::Cpu).unwrap() }
    }

    pub fn edit(&mut self, edits: &Edits) {
        record(|encoder| self.gpu.edit(encoder, edits).and(self.cpu.edit(edits)));
    }

    /// Compares after every tick, and returns the last world.
    pub fn check(&mut self, ticks: u32) -> World {
        (0..ticks).map(|_| self.leap(1)).last().unwrap()
    }

    /// Compares at the end only.
    pub fn leap(&mut self, ticks: u32) -> World {
        let world =
            ask(|encoder| self.gpu.step(encoder, ticks).and_then(|()| self.gpu.read(encoder)));
        self.cpu.step(ticks.into()).unwrap();
        assert_same(&world, &self.cpu.read().unwrap());
        world
    }

    pub fn is_at_rest(&self) -> bool {
        ask(|encoder| self.gpu.is_at_rest(encoder))
    }
}
