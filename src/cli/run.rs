//! `sandsweep run`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::interrupt::{Interrupt, Interrupted};
use super::logging::{self, LogFile};
use super::progress::Progress;
use super::runner::{Blocks, Runner, View, check_textbook_can_run};
use super::{Backend, Common, is_closed_pipe, note, print_json, summary};
use crate::app::Annotator;
use crate::files::animation::{self, Animation};
use crate::files::atomic::Draft;
use crate::files::{Format, Opening};
use crate::world::{Parameters, Size};
use crate::{Probe, Row, World, scenes};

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
    /// Print size, tick, counts, what is in flight, temperatures, air, probes and hash as JSON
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
    #[command(flatten)]
    logging: logging::Flags,
    /// The ticks between the frames of --record, the rows of --log, or the lines of --json. Without
    /// those, print the grid every N ticks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Fail, and show the difference, unless the result has the materials of this file
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
}

impl Flags {
    /// Whether the world is printed as it goes, as grids or as JSON.
    fn prints_frames(&self) -> bool {
        self.every.is_some() && self.record.is_none() && (self.json || self.logging.log.is_none())
    }

    fn prints_text(&self) -> bool {
        let is_text = Format::of(&self.scene).is_none_or(|format| format == Format::Text);
        !self.json && (self.prints_frames() || scenes::named(&self.scene).is_none() && is_text)
    }

    fn written(&self) -> impl Iterator<Item = &Path> {
        self.record.iter().chain(&self.logging.log).chain(&self.output).map(PathBuf::as_path)
    }
}

/// A run, and where its frames and readings go.
struct Run {
    runner: Runner,
    reference: Option<Runner>,
    recording: Option<(Animation, Size)>,
    annotator: Annotator,
    /// The world's, at the tick that the run has reached.
    parameters: Parameters,
    first_tick: u64,
    probes: Vec<Probe>,
    log: Option<LogFile>,
    ticks_per_frame: u64,
    ticks_per_row: u64,
    prints_frames: bool,
    interrupt: Interrupt,
}

impl Run {
    fn ticks_done(&self) -> u64 {
        self.parameters.tick - self.first_tick
    }

    fn frame(&mut self, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        if let Some((recording, size)) = &mut self.recording {
            let mut picture = self.runner.picture(*size, flags.view)?;
            self.annotator.annotate(&mut picture, &self.parameters, (None, 1.0));
            recording.add(picture)?;
        }
        if self.prints_frames {
            let world = self.runner.engine().read()?;
            let printed = if flags.json {
                writeln!(out, "{}", summary::as_json(&world, &self.probes))
            } else {
                writeln!(out, "# tick {}", world.tick).and_then(|()| world.write_text(out))
            };
            let has_more_to_do =
                flags.written().next().is_some() || flags.expect.is_some() || flags.check;
            match printed.and_then(|()| out.flush()).map_err(anyhow::Error::from) {
                Err(error) if is_closed_pipe(&error) && has_more_to_do => {
                    self.prints_frames = false
                }
                printed => printed?,
            }
        }
        Ok(())
    }

    /// Writes what is due at this tick. The end of a run has everything, even if it is early.
    fn write(&mut self, is_end: bool, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let done = self.ticks_done();
        let is_due = |every| is_end || done.is_multiple_of(every);
        if let Some(log) = self.log.as_mut().filter(|_| is_due(self.ticks_per_row)) {
            let readings = self.runner.engine().read_probes(&self.probes)?;
            log.add(&Row { tick: self.parameters.tick, readings })?;
        }
        if is_due(self.ticks_per_frame) { self.frame(flags, out) } else { Ok(()) }
    }

    fn play(&mut self, flags: &Flags, out: &mut impl Write) -> anyhow::Result<()> {
        let mut progress = Progress::new(flags.ticks);
        self.write(false, flags, out)?;
        while self.ticks_done() < flags.ticks {
            let done = self.ticks_done();
            let has_frames = self.recording.is_some() || self.prints_frames;
            let intervals = [
                has_frames.then_some(self.ticks_per_frame),
                self.log.is_some().then_some(self.ticks_per_row),
            ];
            let to_go = intervals.into_iter().flatten().map(|every| every - done % every);
            let advanced = progress.advance(to_go.fold(flags.ticks - done, u64::min), |ticks| {
                match &mut self.reference {
                    Some(reference) => self.runner.step_against(reference, ticks)?,
                    None => self.runner.engine().step(ticks)?,
                }
                self.parameters.tick += ticks;
                Ok(self.interrupt.check()?)
            });
            let is_end = self.ticks_done() == flags.ticks || advanced.is_err();
            let written = progress.aside(|| match &advanced {
                // It has failed between two known ticks, so the frame gets no row.
                Err(error) if !error.is::<Interrupted>() => self.frame(flags, out),
                _ => self.write(is_end, flags, out),
            });
            advanced.and(written)?;
        }
        Ok(())
    }
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    anyhow::ensure!(
        flags.logging.probes.is_empty() || flags.logging.log.is_some() || flags.json,
        "--probe needs --log FILE.csv or --json, to have a place for its readings"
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
    let frame_size = animation::frame_size(world.size, &world.instruments);
    let record = |path: &Path| Animation::create(path, frame_size).map(|it| (it, frame_size));
    let reference = |world: &World| Runner::new(world.try_clone()?, None, flags.blocks);
    let probes = flags.logging.all_probes(&world)?;
    let usual_frame = world.speed.div_ceil(animation::FRAMES_PER_SECOND);
    let mut run = Run {
        recording: flags.record.as_deref().map(record).transpose()?,
        annotator: Annotator::default(),
        parameters: Parameters::of(&world),
        first_tick: world.tick,
        log: flags.logging.log.as_deref().map(|path| LogFile::create(path, &probes)).transpose()?,
        probes,
        ticks_per_frame: flags.every.unwrap_or(usual_frame.into()),
        ticks_per_row: flags.every.unwrap_or(world.instruments.every.into()),
        reference: flags.check.then(|| reference(&world)).transpose()?,
        runner: Runner::new(world, gpu.as_ref(), flags.blocks)?,
        prints_frames: flags.prints_frames(),
        interrupt,
    };

    // However the run ends, the frames and rows so far are worth having.
    let played = run.play(flags, out);
    let recorded = run.recording.map_or(Ok(()), |(recording, _)| recording.finish());
    let logged = run.log.map_or(Ok(()), LogFile::finish);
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
    recorded.and(logged)?;
    if is_interrupted {
        let files: Vec<_> = flags.written().map(|path| path.display().to_string()).collect();
        let told =
            format!(" at tick {}; wrote {} as far as it got", world.tick, files.join(" and "));
        return Err(Interrupted(told).into());
    }

    let reported = report(&world, &run.probes, flags, out).and_then(|()| Ok(out.flush()?));
    match flags.expect.as_ref().zip(expected.and_then(|expected| world.mismatch(&expected))) {
        Some((path, mismatch)) => anyhow::bail!("not as in {}: {mismatch}", path.display()),
        None => reported,
    }
}

fn report(
    world: &World,
    probes: &[Probe],
    flags: &Flags,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    if flags.prints_text() {
        if flags.output.is_none() {
            Format::Text.left_out(world).inspect(|it| note(it));
        }
        if !flags.prints_frames() {
            world.write_text(out)?;
        }
        return Ok(());
    }
    if flags.json {
        return if flags.prints_frames() {
            Ok(())
        } else {
            print_json(out, &summary::as_json(world, probes))
        };
    }
    let agreement = if flags.check { "; GPU and CPU agree" } else { "" };
    Ok(writeln!(out, "{}{agreement}", summary::as_line(world))?)
}
