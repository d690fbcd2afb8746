//! The buffers of balls and blasts, and the structs in them.

use bytemuck::Zeroable;
use wgpu::CommandEncoder;

use super::cpu::NEWTON_ROUNDS;
use crate::Result;
use crate::gpu::Context;
use crate::gpu::kit::{Groups, Named, WORKGROUP};
use crate::materials::Id;
use crate::world::flight::{
    BEARING_STEPS, BEARINGS, FRACTION_BITS, GLANCING_SPEED, LOST_STEPS, LOST_TURNS,
    MASS_FRACTION_BITS, MAX_PULL, MAX_SPEED, MAX_STARS, ONE, STAR_RADIUS, THICK_GROUND,
};
use crate::world::{Ball, Carried, Cell, MAX_BALLS, MAX_CARRIED_BITS, Parameters, Sky, Slots};

pub const GROUP: u32 = WORKGROUP;
/// As in `ledger.wgsl`.
const MOST_FLOWN_TOGETHER: u32 = 8;
/// A ball is drawn as one triangle.
const VERTICES: u32 = 3;
const RISING: u32 = 1 << 16;
/// The carried bits that the fractions have no room for follow so many in `cell`.
const CELL_AND_FLAG_BITS: u32 = 32 - (MAX_CARRIED_BITS - 16);
/// The bytes of `Ledger` before its tiles.
pub const LEDGER_HEAD: u64 = 24 + 3 * MAX_BALLS as u64 / 8;
const TILE_BYTES: u64 = 24;
/// The table of claims is never more than half full.
const CLAIM_PLACES: u32 = 2 * MAX_BALLS as u32;
const CLAIM_BYTES: u64 = 8;

/// `StoredBall` in `list.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct GpuBall {
    pub point: [i32; 2],
    /// Above the bits of each is a byte of what it carries.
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
    /// No more than a world has room for.
    pub fn list<'a>(balls: impl IntoIterator<Item = &'a Ball>, slots: &Slots) -> Vec<Self> {
        balls.into_iter().take(MAX_BALLS).map(|ball| Self::new(ball, &slots.by_id)).collect()
    }

    fn new(ball: &Ball, slots: &[Id]) -> Self {
        let (point, fraction) = split(ball.position);
        let bytes = ball.carried.0.to_le_bytes();
        let fraction = [0, 1].map(|n| fraction[n] | u32::from(bytes[n]) << FRACTION_BITS);
        let cell = u32::from(ball.cell.renumbered(slots).0) | (u32::from(ball.rising) * RISING);
        let cell = cell | ball.carried.0 >> 16 << CELL_AND_FLAG_BITS;
        Self { point, fraction, velocity: ball.velocity, cell, wait: ball.wait }
    }

    pub fn ball(&self, ids: &[Id]) -> Ball {
        let [low, high] = self.fraction.map(|it| it >> FRACTION_BITS);
        Ball {
            position: [0, 1].map(|axis| {
                i64::from(self.point[axis]) << FRACTION_BITS
                    | i64::from(self.fraction[axis] % ONE as u32)
            }),
            velocity: self.velocity,
            cell: Cell(self.cell as u16).renumbered(ids),
            carried: Carried(low | high << 8 | self.cell >> CELL_AND_FLAG_BITS << 16),
            rising: self.cell & RISING != 0,
            wait: self.wait,
        }
    }
}

/// `Calls` in `calls.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C)]
pub struct Calls {
    pub each_ball: [u32; 4],
    pub fly: [u32; 4],
    pub land: [u32; 4],
    pub draw: [u32; 4],
}

/// `Star` in `physics.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C)]
pub struct GpuStar {
    pub point: [i32; 2],
    pub fraction: [u32; 2],
    pub mass: i32,
    padding: [u32; 3],
}

/// `Sky` in `physics.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C)]
pub struct GpuSky {
    pub gravity: i32,
    pub star_count: u32,
    pub unwalled: u32,
    padding: u32,
    pub stars: [GpuStar; MAX_STARS],
}

impl GpuSky {
    fn new(sky: &Sky) -> Self {
        let mut stars = [GpuStar::zeroed(); MAX_STARS];
        for (entry, star) in stars.iter_mut().zip(&sky.stars) {
            let (point, fraction) = split(star.position);
            *entry = GpuStar { point, fraction, mass: star.mass, padding: [0; 3] };
        }
        let (star_count, unwalled) = (sky.stars.len() as u32, sky.unwalled.into());
        Self { gravity: sky.gravity, star_count, unwalled, padding: 0, stars }
    }
}

pub const CONSTANTS: &[(&str, u32)] = &[
    ("FRACTION_BITS", FRACTION_BITS),
    ("RISING", RISING),
    ("BALL_VERTICES", VERTICES),
    ("BALL_GROUP", GROUP),
    ("MOST_FLOWN_TOGETHER", MOST_FLOWN_TOGETHER),
    ("MAX_BALLS", MAX_BALLS as u32),
    ("CLAIM_PLACES", CLAIM_PLACES),
    ("MAX_STARS", MAX_STARS as u32),
    ("MAX_SPEED", MAX_SPEED as u32),
    ("GLANCING_SPEED", GLANCING_SPEED as u32),
    ("CELL_AND_FLAG_BITS", CELL_AND_FLAG_BITS),
    ("LOST_STEPS", LOST_STEPS),
    ("LOST_TURNS", LOST_TURNS as u32),
    ("BEARING_STEPS", BEARING_STEPS),
    ("BEARINGS", BEARINGS),
    ("THICK_GROUND", THICK_GROUND),
    ("MAX_PULL", MAX_PULL as u32),
    ("MASS_FRACTION_BITS", MASS_FRACTION_BITS),
    ("STAR_RADIUS", STAR_RADIUS),
    ("NEWTON_ROUNDS", NEWTON_ROUNDS),
];

pub struct BallBuffers {
    pub list: Named,
    pub ledger: Named,
    pub calls: Named,
    pub claims: Named,
    pub sky: Named,
}

impl BallBuffers {
    /// Where in `calls` the draw call lies.
    #[cfg(feature = "wgpu-30")]
    pub const DRAW_CALL: u64 = std::mem::offset_of!(Calls, draw) as u64;

    pub fn new(context: &Context, parameters: &Parameters, first: &[GpuBall]) -> Result<Self> {
        let count = first.len() as u32;
        let together = if context.tuning.takes_rounds { MOST_FLOWN_TOGETHER } else { 1 };
        let calls = Calls {
            each_ball: [count.div_ceil(GROUP), 1, 1, 0],
            fly: [count.div_ceil(GROUP * together), 1, 1, 0],
            land: [0, 1, 1, 0],
            draw: [count * VERTICES, 1, 0, 0],
        };
        let storage = |name, bytes| context.storage(name, bytes).map(|it| Named::new(name, it));
        let tiles = u64::from(parameters.size.tile_count());
        let buffers = Self {
            list: storage("balls", 2 * MAX_BALLS as u64 * BALL_BYTES)?,
            ledger: storage("ledger", LEDGER_HEAD + tiles * TILE_BYTES)?,
            calls: Named::new("calls", context.storage_with("calls", &[calls])?),
            claims: storage("claims", u64::from(CLAIM_PLACES) * CLAIM_BYTES)?,
            sky: Named::new("sky", context.uniform::<GpuSky>("sky")?),
        };
        context.initialize(&buffers.list.buffer, 0, first);
        context.initialize(&buffers.ledger.buffer, 0, &[count]);
        context.initialize(&buffers.sky.buffer, 0, &[GpuSky::new(&parameters.sky)]);
        Ok(buffers)
    }

    pub fn set_sky(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        sky: &Sky,
    ) -> Result<()> {
        context.upload(encoder, &self.sky.buffer, &[GpuSky::new(sky)])
    }

    fn dispatch_at(&self, offset: usize) -> Groups {
        Groups::Indirect(self.calls.buffer.clone(), [offset as u64; 2])
    }

    /// An invocation for each ball.
    pub fn each_ball(&self) -> Groups {
        self.dispatch_at(std::mem::offset_of!(Calls, each_ball))
    }

    pub(super) fn for_flight(&self) -> Groups {
        self.dispatch_at(std::mem::offset_of!(Calls, fly))
    }

    /// One for each that there was before this tick's landings, if any lands.
    pub(super) fn each_old_ball(&self) -> Groups {
        self.dispatch_at(std::mem::offset_of!(Calls, land))
    }

    /// The bytes that grow with the world, and those that do not.
    #[cfg(feature = "app")]
    pub fn bytes(&self) -> (u64, u64) {
        let fixed = self.list.buffer.size() + self.claims.buffer.size() + LEDGER_HEAD;
        (self.ledger.buffer.size() - LEDGER_HEAD, fixed)
    }
}
