//! The rise and fall sweeps.

use super::builder::Builder;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::SWEEP_PATIENCE;
use crate::gpu::activity::TileWord::{Changed, SweepRestless};
use crate::gpu::kernel::Groups;
use crate::gpu::programs;
use crate::gpu::table::moves::idle_directions;
use crate::materials::{Movement, Sweep};
use crate::world::BLOCK_WIDTH;

/// What one dispatch of the walk takes, in multiples of 32.
pub const WALKED_BANDS: u32 = 64;
const SWEEPS: [(Sweep, &str); 2] = [(Sweep::Rise, "rise"), (Sweep::Fall, "fall")];

/// `Lap` in `lap.wgsl`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Lap {
    pub falls: u32,
    /// Only materials with a higher speed take part.
    pub number: u32,
    /// For the walk.
    pub first_step: u32,
    /// For the carry.
    pub layer: u32,
    /// The moves of those that take part but do not always act.
    pub idle_directions: u32,
}

/// A shifted seam leaves part of a block at either edge.
fn blocks(builder: &Builder) -> u32 {
    builder.grid.size.width.div_ceil(BLOCK_WIDTH) + 1
}

pub(super) fn add_classic(builder: &mut Builder) -> Result<()> {
    for ((sweep, phase), program) in
        SWEEPS.into_iter().zip([programs::CLASSIC_RISE, programs::CLASSIC_FALL])
    {
        let mut moving = [0; 4];
        for (mask, material) in moving.iter_mut().zip(builder.grid.slots.iter()) {
            *mask = u32::MAX * u32::from(material.movement.sweep() == Some(sweep));
        }
        if moving != [0; 4] {
            let groups = Groups::Fixed(blocks(builder), 1);
            builder.phase = phase;
            builder.turn(moving)?.call(program, groups)?;
        }
    }
    Ok(())
}

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    let (grid, blocks) = (builder.grid, blocks(builder));
    let journal = grid.size.bands() + 1 + BLOCK_WIDTH;
    builder.scratch("journals", u64::from(blocks * journal) * 8)?;
    builder.scratch("listed_blocks", u64::from(blocks) * 4)?;
    builder.phase = "inventory";
    builder.list_tiles(List::Blocks, [Changed, SweepRestless], SWEEP_PATIENCE, 0)?;
    for number in 0..Movement::MAX_SPEED {
        for (sweep, phase) in SWEEPS {
            let movements = grid.slots.iter().map(|material| &material.movement);
            let members: Vec<_> =
                movements.filter(|it| it.sweep() == Some(sweep) && it.speed > number).collect();
            if members.is_empty() {
                continue;
            }
            let lap = Lap {
                falls: (sweep == Sweep::Fall).into(),
                number,
                idle_directions: members.iter().fold(0, |all, it| all | idle_directions(it)),
                ..Lap::default()
            };
            builder.phase = phase;
            let groups = builder.listed(List::Blocks);
            for first_step in (0..grid.size.bands()).step_by(WALKED_BANDS as usize) {
                builder.turn(Lap { first_step, ..lap })?.call(programs::WALK, groups.clone())?;
            }
            builder.phase = "carry";
            builder.carry(programs::CARRY, groups.clone(), |layer| Lap { layer, ..lap })?;
            if grid.slots.has_heat {
                builder.call(programs::KEEP_WARM_MOVES, groups.clone())?;
                builder.on_heat(|builder| builder.call(programs::CARRY_HEAT, groups))?;
            }
        }
    }
    Ok(())
}
