//! The command line. This module is the program's, and no part of the library's API.

mod ball;
mod bench;
mod check;
mod critters;
mod interrupt;
mod lists;
mod logging;
mod progress;
mod run;
mod runner;
mod summary;
mod window;

use std::cell::OnceCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};
use interrupt::Interrupted;

use crate::files::Opening;
use crate::gpu::Gpu;
use crate::world::{DEFAULT_SEED, Setting, Size};
use crate::{Edges, Error, Materials, World, names, scenes};

/// A falling-sand sandbox on the GPU. With no command, it opens its window.
#[derive(Parser)]
#[command(name = "sandsweep", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A built-in scene, or a .sand, picture or text file
    #[arg(id = "world", value_name = "SCENE", conflicts_with = "bench")]
    scene: Option<PathBuf>,
    /// Open the window paused, as a text scene does unless you give --paused=false
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, conflicts_with = "bench")]
    #[arg(default_missing_value = "true", value_parser = clap::builder::BoolishValueParser::new())]
    paused: Option<bool>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    bench: bench::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene without a window
    Run(run::Flags),
    /// Follow one ball through an empty world
    Ball(ball::Flags),
    /// Open the critter arena, or play it without a window
    Critters(critters::Flags),
    /// List the materials
    Materials(lists::Flags),
    /// List the built-in scenes
    Scenes,
    /// Run every system on the GPU and on the CPU, and fail if they differ
    Check(check::Flags),
}

#[derive(Args)]
struct Common {
    /// The size of the world, like 1024x576
    #[arg(long, global = true, value_name = "WxH")]
    size: Option<Size>,
    /// The seed of all random draws [default: 1]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// A TOML file that adds materials or changes built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    materials: Option<PathBuf>,
    /// Have --materials take the place of a save's own materials, instead of adding to them
    #[arg(long, global = true, requires = "materials")]
    replace_materials: bool,
    /// Let solids that nothing holds fall. --collapse=false turns that off in a world that has
    /// it on
    #[arg(long, global = true, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", value_parser = clap::builder::BoolishValueParser::new())]
    collapse: Option<bool>,
    /// Give the world air, with wind and pressure, as any has but an old save. --air=false turns
    /// it off
    #[arg(long, global = true, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", value_parser = clap::builder::BoolishValueParser::new())]
    air: Option<bool>,
    /// Whether loose matter can leave the world [default: as the world has it]
    #[arg(long, global = true, ignore_case = true)]
    edges: Option<Edges>,
    /// Use the graphics adapter whose name contains NAME
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
    /// What `materials` holds. It is read, and warned about, once.
    #[arg(skip)]
    table: OnceCell<Materials>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Backend {
    Gpu,
    Cpu,
}

impl Common {
    fn materials(&self) -> crate::Result<Materials> {
        let Some(path) = &self.materials else { return Ok(Materials::default()) };
        if let Some(table) = self.table.get() {
            return Ok(table.clone());
        }
        let table = Materials::open(path)?;
        table.warnings().iter().for_each(note);
        Ok(self.table.get_or_init(|| table).clone())
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    fn gpu(&self) -> crate::Result<Arc<Gpu>> {
        Gpu::shared(self.adapter.as_deref())
    }

    /// The adapter to run on, or none for the CPU, which is also where a run goes if there is no
    /// adapter and none was asked for.
    fn gpu_for(&self, backend: Option<Backend>, check: bool) -> crate::Result<Option<Arc<Gpu>>> {
        if backend == Some(Backend::Cpu) && !check {
            return Ok(None);
        }
        match self.gpu() {
            Err(error @ Error::NoAdapter) if backend.is_none() && !check => {
                note(format_args!("{error}; running on the CPU"));
                Ok(None)
            }
            gpu => gpu.map(Some),
        }
    }

    /// The settings that flags ask for.
    fn switches(&self) -> Vec<(Setting, bool)> {
        let is_open = self.edges.map(|edges| edges == Edges::Open);
        let all = [
            (Setting::Collapse, self.collapse),
            (Setting::Air, self.air),
            (Setting::OpenEdges, is_open),
        ];
        all.into_iter().filter_map(|(setting, is_on)| Some((setting, is_on?))).collect()
    }

    fn with_settings(&self, mut world: World) -> World {
        self.switches().into_iter().for_each(|(setting, is_on)| world.switch(setting, is_on));
        world
    }

    /// Gives a world that may have materials of its own those of `--materials`, which are `table`.
    fn add_materials(&self, world: &mut World, table: &Materials) -> crate::Result<()> {
        let Some(path) = &self.materials else { return Ok(()) };
        if self.replace_materials {
            return world.remap(&table.over_base_of(&world.materials));
        }
        let addition = world.materials.adding(table, "")?;
        let remedy = "--replace-materials takes the file's instead";
        addition.clash(&path.display().to_string(), remedy).inspect(|it| note(it));
        world.remap(&addition.table)
    }

    /// The world that a SCENE argument stands for. A built-in name wins over a file's.
    fn world(
        &self,
        scene: &Path,
        admit: &dyn Fn(Size) -> crate::Result<()>,
    ) -> anyhow::Result<World> {
        let materials = self.materials()?;
        self.size.map_or(Ok(()), admit)?;
        match scenes::find(&scene.to_string_lossy()) {
            Ok(scene) => {
                let size = self.size.unwrap_or(scene.usual_size());
                return Ok(self.with_settings(scene.world(size, self.seed(), &materials)?));
            }
            Err(unknown) if !could_be_file(scene) => {
                anyhow::bail!("{unknown} (no file has that name either)")
            }
            Err(_) => {}
        }
        let opening =
            Opening { picture_bounds: self.size, admit, warn: &note, ..Opening::new(&materials) };
        let mut world = self.with_settings(open(&opening, scene)?);
        self.add_materials(&mut world, &materials)?;
        world.seed = self.seed.unwrap_or(world.seed);
        match self.size {
            Some(size) if size.width < world.size.width || size.height < world.size.height => {
                anyhow::bail!("{} is {}, which does not fit in {size}", scene.display(), world.size)
            }
            Some(size) if size != world.size => Ok(world.resized(size)?),
            _ => Ok(world),
        }
    }
}

const STANDARD_INPUT: &str = "-";

fn could_be_file(scene: &Path) -> bool {
    scene == STANDARD_INPUT || scene.exists() || scene.to_string_lossy().contains(['.', '/', '\\'])
}

fn open(opening: &Opening, path: &Path) -> crate::Result<World> {
    if path == STANDARD_INPUT {
        return opening.read_text(io::stdin().lock(), "standard input");
    }
    opening.open(path)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A line on standard error. If that is closed, nobody is there to tell.
fn note(message: impl std::fmt::Display) {
    let lines: Vec<_> = message.to_string().split('\n').map(names::printable).collect();
    _ = writeln!(io::stderr(), "sandsweep: {}", lines.join("\n"));
}

fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}

fn dispatch(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let common = &arguments.common;
    anyhow::ensure!(
        !arguments.bench.are_stray()
            && (arguments.command.is_none() || arguments.scene.is_none() && !arguments.bench.bench),
        "a command comes first, as in `sandsweep run SCENE --ticks 100`"
    );
    anyhow::ensure!(
        arguments.command.is_none() || arguments.paused.is_none(),
        "--paused is for the window of a sand world, as in `sandsweep SCENE --paused`"
    );
    match &arguments.command {
        Some(Command::Run(flags)) => run::run(flags, common, out)?,
        Some(Command::Ball(flags)) => ball::run(flags, common, out)?,
        Some(Command::Critters(flags)) => critters::run(flags, common, out)?,
        Some(Command::Materials(flags)) => lists::materials(flags, &common.materials()?, out)?,
        Some(Command::Scenes) => lists::scenes(out)?,
        Some(Command::Check(flags)) => check::run(flags, common, out)?,
        None if arguments.bench.bench => bench::run(&arguments.bench, common, out)?,
        None => window::run(arguments.scene.as_deref(), arguments.paused, common)?,
    }
    Ok(out.flush()?)
}

pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.kind() == clap::error::ErrorKind::ValueValidation => {
            note(
                error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
            );
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    match dispatch(&arguments, &mut io::BufWriter::new(io::stdout())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note(&error);
            if error.is::<Interrupted>() { interrupt::EXIT_CODE.into() } else { ExitCode::FAILURE }
        }
    }
}
