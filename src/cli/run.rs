//! `sandsweep run`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use image::RgbaImage;

use super::progress::Progress;
use super::{Backend, Common, note, print_json};
use crate::cpu::CpuEngine;
use crate::cpu::textbook::CpuTextbook;
use crate::engine::Engine;
use crate::files::animation::{self, Animation};
use crate::files::atomic::Draft;
use crate::files::{Format, picture};
use crate::gpu::{Gpu, GpuEngine, GpuTextbook};
use crate::render::Renderer;
use crate::world::Size;
use crate::{Result, World, scenes};

#[derive(Args)]
pub struct Flags {
    /// A built-in scene, or a .sand, .png, .jpg or text file
    scene: String,
    /// How many ticks to run
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// Where to run [default: gpu, or cpu if there is no adapter]
    #[arg(long, ignore_case = true)]
    backend: Option<Backend>,
    /// The shape of the blocks; 2x2 is the textbook rule, for sand, rock and bubbles
    #[arg(long, default_value = "tall", ignore_case = true)]
    blocks: Blocks,
    /// Run on both GPU and CPU, and fail at the first difference
    #[arg(long)]
    check: bool,
    /// Print size, tick, counts and hash as JSON
    #[arg(long)]
    json: bool,
    /// Write the result to a .sand, .png or .txt file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Record the run as an animation
    #[arg(long, value_name = "FILE.gif")]
    record: Option<PathBuf>,
    /// Ticks between the frames of a recording [default: the window's speed]
    #[arg(long, value_name = "N", requires = "record", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Blocks {
    Tall,
    #[value(name = "2x2")]
    Square,
}

enum Runner {
    /// The window's engine, which can be drawn as the window draws it.
    Drawable(Box<(GpuEngine, Renderer)>),
    Plain(Box<dyn Engine>),
}

impl Runner {
    fn new(world: World, gpu: Option<&Arc<Gpu>>, blocks: Blocks) -> Result<Self> {
        Ok(match (gpu, blocks) {
            (Some(gpu), Blocks::Tall) => {
                Self::Drawable(Box::new((GpuEngine::new(gpu, &world)?, Renderer::new(gpu))))
            }
            (Some(gpu), Blocks::Square) => Self::Plain(Box::new(GpuTextbook::new(gpu, &world)?)),
            (None, Blocks::Tall) => Self::Plain(Box::new(CpuEngine::new(world))),
            (None, Blocks::Square) => Self::Plain(Box::new(CpuTextbook(world))),
        })
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Drawable(parts) => &mut parts.0,
            Self::Plain(engine) => engine.as_mut(),
        }
    }

    fn picture(&mut self, size: Size) -> Result<RgbaImage> {
        match self {
            Self::Drawable(parts) => parts.1.picture(&parts.0.view(), size, None),
            Self::Plain(engine) => Ok(picture::thumbnail(&engine.read()?, size)),
        }
    }

    fn step_against(&mut self, reference: &mut Self, ticks: u64) -> anyhow::Result<()> {
        for _ in 0..ticks {
            self.engine().step(1)?;
            reference.engine().step(1)?;
            if let Some(difference) = self.engine().read()?.difference(&reference.engine().read()?)
            {
                anyhow::bail!(difference);
            }
        }
        Ok(())
    }
}

fn check_textbook_can_run(world: &World) -> anyhow::Result<()> {
    let other = world
        .counts()
        .into_keys()
        .find(|name| !["sand", "rock", "bubble"].contains(&name.as_str()));
    match other.or_else(|| (!world.balls.is_empty()).then(|| "balls".to_owned())) {
        Some(other) => anyhow::bail!(
            "--blocks 2x2 runs only sand, rock and bubbles, and this scene has {other}"
        ),
        None => Ok(()),
    }
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    if let Some(path) = &flags.output {
        Format::for_writing(path)?;
        Draft::new(path)?;
    }
    let gpu = common.gpu_for(flags.backend, flags.check)?;
    let world = common
        .world(&flags.scene, &|size| gpu.as_ref().map_or(Ok(()), |gpu| gpu.check_fits(size)))?;
    if flags.blocks == Blocks::Square {
        check_textbook_can_run(&world)?;
    }
    let frame_size = animation::frame_size(world.size);
    let mut recording =
        flags.record.as_ref().map(|path| Animation::create(path, frame_size)).transpose()?;
    let every = flags.every.unwrap_or(world.speed.div_ceil(animation::FRAMES_PER_SECOND).into());
    let mut reference =
        flags.check.then(|| Runner::new(world.clone(), None, flags.blocks)).transpose()?;
    let mut runner = Runner::new(world, gpu.as_ref(), flags.blocks)?;

    let (mut progress, mut left) = (Progress::new(flags.ticks), flags.ticks);
    loop {
        if let Some(recording) = &mut recording {
            recording.add(runner.picture(frame_size)?)?;
        }
        if left == 0 {
            break;
        }
        let ticks = if recording.is_some() { every.min(left) } else { left };
        progress.advance(ticks, |ticks| match &mut reference {
            Some(reference) => runner.step_against(reference, ticks),
            None => Ok(runner.engine().step(ticks)?),
        })?;
        left -= ticks;
    }
    drop(progress);
    recording.map(Animation::finish).transpose()?;
    report(&runner.engine().read()?, flags, out)
}

fn report(world: &World, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
    if let Some(path) = &flags.output {
        world.save(path)?;
    }
    let is_text = |path: &Path| Format::of(path).is_none_or(|format| format == Format::Text);
    let prints_text =
        !flags.json && scenes::find(&flags.scene).is_err() && is_text(flags.scene.as_ref());
    let counts = world.counts();
    if prints_text || flags.output.as_deref().is_some_and(is_text) {
        world.text_warning().into_iter().for_each(note);
    }
    if prints_text {
        return Ok(world.write_text(out)?);
    }
    let (width, height, tick, hash, balls) =
        (world.width(), world.height(), world.tick, world.hash(), world.balls.len());
    if flags.json {
        return print_json(
            out,
            &serde_json::json!({ "width": width, "height": height, "tick": tick, "counts": counts, "balls": balls, "hash": hash }),
        );
    }
    let mut contents: Vec<_> =
        counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    contents.extend((balls > 0).then(|| format!("{balls} balls")));
    contents.push(format!("hash {hash}"));
    let agreement = if flags.check { "; GPU and CPU agree" } else { "" };
    Ok(writeln!(out, "{} at tick {tick}: {}{agreement}", world.size, contents.join(", "))?)
}
