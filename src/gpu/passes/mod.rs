//! The passes of one tick, in order.

pub mod balls;
mod builder;
pub mod checkerboard;
pub mod flow;
mod needs;
pub mod sweep;
pub mod worklists;

use builder::Builder;
pub use builder::Passes;

use super::Context;
use super::balls::BallBuffers;
use super::grid::{Grid, word_count};
use crate::Result;
use crate::materials::Sweep;

/// Their scratch buffers start blank, so the caller must wake the whole grid.
pub fn build(
    context: &Context,
    grid: &Grid,
    ticks: &wgpu::Buffer,
    ball_buffers: Option<&BallBuffers>,
) -> Result<Passes> {
    let mut builder = Builder::new(context, grid, ticks)?;
    if needs::moved_bits(&grid.slots) {
        builder.scratch("moved", word_count(grid.size) * 4)?;
    }
    if needs::flow(&grid.slots) {
        flow::add(&mut builder)?;
    }
    for direction in [Sweep::Rise, Sweep::Fall] {
        if needs::sweep(&grid.slots, direction) {
            sweep::add(&mut builder, direction)?;
        }
    }
    if needs::checkerboard(&grid.slots) {
        checkerboard::add(&mut builder)?;
    }
    if let Some(buffers) = ball_buffers {
        balls::add(&mut builder, buffers)?;
    }
    Ok(builder.passes)
}
