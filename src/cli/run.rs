//! `sandsweep run`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::interrupt::{Interrupt, Interrupted};
use super::progress::Progress;
use super::runner::{Blocks, Runner, View, check_textbook_can_run};
use super::{Backend, Common, is_closed_pipe, note, print_json};
use crate::files::animation::{self, Animation};
use crate::files::atomic::Draft;
use crate::files::{Format, Opening};
use crate::world::Size;
use crate::{TemperatureSummary, World, scenes};

#[derive(Args)]
pub struct Flags {
    /// A built-in scene, a .sand, picture or text file, or - for text on standard input
    scene: PathBuf,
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
    /// Print size, tick, counts, what is in flight, temperatures, air and hash as JSON
    #[arg(long)]
    json: bool,
    /// Write the result to a .sand, .png or .txt file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Record the run as an animation
    #[arg(long, value_name = "FILE.gif")]
    record: Option<PathBuf>,
    /// What the colours of the recording stand for
    #[arg(long, default_value = "materials", ignore_case = true, requires = "record")]
    view: View,
    /// Print the grid every N ticks. With --record, the ticks between frames [default: the window's
    /// speed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Fail, and show the difference, unless the result has the materials of this file
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
}

impl Flags {
    fn prints_frames(&self) -> bool {
        self.every.is_some() && self.record.is_none()
    }

    fn prints_text(&self) -> bool {
        let is_text = Format::of(&self.scene).is_none_or(|format| format == Format::Text);
        self.prints_frames() || !self.json && scenes::named(&self.scene).is_none() && is_text
    }

    fn written(&self) -> impl Iterator<Item = &Path> {
        self.record.iter().chain(&self.output).map(PathBuf::as_path)
    }
}

/// A run, and where its frames go.
struct Run {
    runner: Runner,
    reference: Option<Runner>,
    recording: Option<(Animation, Size)>,
    /// Ticks between frames.
    every: u64,
    prints_frames: bool,
    interrupt: Interrupt,
}

impl Run {
    fn frame(&mut self, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        if let Some((recording, size)) = &mut self.recording {
            recording.add(self.runner.picture(*size, flags.view)?)?;
        }
        if self.prints_frames {
            let world = self.runner.engine().read()?;
            let printed = writeln!(out, "# tick {}", world.tick)
                .and_then(|()| world.write_text(out))
                .and_then(|()| out.flush());
            let has_more_to_do = flags.output.is_some() || flags.expect.is_some() || flags.check;
            match printed.map_err(anyhow::Error::from) {
                Err(error) if is_closed_pipe(&error) && has_more_to_do => {
                    self.prints_frames = false
                }
                printed => printed?,
            }
        }
        Ok(())
    }

    fn play(&mut self, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let (mut progress, mut left) = (Progress::new(flags.ticks), flags.ticks);
        self.frame(flags, out)?;
        while left > 0 {
            let has_frames = self.recording.is_some() || self.prints_frames;
            let ticks = if has_frames { self.every.min(left) } else { left };
            let advanced = progress.advance(ticks, |ticks| {
                match &mut self.reference {
                    Some(reference) => self.runner.step_against(reference, ticks)?,
                    None => self.runner.engine().step(ticks)?,
                }
                Ok(self.interrupt.check()?)
            });
            // The last frame shows where the run stopped, even if that was early.
            let framed = progress.aside(|| self.frame(flags, out));
            advanced.and(framed)?;
            left -= ticks;
        }
        Ok(())
    }
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    anyhow::ensure!(
        !(flags.prints_frames() && flags.json),
        "--every prints grids, so it goes with --json only when there is a --record"
    );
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
    anyhow::ensure!(
        flags.view != View::Nets || gpu.is_some() && flags.blocks == Blocks::Tall,
        "--view nets needs the GPU backend, with its usual blocks"
    );
    let opening = Opening { legend: &world.legend, warn: &note, ..Opening::new(&world.materials) };
    let expected = flags.expect.as_deref().map(|path| super::open(&opening, path)).transpose()?;

    let interrupt = Interrupt::default();
    if flags.written().next().is_some() {
        interrupt.catch()?;
    }
    let frame_size = animation::frame_size(world.size);
    let record = |path: &Path| Animation::create(path, frame_size).map(|it| (it, frame_size));
    let reference = |world: &World| Runner::new(world.try_clone()?, None, flags.blocks);
    let mut run = Run {
        recording: flags.record.as_deref().map(record).transpose()?,
        every: flags.every.unwrap_or(world.speed.div_ceil(animation::FRAMES_PER_SECOND).into()),
        reference: flags.check.then(|| reference(&world)).transpose()?,
        runner: Runner::new(world, gpu.as_ref(), flags.blocks)?,
        prints_frames: flags.prints_frames(),
        interrupt,
    };

    // However the run ends, the frames so far are worth having.
    let played = run.play(flags, out);
    let recorded = run.recording.map_or(Ok(()), |(recording, _)| recording.finish());
    let is_interrupted = played.as_ref().is_err_and(anyhow::Error::is::<Interrupted>);
    if !is_interrupted {
        played?;
    }
    let world = run.runner.engine().read()?;
    if let Some(path) = &flags.output {
        world.save(path)?;
        let left_out = Format::for_writing(path)?.left_out(&world);
        left_out.inspect(|it| note(format_args!("{}: {it}", path.display())));
    }
    recorded?;
    if is_interrupted {
        let files: Vec<_> = flags.written().map(|path| path.display().to_string()).collect();
        let told =
            format!(" at tick {}; wrote {} as far as it got", world.tick, files.join(" and "));
        return Err(Interrupted(told).into());
    }

    let reported = report(&world, flags, out).and_then(|()| Ok(out.flush()?));
    match flags.expect.as_ref().zip(expected.and_then(|expected| world.mismatch(&expected))) {
        Some((path, mismatch)) => anyhow::bail!("not as in {}: {mismatch}", path.display()),
        None => reported,
    }
}

fn report(world: &World, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
    if flags.prints_text() {
        if flags.output.is_none() {
            Format::Text.left_out(world).inspect(|it| note(it));
        }
        if !flags.prints_frames() {
            world.write_text(out)?;
        }
        return Ok(());
    }
    let counts = world.counts();
    let (width, height, tick, hash, balls) =
        (world.width(), world.height(), world.tick, world.hash(), world.balls.len());
    if flags.json {
        let summary = |(name, it): (String, TemperatureSummary)| {
            let mean = (it.mean * 1e4).round() / 1e4;
            (name, serde_json::json!({ "min": it.min, "mean": mean, "max": it.max }))
        };
        let temperatures: serde_json::Map<_, _> =
            world.temperatures().into_iter().map(summary).collect();
        return print_json(
            out,
            &serde_json::json!({
                "width": width,
                "height": height,
                "tick": tick,
                "counts": counts,
                "balls": balls,
                "in_flight": world.in_flight(),
                "hash": hash,
                "temperatures": temperatures,
                "collapse": world.settings.collapse,
                "air": world.air_summary(),
                "edges": world.edges(),
            }),
        );
    }
    let mut contents: Vec<_> =
        counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    contents.extend((balls > 0).then(|| format!("{balls} balls")));
    contents.push(format!("hash {hash}"));
    let agreement = if flags.check { "; GPU and CPU agree" } else { "" };
    Ok(writeln!(out, "{} at tick {tick}: {}{agreement}", world.size, contents.join(", "))?)
}
