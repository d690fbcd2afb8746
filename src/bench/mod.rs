//! The benchmark: the window's engine, the textbook baseline and the CPU reference on one scene.

mod critters;
mod timing;

use std::sync::Arc;
use std::time::Instant;

use pollster::FutureExt;
use serde::Serialize;
use timing::{Plan, Timing};

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine};
use crate::render::{Camera, Renderer, Target, offscreen};
use crate::textbook::GpuTextbook;
use crate::world::Size;
use crate::{Error, Materials, Result, World, scenes};

pub const SCENES: &[&str] = &[
    "rain",
    "slab",
    "piles",
    "mix",
    "dam",
    "surf",
    "vessels",
    "sandbox",
    "trickle",
    "settled",
    "furnace",
    "gale",
    "rubble",
    "circuits",
    "everything",
    "balls",
    "critters",
];

/// A world starts all awake. These ticks, which no engine is timed on, let still regions sleep.
const LEAD_IN: u64 = 6;
const TIMED_FRAMES: usize = 7;
const WINDOW: [u32; 2] = [1280, 720];
/// The seconds that one run of the CPU reference may take.
const CPU_PATIENCE: f64 = 1.0;

pub struct Benchmark {
    pub gpu: Arc<Gpu>,
    pub materials: Materials,
    /// As the user asked.
    pub size: Option<Size>,
    pub seed: u64,
    pub switches: Vec<(crate::world::Setting, bool)>,
    pub ticks: Option<u64>,
    pub profile: bool,
    /// Read plus written.
    pub copy_bytes_per_second: f64,
}

/// The figures of one scene, under their JSON keys. One that cannot be taken is `None`.
#[derive(Default, Serialize)]
pub struct Row {
    pub scene: String,
    pub width: u32,
    pub height: u32,
    pub ticks: u64,
    pub ticks_per_second: f64,
    pub cells_per_second: f64,
    pub spread: f64,
    pub baseline_ticks: Option<u64>,
    pub baseline_cells_per_second: Option<f64>,
    pub baseline_spread: Option<f64>,
    pub cpu_ticks: u64,
    pub cpu_cells_per_second: f64,
    pub cpu_spread: f64,
    /// How many start in an arena.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critters: Option<u64>,
    /// In `circuits`, where every gate switches on every tick.
    #[serde(flatten)]
    pub gates: Option<Gates>,
    pub share_of_copy_limit: Option<f64>,
    pub frame_milliseconds: Option<f64>,
    /// The part of a frame that is not its tick.
    pub draw_milliseconds: Option<f64>,
    pub gpu_bytes_per_cell: Option<f64>,
    pub gpu_fixed_bytes: Option<u64>,
    /// Those of a tick of a world that is awake, and how many of them are indirect.
    pub dispatches_per_tick: Option<usize>,
    pub indirect_dispatches_per_tick: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profile: Vec<Phase>,
}

#[derive(Serialize)]
pub struct Gates {
    pub gates: u64,
    pub gate_updates_per_second: f64,
    pub cpu_gate_updates_per_second: f64,
}

#[derive(Serialize)]
pub struct Phase {
    pub pass: &'static str,
    pub milliseconds_per_tick: f64,
}

pub fn copy_bandwidth(gpu: &Gpu) -> Result<f64> {
    // Larger than any cache.
    let bytes = gpu.largest_buffer().min(256 << 20) / 4 * 4;
    let (from, to) = (gpu.storage("from", bytes)?, gpu.storage("to", bytes)?);
    let copy = |_: &mut (), copies| {
        let mut encoder = gpu.encoder();
        (0..copies).for_each(|_| encoder.copy_buffer_to_buffer(&from, 0, &to, 0, bytes));
        gpu.run(encoder).block_on()
    };
    let timing =
        Plan { ticks: None, lifetime: 64, patience: f64::INFINITY }.time(|| Ok(()), copy)?;
    Ok(2.0 * bytes as f64 * timing.ticks_per_second)
}

impl Row {
    fn new(scene: &str, size: Size, own: Timing, baseline: Option<Timing>, cpu: Timing) -> Self {
        let cells_per_second = |timing: Timing| timing.ticks_per_second * size.cells() as f64;
        Self {
            scene: scene.to_owned(),
            width: size.width,
            height: size.height,
            ticks: own.ticks,
            ticks_per_second: own.ticks_per_second,
            cells_per_second: cells_per_second(own),
            spread: own.spread,
            baseline_ticks: baseline.map(|timing| timing.ticks),
            baseline_cells_per_second: baseline.map(cells_per_second),
            baseline_spread: baseline.map(|timing| timing.spread),
            cpu_ticks: cpu.ticks,
            cpu_cells_per_second: cells_per_second(cpu),
            cpu_spread: cpu.spread,
            ..Self::default()
        }
    }
}

impl Gates {
    fn of(world: &World, own: Timing, cpu: Timing) -> Self {
        let inverter = world.materials.find_built_in("inverter", "");
        let gates = inverter.map_or(0, |id| world.census()[usize::from(id)]);
        Self {
            gates,
            gate_updates_per_second: gates as f64 * own.ticks_per_second,
            cpu_gate_updates_per_second: gates as f64 * cpu.ticks_per_second,
        }
    }
}

impl Benchmark {
    fn plan(&self, lifetime: u64) -> Plan {
        Plan { ticks: self.ticks, lifetime, patience: f64::INFINITY }
    }

    /// Slow scenes are smaller by default, so that the whole benchmark ends within a minute.
    fn size_for(&self, scene: &str) -> Size {
        let side = match scene {
            "critters_full" => 512,
            "sandbox" | "critters" if self.gpu.is_software() => 1024,
            _ => 2048,
        };
        self.size.unwrap_or(Size { width: side, height: side })
    }

    fn cpu_plan(&self, lifetime: u64) -> Plan {
        Plan { patience: CPU_PATIENCE, ..self.plan(lifetime) }
    }

    pub fn measure(&self, name: &str) -> Result<Vec<Row>> {
        match name {
            "critters" => Ok(vec![
                self.measure_critters(name, None)?,
                self.measure_critters("critters_full", Some(0.95))?,
            ]),
            _ => Ok(vec![self.measure_sand(scenes::find(name)?)?]),
        }
    }

    fn measure_sand(&self, scene: &scenes::Scene) -> Result<Row> {
        let size = self.size_for(scene.name);
        let lifetime = (u64::from(size.height) / 8).max(64);
        self.gpu.check_fits(size)?;
        let mut world = scene.world(size, self.seed, &self.materials)?;
        self.switches.iter().for_each(|&(setting, is_on)| world.switch(setting, is_on));
        let snapshot = GpuEngine::new(&self.gpu, &world)?.snapshot(None).block_on()?;
        drop(world);
        // These two are slow, and nothing in them sleeps.
        let lead_in = if ["sandbox", "balls"].contains(&scene.name) { 1 } else { LEAD_IN };
        let start = || {
            let mut engine = GpuEngine::restore(&self.gpu, &snapshot).block_on()?;
            engine.step(lead_in).map(|()| engine)
        };
        let own = self.plan(lifetime).time(start, Engine::step)?;

        let mut engine = start()?;
        let world = engine.read()?;
        let time_baseline =
            |first: GpuTextbook| self.plan(lifetime).time(|| first.duplicate(), Engine::step);
        let baseline = match GpuTextbook::new(&self.gpu, &world).block_on().and_then(time_baseline)
        {
            Err(Error::TooLarge(_)) => None,
            timing => Some(timing?),
        };
        let cpu = self
            .cpu_plan(lifetime)
            .time(|| Ok(CpuEngine::new(world.try_clone()?)), Engine::step)?;

        let mut row = Row::new(scene.name, size, own, baseline, cpu);
        row.gates = (scene.name == "circuits").then(|| Gates::of(&world, own, cpu));
        let (growing, fixed) = engine.bytes()?;
        row.gpu_bytes_per_cell = Some(growing as f64 / size.cells() as f64);
        row.gpu_fixed_bytes = Some(fixed);
        [row.dispatches_per_tick, row.indirect_dispatches_per_tick] =
            engine.dispatches()?.map(Some);
        row.share_of_copy_limit = Some(
            own.ticks_per_second * 2.0 * engine.plane_bytes() as f64 / self.copy_bytes_per_second,
        );
        [row.frame_milliseconds, row.draw_milliseconds] = self.time_frames(&mut engine)?.map(Some);
        if self.profile {
            let phase = |(pass, time): (_, std::time::Duration)| Phase {
                pass,
                milliseconds_per_tick: 1e3 * time.as_secs_f64() / own.ticks as f64,
            };
            row.profile = start()?.profile(own.ticks)?.into_iter().map(phase).collect();
        }
        Ok(row)
    }

    /// The median milliseconds for one tick and one drawing of the whole world, and for the drawing
    /// alone.
    fn time_frames(&self, engine: &mut GpuEngine) -> Result<[f64; 2]> {
        let (mut renderer, window) = (Renderer::new(&self.gpu)?, offscreen(&self.gpu, WINDOW));
        let camera = Camera::fitting(engine.world.view().parameters.size.sides(), WINDOW);
        let mut times = [[0.0; 2]; 1 + TIMED_FRAMES];
        for time in &mut times {
            let started = Instant::now();
            engine.step(1)?;
            let stepped = Instant::now();
            let mut encoder = self.gpu.encoder();
            renderer.draw(&mut encoder, Target::whole(&window), &engine.world.view(), &camera)?;
            self.gpu.run(encoder).block_on()?;
            *time = [started, stepped].map(|since| 1e3 * since.elapsed().as_secs_f64());
        }
        // The first frame compiles shaders and paints everything.
        let [_, mut times @ ..] = times;
        Ok([0, 1].map(|part| {
            times.sort_by(|a, b| a[part].total_cmp(&b[part]));
            times[TIMED_FRAMES / 2][part]
        }))
    }
}

/// The name of a scene that can be timed, as it is spelt here.
pub fn find(name: &str) -> Result<&'static str> {
    let known = scenes::all().map(|scene| scene.name).chain(["critters"]);
    crate::names::choose("scene", name, &known.map(|name| (name, name)).collect::<Vec<_>>())
        .map_err(Error::Invalid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_timed_scene_can_be_named_and_is_offered_once() {
        let offer = find("?").unwrap_err().to_string();
        for &name in SCENES {
            assert_eq!(find(name).unwrap(), name);
            assert_eq!(offer.split([' ', ',']).filter(|&it| it == name).count(), 1, "{offer}");
        }
    }
}
