//! A system that only the tests have. It shows that a system is one folder and one line, and that
//! the engine handles fields without naming them. Copy it to start a new one.
//!
//! Each particle carries some *dye*. It leaves a *stain* on the squares of 4×4 cells that it passes
//! through: a square keeps the strongest dye that it has had at the end of a tick.

mod cpu;
mod gpu;
mod tests;

use super::{Phase, System};
use crate::world::{Field, Nodes, Placement};

const STAIN_SIDE: u32 = 4;

static DYE: Field = Field {
    name: "dye",
    placement: Placement::Carried,
    // Few, to leave room for the carried fields of other systems.
    bits: 4,
    blank: 0,
    fresh: |_| 0,
    is_needed: |slots| slots.has_had(&DYE),
    tag: *b"DYED",
    hashed_as: "dye",
    setting: None,
};

static STAINS: Field = Field {
    name: "stains",
    placement: Placement::Coarse(Nodes {
        sides: [STAIN_SIDE; 2],
        parts: 1,
        resample: |world, source, (x, y)| {
            let at = source((x * STAIN_SIDE as i32, y * STAIN_SIDE as i32));
            [world.get(at).map_or(0, |_| world.value(&STAINS, at)), 0, 0, 0]
        },
    }),
    bits: 8,
    blank: 0,
    fresh: |_| 0,
    is_needed: |slots| slots.has_had(&DYE) || slots.has_had(&STAINS),
    tag: *b"STAI",
    hashed_as: "stains",
    setting: None,
};

pub static SYSTEM: System = System {
    fields: &[&DYE, &STAINS],
    kernels: &[gpu::KERNELS],
    constants: &[("STAIN_SIDE", STAIN_SIDE)],
    ..System::BLANK
};

pub static STAIN: Phase = Phase {
    is_needed: |slots| slots.has_had(&DYE),
    cpu: |world, _| cpu::stain(world),
    gpu: gpu::stain,
    ..Phase::IDLE
};
