//! `sandsweep ball`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;

use super::progress::Progress;
use super::{Backend, Common, note, print_json};
use crate::cpu::CpuEngine;
use crate::files::{atomic, has_extension};
use crate::gpu::GpuEngine;
use crate::systems::balls::FollowsBall;
use crate::world::flight::{MAX_MASS, MAX_SPEED, MAX_STARS, STAR_RADIUS, checked_gravity, real};
use crate::world::shapes::{self, Tip};
use crate::world::{Ball, Cell, Edit, MAX_SIDE, Size, Sky, Star};
use crate::{Materials, World};

const DEFAULT_SIZE: Size = Size { width: 500, height: 400 };

#[derive(Args)]
pub struct Flags {
    /// Where the ball starts, in cells from the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::<2>)]
    at: [f64; 2],
    /// In cells a tick, with y downward
    #[arg(long, value_name = "VX,VY", allow_hyphen_values = true, value_parser = numbers::<2>)]
    velocity: [f64; 2],
    /// The downward acceleration
    #[arg(long, value_name = "G", allow_hyphen_values = true, default_value_t = 0.05)]
    gravity: f64,
    /// A star that pulls with mass / distance²; may be repeated
    #[arg(long, value_name = "X,Y,MASS", allow_hyphen_values = true, value_parser = numbers::<3>)]
    star: Vec<[f64; 3]>,
    /// How many ticks to follow it for
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(..=10_000_000))]
    ticks: u64,
    /// Where to run [default: gpu, or cpu if there is no adapter]
    #[arg(long, ignore_case = true)]
    backend: Option<Backend>,
    /// Print the path as JSON
    #[arg(long)]
    json: bool,
    /// Write the path to a .png or .csv file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let finite = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<f64>> = text.split(',').map(finite).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("expected {N} numbers with commas between"))
}

#[derive(serde::Serialize)]
struct Step {
    step: usize,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
}

fn starting_world(flags: &Flags, size: Size) -> anyhow::Result<World> {
    let (max_speed, reach) = (real(MAX_SPEED), f64::from(4 * MAX_SIDE));
    ensure!(
        flags.velocity.iter().all(|part| part.abs() <= max_speed),
        "speed is capped at {max_speed} cells a tick each way"
    );
    let gravity = checked_gravity(flags.gravity)?;
    ensure!(flags.star.len() <= MAX_STARS, "there can be at most {MAX_STARS} stars");
    for [x, y, mass] in &flags.star {
        ensure!(mass.abs() <= MAX_MASS, "a star's mass is at most {MAX_MASS}");
        ensure!(
            x.abs().max(y.abs()) <= reach,
            "a star must be within {reach} cells of the world's corner"
        );
    }
    let mut world = World::empty(size, &Materials::default())?;
    let ball = Ball::new(
        flags.at.map(|along| along.clamp(-reach, reach)),
        flags.velocity,
        Cell::new(world.materials.id("rock")?, 0),
    );
    ensure!(world.is_free(ball.point()), "the ball must start inside the {size} world");
    world.balls.push(ball);
    let stars = flags.star.iter().map(|&[x, y, mass]| Star::new([x, y], mass)).collect();
    world.sky = Sky { gravity, stars, unwalled: true };
    Ok(world)
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    if let Some(path) = &flags.output {
        ensure!(
            has_extension(path, "png") || has_extension(path, "csv"),
            "{}: the name must end in .png or .csv",
            path.display()
        );
        atomic::Draft::new(path)?;
    }
    let world = starting_world(flags, common.size.unwrap_or(DEFAULT_SIZE))?;
    let mut engine: Box<dyn FollowsBall> = match common.gpu_for(flags.backend, false)? {
        Some(gpu) => Box::new(GpuEngine::new(&gpu, &world)?),
        None => Box::new(CpuEngine::new(world.try_clone()?)),
    };

    let (mut trail, mut has_left) = (Vec::new(), false);
    let mut progress = Progress::new(flags.ticks);
    while !has_left && (trail.len() as u64) < flags.ticks {
        let ticks = (flags.ticks - trail.len() as u64).min(256);
        let mut stretch = Vec::new();
        progress.advance(ticks, |ticks| {
            stretch.extend(engine.follow_ball(ticks)?);
            Ok(())
        })?;
        let inside = stretch.iter().take_while(|ball| world.is_free(ball.point())).count();
        has_left = (inside as u64) < ticks;
        trail.extend(stretch.drain(..inside));
    }
    drop(progress);

    let step = |(step, ball): (usize, &Ball)| {
        let ([x, y], [vx, vy]) = (ball.position.map(real), ball.velocity.map(real));
        Step { step, x, y, vx, vy }
    };
    let steps: Vec<Step> = (1..).zip(&trail).map(step).collect();
    match &flags.output {
        Some(path) if has_extension(path, "png") => draw(world.try_clone()?, &trail)?.save(path)?,
        Some(path) => write_csv(path, &steps)?,
        None => {}
    }
    if flags.json {
        print_json(out, &steps)?;
    } else {
        for Step { step, x, y, .. } in &steps {
            writeln!(out, "After step {step:2} the ball is at ({x:.2}, {y:.2})")?;
        }
    }
    out.flush()?;
    if has_left {
        note(format_args!("the ball left the {} world on step {}", world.size, steps.len() + 1));
    }
    Ok(())
}

fn write_csv(path: &Path, steps: &[Step]) -> crate::Result<()> {
    atomic::write(path, |out| {
        writeln!(out, "step,x,y,vx,vy")?;
        steps
            .iter()
            .try_for_each(|Step { step, x, y, vx, vy }| writeln!(out, "{step},{x},{y},{vx},{vy}"))
    })
}

/// The world with a dot for each step and a disc for each star.
fn draw(mut world: World, trail: &[Ball]) -> crate::Result<World> {
    let dots = world.balls.iter().chain(trail).map(|ball| (ball.point(), 1, "bubble"));
    let discs = world.sky.stars.iter().map(|star| {
        let [x, y] = star.position.map(|along| real(along) as i32);
        ((x, y), STAR_RADIUS as i32, "spark")
    });
    for (at, radius, material) in dots.chain(discs).collect::<Vec<_>>() {
        let mask = shapes::stroke(at, at, Tip { radius, square: false }, world.size);
        world.apply(&Edit::place(mask, world.materials.id(material)?));
    }
    Ok(world)
}
