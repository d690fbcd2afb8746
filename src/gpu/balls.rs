//! The buffers and passes of balls and blasts. A world gets them when it first may need them.

use wgpu::Buffer;

use super::Gpu;
use super::cast::Cast;
use super::grid::Access;
use super::kernel::Groups;
use super::passes::Builder;
use super::shader::{Source, wgsl};
use super::tick::tile_count;
use crate::Result;
use crate::materials::Id;
use crate::world::flight::{
    FRACTION_BITS, MASS_FRACTION_BITS, MAX_PULL, MAX_SPEED, MAX_STARS, ONE, STAR_RADIUS,
};
use crate::world::{Ball, Cell, MAX_BALLS, Size, Sky};

pub const PHASE: &str = "balls";

const GROUP: u32 = 64;
/// A ball is drawn as one triangle.
const VERTICES: u32 = 3;
const RISING: u32 = 1 << 16;
/// The bytes of `Ledger` before its tiles.
pub const LEDGER_HEAD: u64 = 24 + MAX_BALLS as u64 / 4;

/// `Ball` in `ball_list.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct GpuBall {
    pub point: [i32; 2],
    pub fraction: [u32; 2],
    pub velocity: [i32; 2],
    pub cell: u32,
    pub wait: u32,
}

pub const BALL_BYTES: u64 = size_of::<GpuBall>() as u64;

fn split(position: [i64; 2]) -> ([i32; 2], [u32; 2]) {
    (
        position.map(|along| (along >> FRACTION_BITS) as i32),
        position.map(|along| along as u32 % ONE as u32),
    )
}

impl GpuBall {
    fn new(ball: &Ball, slots: &[Id]) -> Self {
        let (point, fraction) = split(ball.position);
        let cell = u32::from(ball.cell.renumbered(slots).0) | (u32::from(ball.rising) * RISING);
        Self { point, fraction, velocity: ball.velocity, cell, wait: ball.wait }
    }

    pub fn ball(&self, ids: &[Id]) -> Ball {
        Ball {
            position: [0, 1].map(|axis| {
                i64::from(self.point[axis]) << FRACTION_BITS | i64::from(self.fraction[axis])
            }),
            velocity: self.velocity,
            cell: Cell(self.cell as u16).renumbered(ids),
            rising: self.cell & RISING != 0,
            wait: self.wait,
        }
    }
}

#[derive(Clone)]
pub struct BallBuffers {
    pub balls: Buffer,
    pub ledger: Buffer,
    /// `Calls` in `ball_tally.wgsl`.
    pub calls: Buffer,
    claims: Buffer,
    sky: Buffer,
}

/// `Sky` in `ball_physics.wgsl`.
fn sky_words(sky: &Sky) -> Vec<[i32; 4]> {
    let mut words = vec![[sky.gravity, sky.stars.len() as i32, sky.unwalled.into(), 0]];
    for star in &sky.stars {
        let ([x, y], [part_x, part_y]) = split(star.position);
        words.extend([[x, y, part_x as i32, part_y as i32], [star.mass, 0, 0, 0]]);
    }
    words.resize(1 + 2 * MAX_STARS, [0; 4]);
    words
}

impl BallBuffers {
    /// Where in `calls` the draw call lies.
    pub const DRAW_CALL: u64 = 32;

    pub fn new(gpu: &Gpu, size: Size, sky: &Sky) -> Result<Self> {
        Ok(Self {
            balls: gpu.storage("balls", 2 * MAX_BALLS as u64 * BALL_BYTES)?,
            ledger: gpu.storage("ledger", LEDGER_HEAD + u64::from(tile_count(size)) * 12)?,
            calls: gpu.storage("calls", 48)?,
            claims: gpu.storage("claims", 2 * MAX_BALLS as u64 * 8)?,
            sky: gpu.uniform("sky", &sky_words(sky)),
        })
    }

    pub fn with_list(source: Source) -> Source {
        let constants =
            [("FRACTION_BITS", FRACTION_BITS), ("RISING", RISING), ("BALL_VERTICES", VERTICES)];
        source.constants(&constants).with(wgsl!("ball_list"))
    }

    pub fn bytes(&self) -> u64 {
        self.balls.size() + self.ledger.size() + self.claims.size()
    }

    pub fn set_sky(&self, gpu: &Gpu, sky: &Sky) -> Result<()> {
        gpu.write(&self.sky, 0, &sky_words(sky))
    }

    /// How many balls there are, and the offset of the first in bytes.
    pub fn extent(&self, gpu: &Gpu) -> Result<(usize, u64)> {
        let head = gpu.read::<u32>(&self.ledger, 0, 2)?;
        Ok((head[0] as usize, u64::from(head[1]) * BALL_BYTES))
    }

    pub fn read(&self, gpu: &Gpu, cast: &Cast) -> Result<Vec<Ball>> {
        let (count, start) = self.extent(gpu)?;
        Ok(gpu
            .read::<GpuBall>(&self.balls, start, count)?
            .iter()
            .map(|ball| ball.ball(&cast.ids))
            .collect())
    }

    /// Adds as many of `balls` as there is room for.
    pub fn append(&self, gpu: &Gpu, cast: &Cast, balls: &[Ball]) -> Result<()> {
        let (count, start) = self.extent(gpu)?;
        let admitted: Vec<_> = balls
            .iter()
            .take(MAX_BALLS - count)
            .map(|ball| GpuBall::new(ball, &cast.slots))
            .collect();
        let total = (count + admitted.len()) as u32;
        gpu.write(&self.balls, start + count as u64 * BALL_BYTES, &admitted)?;
        gpu.write(&self.ledger, 0, &[total])?;
        gpu.write(
            &self.calls,
            0,
            &[[total.div_ceil(GROUP), 1, 1, 0], [0, 1, 1, 0], [total * VERTICES, 1, 0, 0]],
        )
    }
}

/// Flight, blasts and the tally.
pub fn sources(cast: &Cast) -> [String; 3] {
    let start = |source: Source| {
        BallBuffers::with_list(source)
            .constants(&[("MAX_BALLS", MAX_BALLS as u32), ("BALL_GROUP", GROUP)])
            .with(wgsl!("ball_ledger"))
    };
    let flight = start(cast.with_traits(cast.pass_source(Access::Shared)))
        .constants(&[
            ("MAX_SPEED", MAX_SPEED as u32),
            ("MAX_PULL", MAX_PULL as u32),
            ("MAX_STARS", MAX_STARS as u32),
        ])
        .constants(&[("MASS_FRACTION_BITS", MASS_FRACTION_BITS), ("STAR_RADIUS", STAR_RADIUS)])
        .with(wgsl!("ball_physics"))
        .with(wgsl!("balls"));
    let blast = start(cast.with_traits(cast.pass_source(Access::Exclusive))).with(wgsl!("blast"));
    let tally = start(Source::new().with(wgsl!("tick"))).with(wgsl!("ball_tally"));
    [flight, blast, tally].map(|source| source.expand())
}

pub fn add(builder: &mut Builder, buffers: &BallBuffers) -> Result<()> {
    let BallBuffers { balls, ledger, calls, claims, sky } = buffers.clone();
    let [each_ball, each_old_ball] =
        [0, 16].map(|offset| Groups::Indirect(calls.clone(), [offset; 2]));
    for (name, buffer) in
        [("balls", balls), ("ledger", ledger), ("calls", calls), ("claims", claims), ("sky", sky)]
    {
        builder.offer(name, buffer);
    }
    let [flight, blast, tally] = sources(&builder.grid.cast);
    let blasts = builder.grid.cast.may_hold(|material| material.blast.is_some());
    let each_tile = Groups::covering(tile_count(builder.grid.size), 32);

    builder.call(PHASE, &flight, "fly", each_ball.clone())?;
    builder.call(PHASE, &flight, "land", each_ball)?;
    if blasts {
        builder.call("blasts", &blast, "find_epicentres", each_tile.clone())?;
        builder.call("blasts", &blast, "count_debris", each_tile.clone())?;
    }
    builder.call(PHASE, &tally, "tally", Groups::Fixed(1, 1))?;
    builder.call(PHASE, &flight, "close_ranks", each_old_ball)?;
    if blasts {
        builder.call("blasts", &blast, "throw_debris", each_tile)?;
    }
    Ok(())
}
