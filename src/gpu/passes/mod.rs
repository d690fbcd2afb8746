//! The passes of one tick, in order.

pub mod balls;
pub mod bodies;
mod builder;
pub mod checkerboard;
pub mod collapse;
pub mod electricity;
pub mod flow;
pub mod gates;
pub mod heat;
mod inventory;
pub mod needs;
pub mod passage;
pub mod pressure;
pub mod sweep;
pub mod worklists;

#[cfg(all(test, feature = "app"))]
pub use builder::Turn;
pub use builder::{Builder, Passes, Scratch};
use wgpu::Buffer;

use super::Context;
use super::balls::BallBuffers;
use super::grid::Grid;
use crate::Result;

/// Gives the scratch buffers that they use, which are those of `earlier` where it has them.
pub fn build(
    context: &Context,
    grid: &Grid,
    (ticks, ball_buffers): (&Buffer, Option<&BallBuffers>),
    earlier: &Scratch,
) -> Result<(Passes, Scratch)> {
    let mut builder = Builder::new(context, grid, ticks, earlier);
    for (name, buffer) in ball_buffers.iter().flat_map(|it| it.resources()) {
        builder.offer(name, buffer.clone());
    }
    if needs::only_classic_sweeps(&grid.slots) {
        sweep::add_classic(&mut builder)?;
    } else {
        worklists::add(&mut builder)?;
        gates::add(&mut builder)?;
        // What a pass decides and then carries out, an entry for each word. The passes take turns.
        let for_blasts = if grid.has_blasts() { balls::plan_bytes(grid.size) } else { 0 };
        builder.scratch("moves", grid.size.padded_bytes().max(for_blasts))?;
        electricity::add(&mut builder)?;
        passage::add(&mut builder)?;
        collapse::add(&mut builder, ball_buffers)?;
        inventory::add(&mut builder)?;
        heat::add_inventory(&mut builder)?;
        flow::add(&mut builder)?;
        sweep::add(&mut builder)?;
        checkerboard::add(&mut builder)?;
        heat::add_conduction(&mut builder)?;
    }
    if let Some(buffers) = ball_buffers {
        balls::add(&mut builder, buffers)?;
    }
    Ok(builder.finish())
}
